package web

import (
	"context"
	"net"
	"runtime"
	"sync/atomic"
	"time"
)

// Listen opens a listener for either server.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	return wrapping{listener, func(conn net.Conn) net.Conn { return &yieldingConn{TCPConn: conn.(*net.TCPConn)} }}, nil
}

type wrapping struct {
	net.Listener
	wrap func(net.Conn) net.Conn
}

func (l wrapping) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return l.wrap(conn), nil
}

// yieldingConn lets other connections go first after an answer. The next request cannot
// be there yet, and asking for it now costs a system call and a wake-up. When nobody
// else is ready, yielding costs next to nothing.
type yieldingConn struct {
	*net.TCPConn
	answered atomic.Bool
}

func (c *yieldingConn) Write(p []byte) (int, error) {
	c.answered.Store(true)
	return c.TCPConn.Write(p)
}

func (c *yieldingConn) Read(p []byte) (int, error) {
	if c.answered.Swap(false) {
		runtime.Gosched()
	}
	return c.TCPConn.Read(p)
}

// coarseConn moves its deadlines once a second, and not for each request as fasthttp would. One goroutine uses it.
type coarseConn struct {
	net.Conn
	readUntil, writeUntil time.Time
}

// moves reports whether a deadline differs enough from the one in force to be worth setting.
func moves(current *time.Time, next time.Time) bool {
	if next.Sub(*current).Abs() < time.Second {
		return false
	}
	*current = next
	return true
}

func (c *coarseConn) SetReadDeadline(t time.Time) error {
	if moves(&c.readUntil, t) {
		return c.Conn.SetReadDeadline(t)
	}
	return nil
}

func (c *coarseConn) SetWriteDeadline(t time.Time) error {
	if moves(&c.writeUntil, t) {
		return c.Conn.SetWriteDeadline(t)
	}
	return nil
}
