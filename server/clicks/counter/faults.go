package counter

import "sync/atomic"

// Faults is what has been lost or corrected since the server started.
type Faults struct {
	// SkippedBytes of the journals were damaged or missing, and Malformed records were not clicks.
	SkippedBytes, Malformed int64
	// SetAside files were left unread. Repaired ones were deleted or damaged, but lost no click.
	SetAside, Repaired int64
	// WithoutCursor is how often a stage skipped a journal's clicks, because they may have been stored before.
	WithoutCursor int64
	// WrongTimes is how often a stage corrected a link's clicks or reset that were dated in the future.
	WrongTimes int64
}

// faultCounts has the faults that the stages find.
type faultCounts struct{ malformed, withoutCursor, wrongTimes atomic.Int64 }

// Faults returns the present counts.
func (c *Counter) Faults() Faults {
	faults := Faults{
		Malformed:     c.counts.malformed.Load(),
		WithoutCursor: c.counts.withoutCursor.Load(),
		WrongTimes:    c.counts.wrongTimes.Load(),
	}
	for _, readers := range c.allReaders() {
		found := &readers[0].journal.Faults
		faults.SkippedBytes += found.SkippedBytes.Load()
		faults.SetAside += found.SetAside.Load()
		faults.Repaired += found.Repaired.Load()
	}
	return faults
}
