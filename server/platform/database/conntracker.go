package database

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"
)

// PostgreSQL counts as down when it is silent for longer than these.
const (
	connectTimeout = 2 * time.Second
	// probeTimeout leaves time to give up on one host and connect to the next.
	probeTimeout = 3 * time.Second
)

var errDown = errors.New("PostgreSQL is down")

// connTracker knows every connection to PostgreSQL, so that it can close them when the server freezes.
//
// lib/pq waits for ever on a frozen server, whatever its context says, and a deadline on each read would end long
// queries too. So a probe, which is a short query on a connection of its own, runs regularly. When it times out, all
// connections are closed, and only the probe may connect until it succeeds again.
type connTracker struct {
	mu   sync.Mutex
	open map[*trackedConn]bool
	down bool
	// probedAddress is the host that the probe dialled last.
	probedAddress string
	// liveAddress is the host that last answered the probe, and the only one that other connections may use.
	// Otherwise every new connection after a failover would first wait for the dead host.
	liveAddress string
}

func newConnTracker() *connTracker { return &connTracker{open: map[*trackedConn]bool{}} }

type trackedConn struct {
	net.Conn
	tracker *connTracker
}

func (c *trackedConn) Close() error {
	c.tracker.mu.Lock()
	delete(c.tracker.open, c)
	c.tracker.mu.Unlock()
	return c.Conn.Close()
}

// runProbe calls probe. A timeout marks the server as down, and success marks it as up.
func (t *connTracker) runProbe(probe func() error) error {
	timer := time.AfterFunc(probeTimeout, t.closeAll)
	err := probe()
	timer.Stop()
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		t.closeAll()
	}
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.down = false
	t.liveAddress = t.probedAddress
	return nil
}

// closeAll marks the server as down and closes every connection, which ends the queries that wait on them.
func (t *connTracker) closeAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.down = true
	for conn := range t.open {
		conn.Conn.Close()
	}
}

// dialer is a pq.Dialer whose connections are tracked.
type dialer struct {
	tracker  *connTracker
	forProbe bool
}

func (d dialer) allow(address string) bool {
	d.tracker.mu.Lock()
	defer d.tracker.mu.Unlock()
	if d.forProbe {
		d.tracker.probedAddress = address
		return true
	}
	return !d.tracker.down && (d.tracker.liveAddress == "" || d.tracker.liveAddress == address)
}

func (d dialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if !d.allow(address) {
		return nil, &net.OpError{Op: "dial", Net: network, Err: errDown}
	}
	conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	tracked := &trackedConn{Conn: conn, tracker: d.tracker}
	d.tracker.mu.Lock()
	defer d.tracker.mu.Unlock()
	d.tracker.open[tracked] = true
	return tracked, nil
}

func (d dialer) Dial(network, address string) (net.Conn, error) {
	return d.DialContext(context.Background(), network, address)
}

func (d dialer) DialTimeout(network, address string, _ time.Duration) (net.Conn, error) {
	return d.Dial(network, address)
}
