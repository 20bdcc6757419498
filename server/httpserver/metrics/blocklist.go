package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/linnetlinks/linnet/server/links/blocklist"
)

// AddBlocklist adds the metric of the blocklist's files.
func (m *Metrics) AddBlocklist(list *blocklist.List) {
	options := prometheus.GaugeOpts{
		Name: "linnet_blocklist_skipped_lines",
		Help: "Lines of the blocklist files that were not understood, and block nothing.",
	}
	m.registry.MustRegister(prometheus.NewGaugeFunc(options, func() float64 { return float64(list.SkippedLines()) }))
}
