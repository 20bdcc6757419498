package database

import (
	"context"
	"errors"
	"io"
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
	tracker  *connTracker
	forProbe bool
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
	moved := t.liveAddress != "" && t.liveAddress != t.probedAddress
	t.down = false
	t.liveAddress = t.probedAddress
	t.mu.Unlock()
	if moved {
		t.closePooled() // The old host may still be running.
	}
	return nil
}

// closePooled closes every connection but the probe's.
func (t *connTracker) closePooled() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for conn := range t.open {
		if !conn.forProbe {
			conn.Conn.Close()
		}
	}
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

// cancelConn is the connection on which lib/pq asks for a query to be cancelled. PgBouncer 1.18 crashes if a client
// closes one while the request is on its way, so it stays open until the other side closes it or TCP's keep-alive
// fails. Few are left waiting, because none is dialled while the server is down.
type cancelConn struct{ net.Conn }

func (c cancelConn) Close() error {
	go func() {
		defer c.Conn.Close()
		if c.SetDeadline(time.Time{}) == nil {
			_, _ = io.Copy(io.Discard, c.Conn) // Any error means that the connection has ended.
		}
	}()
	return nil
}

type sessionKey struct{}

// forSession marks the context of a new session. lib/pq dials for a cancellation with a context of its own.
func forSession(ctx context.Context) context.Context {
	return context.WithValue(ctx, sessionKey{}, true)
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
	if ctx.Value(sessionKey{}) == nil {
		return cancelConn{conn}, nil
	}
	tracked := &trackedConn{Conn: conn, tracker: d.tracker, forProbe: d.forProbe}
	d.tracker.mu.Lock()
	defer d.tracker.mu.Unlock()
	d.tracker.open[tracked] = true
	return tracked, nil
}

func (d dialer) Dial(network, address string) (net.Conn, error) {
	return d.DialContext(forSession(context.Background()), network, address)
}

func (d dialer) DialTimeout(network, address string, _ time.Duration) (net.Conn, error) {
	return d.Dial(network, address)
}
