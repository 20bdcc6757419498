package counter

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// timeSlice is how long a stage may run before it lets requests have the core.
	timeSlice = 700 * time.Microsecond
	// maxIdleSlices is how many slices without a click it takes for a stage to stop yielding, which only slows it
	// down when there are no visitors.
	maxIdleSlices = 25
)

// yielder pauses a stage so that requests can run. Go lets a goroutine run for 10 ms before it polls the network, so
// on one or two cores a batch would repeatedly delay every visitor by that long.
type yielder struct {
	// recorded counts clicks. It is nil on a machine with enough cores, which turns yielding off.
	recorded     *atomic.Int64
	lastRecorded int64
	sliceStart   time.Time
	idleSlices   int
}

func (y *yielder) yield() {
	if y.recorded == nil || time.Since(y.sliceStart) < timeSlice {
		return
	}
	if recorded := y.recorded.Load(); recorded != y.lastRecorded {
		y.lastRecorded = recorded
		y.idleSlices = 0
	}
	y.idleSlices++
	if y.idleSlices < maxIdleSlices {
		time.Sleep(timeSlice / 20) // Sleeping makes Go poll the network.
		runtime.Gosched()          // This lets the goroutines that the poll woke run first.
	}
	y.sliceStart = time.Now()
}
