package httpserver

import (
	"errors"
	"os"
	"sync"
	"time"
)

// noDeadline replaces the zero time, so that having no deadline compares as later than any deadline.
var noDeadline = time.Unix(1<<40, 0)

// lazyDeadline is the read or the write deadline of a connection. net/http changes deadlines eight times in a request,
// and each change would reset a timer. So a deadline is applied to the socket only if it is earlier than the one
// already there. If an outdated one fires, the wanted one is applied and the read or write is retried.
type lazyDeadline struct {
	transfer    func([]byte) (int, error)
	setDeadline func(time.Time) error

	mu              sync.Mutex
	wanted, applied time.Time
	inProgress      int // Reads or writes.
}

func newLazyDeadline(transfer func([]byte) (int, error), setDeadline func(time.Time) error) lazyDeadline {
	return lazyDeadline{transfer: transfer, setDeadline: setDeadline, wanted: noDeadline, applied: noDeadline}
}

func (d *lazyDeadline) set(t time.Time) error {
	if t.IsZero() {
		t = noDeadline
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.wanted = t
	if d.inProgress > 0 && t.Before(d.applied) {
		return d.apply()
	}
	return nil
}

func (d *lazyDeadline) apply() error {
	d.applied = d.wanted
	if d.wanted.Equal(noDeadline) {
		return d.setDeadline(time.Time{})
	}
	return d.setDeadline(d.wanted)
}

// do reads or writes p under the wanted deadline.
func (d *lazyDeadline) do(p []byte) (done int, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.wanted.Before(d.applied) {
		if time.Until(d.wanted) <= 0 {
			return 0, os.ErrDeadlineExceeded
		}
		err = d.apply()
	}
	for err == nil {
		var n int
		d.inProgress++
		d.mu.Unlock()
		n, err = d.transfer(p[done:])
		d.mu.Lock()
		d.inProgress--
		done += n
		if err == nil || !errors.Is(err, os.ErrDeadlineExceeded) || time.Until(d.wanted) <= 0 {
			break
		}
		err = d.apply()
	}
	return done, err
}
