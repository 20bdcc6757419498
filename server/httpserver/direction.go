package httpserver

import (
	"errors"
	"os"
	"sync"
	"time"
)

// never stands for no deadline, so that it compares as the latest.
var never = time.Unix(1<<40, 0)

// direction is a connection's reading or writing, with a deadline that reaches the socket
// only when it must. net/http moves one eight times a request, and each would move a
// timer. Here an early timer is left to fire, and the transfer then goes on.
type direction struct {
	transfer    func([]byte) (int, error)
	setDeadline func(time.Time) error

	mu              sync.Mutex
	wanted, inForce time.Time
	transfers       int // In progress.
}

func (d *direction) limit(t time.Time) error {
	if t.IsZero() {
		t = never
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.wanted = t
	if d.transfers > 0 && t.Before(d.inForce) {
		return d.enforce()
	}
	return nil
}

func (d *direction) enforce() error {
	d.inForce = d.wanted
	if d.wanted.Equal(never) {
		return d.setDeadline(time.Time{})
	}
	return d.setDeadline(d.wanted)
}

func (d *direction) do(p []byte) (done int, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.wanted.Before(d.inForce) {
		if time.Until(d.wanted) <= 0 {
			return 0, os.ErrDeadlineExceeded
		}
		err = d.enforce()
	}
	for err == nil {
		var n int
		d.transfers++
		d.mu.Unlock()
		n, err = d.transfer(p[done:])
		d.mu.Lock()
		d.transfers--
		done += n
		if err == nil || !errors.Is(err, os.ErrDeadlineExceeded) || time.Until(d.wanted) <= 0 {
			break
		}
		err = d.enforce()
	}
	return done, err
}
