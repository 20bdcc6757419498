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
		reading: lazyDeadline{transfer: conn.Read, setDeadline: conn.SetReadDeadline, wanted: noDeadline, applied: noDeadline},
		writing: lazyDeadline{transfer: conn.Write, setDeadline: conn.SetWriteDeadline, wanted: noDeadline, applied: noDeadline},
	}, nil
}

// lazyDeadlineConn is a TCP connection that costs less for each request. It hides
// ReadFrom and WriteTo, which would pass by its deadlines.
type lazyDeadlineConn struct {
	net.Conn
	reading, writing lazyDeadline
	answered         atomic.Bool
}

// Read lets other connections go first after an answer. The next request cannot be
// there yet, and asking for it now costs a system call and a wake-up. When nobody
// else is ready, yielding costs next to nothing.
func (c *lazyDeadlineConn) Read(p []byte) (int, error) {
	if c.answered.Swap(false) {
		runtime.Gosched()
	}
	return c.reading.do(p)
}

func (c *lazyDeadlineConn) Write(p []byte) (int, error) {
	c.answered.Store(true)
	return c.writing.do(p)
}

// CloseWrite lets net/http's last answer arrive although the client is still sending.
func (c *lazyDeadlineConn) CloseWrite() error { return c.Conn.(*net.TCPConn).CloseWrite() }

func (c *lazyDeadlineConn) SetReadDeadline(t time.Time) error  { return c.reading.set(t) }
func (c *lazyDeadlineConn) SetWriteDeadline(t time.Time) error { return c.writing.set(t) }

func (c *lazyDeadlineConn) SetDeadline(t time.Time) error {
	return errors.Join(c.reading.set(t), c.writing.set(t))
}
