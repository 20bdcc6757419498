package metrics

import "time"

// Snapshot is the state of a node's outage snapshot.
type Snapshot interface {
	InUse() bool
	Age() time.Duration
	FailedWrites() int64
}

// AddSnapshot adds the metrics of the outage snapshot.
func (m *Metrics) AddSnapshot(snapshot Snapshot) {
	m.boolGauge("linnet_serving_from_snapshot",
		"Whether the node started without its database, and has yet to catch up with it.",
		snapshot.InUse)
	m.gauge("linnet_snapshot_age_seconds",
		"Age of the data in the outage snapshot, or 0 without one.",
		func() float64 { return snapshot.Age().Seconds() })
	m.total("linnet_snapshot_write_failures_total",
		"Times that the outage snapshot could not be written, and the last one was kept.",
		snapshot.FailedWrites)
}
