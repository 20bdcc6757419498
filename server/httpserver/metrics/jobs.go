package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/linnetlinks/linnet/server/platform/jobs"
)

// AddJobs adds the metrics of the jobs that the node finishes in the background.
func (m *Metrics) AddJobs(runner *jobs.Runner) {
	factory := promauto.With(m.registry)
	factory.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "linnet_jobs_in_background",
		Help: "Long changes that this node is finishing without a waiting request.",
	}, func() float64 { return float64(runner.Background()) })
	factory.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "linnet_jobs_failing",
		Help: "Those of them whose last step failed, and will be tried again.",
	}, func() float64 { return float64(runner.Failing()) })
}
