package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/linnetlinks/linnet/server/platform/backup/schedule"
)

var (
	backupAge = prometheus.NewDesc("linnet_backup_age_seconds",
		"Age of the last scheduled backup of any node. Before the first, the time since the schedule was turned on.",
		nil, nil)
	backupInterval = prometheus.NewDesc("linnet_backup_interval_seconds", "Time between scheduled backups.", nil, nil)
	backupFailing  = prometheus.NewDesc("linnet_backup_failing",
		"1 from a failed scheduled backup until the next one that succeeds.", nil, nil)
)

// AddBackups adds the metrics of scheduled backups. They are absent while the schedule is off.
func (m *Metrics) AddBackups(backups *schedule.Service) {
	m.registry.MustRegister(prometheus.CollectorFunc(func(metrics chan<- prometheus.Metric) {
		status := backups.Status()
		if status == nil {
			return
		}
		metrics <- prometheus.MustNewConstMetric(backupAge, prometheus.GaugeValue, status.Age.Seconds())
		metrics <- prometheus.MustNewConstMetric(backupInterval, prometheus.GaugeValue, status.Interval.Seconds())
		metrics <- prometheus.MustNewConstMetric(backupFailing, prometheus.GaugeValue, oneIf(status.Failing))
	}))
}
