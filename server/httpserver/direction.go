package httpserver

import (
	"errors"
	"os"
	"sync"
	"time"
)

// noDeadline stands for no deadline, so that it compares as the latest.
var noDeadline = time.Unix(1<<40, 0)

// lazyDeadline is a connection's reading or writing, with a deadline that reaches the socket
// only when it must. net/http moves one eight times a request, and each would move a
// timer. Here an early timer is left to fire, and the transfer then goes on.
type lazyDeadline struct {
	transfer    func([]byte) (int, error)
	setDeadline func(time.Time) error

	mu              sync.Mutex
	wanted, applied time.Time
	inProgress       int // In progress.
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
