package metrics

import "github.com/linnetlinks/linnet/server/links/blocklist"

// AddBlocklist adds the metric of the blocklist's files.
func (m *Metrics) AddBlocklist(list *blocklist.List) {
	m.gauge("linnet_blocklist_skipped_lines",
		"Lines of the blocklist files that were not understood, and block nothing.",
		func() float64 { return float64(list.SkippedLines()) })
}
