package database

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"
)

// Silence for longer than these means that PostgreSQL is away. The second
// leaves time to give up on one host and reach the next.
const (
	connectTimeout = 2 * time.Second
	probeTimeout   = 3 * time.Second
)

var errAway = errors.New("PostgreSQL is away")

// wires holds every connection to PostgreSQL. lib/pq waits for ever on a frozen
// server, whatever its context says, and a deadline on each read would end long
// queries too. So when the probe gets no answer, all connections are cut, and
// only the probe may make a new one until it is answered again.
type wires struct {
	mu   sync.Mutex
	open map[*wire]bool
	away bool
	// Of several hosts, only the one that answered the probe is used. Otherwise
	// every new connection after a failover would first wait for the dead one.
	probed, answering string
}

type wire struct {
	net.Conn
	all *wires
}

func (w *wire) Close() error {
	w.all.mu.Lock()
	delete(w.all.open, w)
	w.all.mu.Unlock()
	return w.Conn.Close()
}

// watch times a probe. Call what it returns once *err holds the probe's result.
func (all *wires) watch(err *error) (done func()) {
	timer := time.AfterFunc(probeTimeout, all.cut)
	return func() {
		timer.Stop()
		if failure, ok := errors.AsType[net.Error](*err); ok && failure.Timeout() {
			all.cut()
		}
		all.mu.Lock()
		defer all.mu.Unlock()
		if *err == nil {
			all.away, all.answering = false, all.probed
		}
	}
}

func (all *wires) cut() {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.away = true
	for w := range all.open {
		w.Conn.Close()
	}
}

// dialer is a pq.Dialer.
type dialer struct {
	all   *wires
	probe bool
}

func (d dialer) may(address string) bool {
	d.all.mu.Lock()
	defer d.all.mu.Unlock()
	if d.probe {
		d.all.probed = address
		return true
	}
	return !d.all.away && (d.all.answering == "" || d.all.answering == address)
}

func (d dialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if !d.may(address) {
		return nil, &net.OpError{Op: "dial", Net: network, Err: errAway}
	}
	conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	w := &wire{Conn: conn, all: d.all}
	d.all.mu.Lock()
	defer d.all.mu.Unlock()
	d.all.open[w] = true
	return w, nil
}

func (d dialer) Dial(network, address string) (net.Conn, error) {
	return d.DialContext(context.Background(), network, address)
}

func (d dialer) DialTimeout(network, address string, _ time.Duration) (net.Conn, error) {
	return d.Dial(network, address)
}
