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
	return leanListener{listener}, nil
}

type leanListener struct{ net.Listener }

func (l leanListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &leanConn{
		Conn:    conn,
		reading: direction{transfer: conn.Read, setDeadline: conn.SetReadDeadline, wanted: never, inForce: never},
		writing: direction{transfer: conn.Write, setDeadline: conn.SetWriteDeadline, wanted: never, inForce: never},
	}, nil
}

// leanConn is a TCP connection that costs less for each request. It hides
// ReadFrom and WriteTo, which would pass by its deadlines.
type leanConn struct {
	net.Conn
	reading, writing direction
	answered         atomic.Bool
}

// Read lets other connections go first after an answer. The next request cannot be
// there yet, and asking for it now costs a system call and a wake-up. When nobody
// else is ready, yielding costs next to nothing.
func (c *leanConn) Read(p []byte) (int, error) {
	if c.answered.Swap(false) {
		runtime.Gosched()
	}
	return c.reading.do(p)
}

func (c *leanConn) Write(p []byte) (int, error) {
	c.answered.Store(true)
	return c.writing.do(p)
}

// CloseWrite lets net/http's last answer arrive although the client is still sending.
func (c *leanConn) CloseWrite() error { return c.Conn.(*net.TCPConn).CloseWrite() }

func (c *leanConn) SetReadDeadline(t time.Time) error  { return c.reading.limit(t) }
func (c *leanConn) SetWriteDeadline(t time.Time) error { return c.writing.limit(t) }

func (c *leanConn) SetDeadline(t time.Time) error {
	return errors.Join(c.reading.limit(t), c.writing.limit(t))
}
