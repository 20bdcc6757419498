package httpserver

import (
	"context"
	"errors"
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
	return lazyDeadlineListener{listener}, nil
}

type lazyDeadlineListener struct{ net.Listener }

func (l lazyDeadlineListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &lazyDeadlineConn{
		Conn:    conn,
		reading: newLazyDeadline(conn.Read, conn.SetReadDeadline),
		writing: newLazyDeadline(conn.Write, conn.SetWriteDeadline),
	}, nil
}

// lazyDeadlineConn is a TCP connection that saves work on each request: see lazyDeadline and Read. It hides
// ReadFrom and WriteTo, which would bypass its deadlines.
type lazyDeadlineConn struct {
	net.Conn
	reading, writing lazyDeadline
	justWrote        atomic.Bool
}

// Read yields to other goroutines after a response. The next request cannot have arrived yet, so reading at once
// would waste a system call and a wake-up. When no other goroutine is ready, yielding costs almost nothing.
func (c *lazyDeadlineConn) Read(p []byte) (int, error) {
	if c.justWrote.Swap(false) {
		runtime.Gosched()
	}
	return c.reading.do(p)
}

func (c *lazyDeadlineConn) Write(p []byte) (int, error) {
	c.justWrote.Store(true)
	return c.writing.do(p)
}

// CloseWrite lets net/http deliver its last response while the client is still sending.
func (c *lazyDeadlineConn) CloseWrite() error { return c.Conn.(*net.TCPConn).CloseWrite() }

func (c *lazyDeadlineConn) SetReadDeadline(t time.Time) error  { return c.reading.set(t) }
func (c *lazyDeadlineConn) SetWriteDeadline(t time.Time) error { return c.writing.set(t) }

func (c *lazyDeadlineConn) SetDeadline(t time.Time) error {
	return errors.Join(c.reading.set(t), c.writing.set(t))
}
