package counter

import (
	"runtime"
	"sync/atomic"
	"time"
)

// stride is how long storing may keep a core from visitors.
const stride = 700 * time.Microsecond

// pacer makes a stage give way. Go lets a goroutine run for 10 ms before it looks at
// the network, so on one or two cores a batch would hold every visitor up for that
// long, again and again.
type pacer struct {
	// recorded counts clicks. It is nil where there are cores enough.
	recorded *atomic.Int64
	seen     int64
	since    time.Time
	// quiet counts the strides since the last click. Sleeping for nobody would only slow the stage.
	quiet int
}

func (p *pacer) giveWay() {
	if p.recorded == nil || time.Since(p.since) < stride {
		return
	}
	if recorded := p.recorded.Load(); recorded != p.seen {
		p.seen, p.quiet = recorded, 0
	}
	p.quiet++
	if p.quiet < 25 {
		time.Sleep(stride / 20) // Only this makes Go look at the network,
		runtime.Gosched()       // and only this lets all that it found go first.
	}
	p.since = time.Now()
}
