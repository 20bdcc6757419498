package metrics

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/linnetlinks/linnet/server/platform/jobs"
	"github.com/linnetlinks/linnet/server/platform/queue"
)

var (
	jobsUnfinished = prometheus.NewDesc("linnet_jobs_unfinished",
		"Long changes that are not finished, on all nodes.", nil, nil)
	jobsOldest = prometheus.NewDesc("linnet_jobs_oldest_seconds", "Age of the oldest of them, or 0.", nil, nil)

	queueWaiting = prometheus.NewDesc("linnet_queue_waiting",
		"Tasks that are not finished, on all nodes.", []string{"kind"}, nil)
	queueOldest = prometheus.NewDesc("linnet_queue_oldest_seconds",
		"Age of the oldest of them, or 0.", []string{"kind"}, nil)
	queueFailures = prometheus.NewDesc("linnet_queue_failures_total",
		"This node's attempts at a task that failed, and will be repeated.", []string{"kind"}, nil)
)

// AddJobs adds the metrics of long changes.
func (m *Metrics) AddJobs(runner *jobs.Runner) {
	m.gauge("linnet_jobs_in_background",
		"Long changes that this node is finishing without a waiting request.",
		func() float64 { return float64(runner.Background()) })
	m.gauge("linnet_jobs_failing",
		"Those of them whose last step failed, and will be tried again.",
		func() float64 { return float64(runner.Failing()) })
	m.registry.MustRegister(databaseCollector{
		descs: []*prometheus.Desc{jobsUnfinished, jobsOldest},
		collect: func(ctx context.Context, out chan<- prometheus.Metric) {
			if count, oldest, err := runner.Backlog(ctx); err == nil {
				out <- prometheus.MustNewConstMetric(jobsUnfinished, prometheus.GaugeValue, float64(count))
				out <- prometheus.MustNewConstMetric(jobsOldest, prometheus.GaugeValue, oldest.Seconds())
			}
		},
	})
}

// AddQueue adds the metrics of the queue, which is nil on a server that sends no mail.
func (m *Metrics) AddQueue(tasks *queue.Queue) {
	if tasks == nil {
		return
	}
	m.registry.MustRegister(databaseCollector{
		descs: []*prometheus.Desc{queueWaiting, queueOldest, queueFailures},
		collect: func(ctx context.Context, out chan<- prometheus.Metric) {
			for kind, failures := range tasks.Failures() {
				out <- prometheus.MustNewConstMetric(queueFailures, prometheus.CounterValue, float64(failures), kind)
				if count, oldest, err := tasks.Backlog(ctx, kind); err == nil {
					out <- prometheus.MustNewConstMetric(queueWaiting, prometheus.GaugeValue, float64(count), kind)
					out <- prometheus.MustNewConstMetric(queueOldest, prometheus.GaugeValue, oldest.Seconds(), kind)
				}
			}
		},
	})
}
