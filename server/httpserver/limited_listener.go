package httpserver

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"math"
	"net"
	"net/netip"
	"sync/atomic"
	"time"
)

const (
	// The part of a request's head that connectionBytes covers, and what each further byte and line take once parsed.
	freeHeadBytes    = 8 << 10
	bytesPerHeadByte = 2
	bytesPerHeadLine = 96
	// freeAnswerBytes covers a redirect, or a page with no long destination.
	freeAnswerBytes = 8 << 10

	acceptRetryDelay = 50 * time.Millisecond
	// busy is the value of waitingSince while a request is in progress.
	busy = math.MaxInt64
)

// limitedListener accepts connections that count against the limits.
type limitedListener struct {
	listener    net.Listener
	connections *Connections
	// tls is nil for plain HTTP.
	tls         *tls.Config
	lastFailure time.Time
}

// accept fails only once the listener is closed.
func (l *limitedListener) accept() (*limitedConn, error) {
	for {
		accepted, err := l.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil, err
		}
		if err != nil {
			if time.Since(l.lastFailure) > time.Minute {
				l.connections.log.Warn("cannot accept connections; trying again", "error", err)
			}
			l.lastFailure = time.Now()
			time.Sleep(acceptRetryDelay)
			continue
		}
		remote, _ := accepted.RemoteAddr().(*net.TCPAddr) // Those without an address are one peer.
		address := remote.AddrPort().Addr().Unmap().WithZone("")
		conn := &limitedConn{Conn: accepted, socket: accepted, connections: l.connections, address: address}
		conn.baseBytes.Store(connectionBytes)
		if l.tls != nil {
			conn.Conn = tls.Server(&tlsSocket{Conn: accepted, limited: conn}, l.tls)
			conn.baseBytes.Add(tlsBytes)
		}
		if l.connections.add(conn) {
			return conn, nil
		}
	}
}

// limitedConn is a connection that counts against the limits. An ordinary request on it takes no lock.
type limitedConn struct {
	// Conn is socket, or TLS on top of it.
	net.Conn
	socket      net.Conn
	connections *Connections
	address     netip.Addr
	// waitingSince is the value of Connections.accepted when it began to wait for a request, or busy.
	waitingSince atomic.Int64
	// baseBytes is what it holds apart from a large head or answer.
	baseBytes atomic.Int64
	// headBytes estimates the memory of the head that is being read or answered.
	headBytes atomic.Int64

	// These are guarded by the lock of connections.
	peer  *peer
	bytes int64 // 0 for a stream.
}

// setBusy must be called when a request's head has been read, and again when the request has been answered.
func (c *limitedConn) setBusy(isBusy bool) {
	if isBusy {
		c.waitingSince.Store(busy)
		return
	}
	c.waitingSince.Store(c.connections.accepted.Load())
	if c.headBytes.Swap(0) > freeHeadBytes {
		c.connections.resize(c, c.baseBytes.Load())
	}
}

func (c *limitedConn) isBusy() bool { return c.waitingSince.Load() == busy }

func (c *limitedConn) Read(p []byte) (int, error) { return c.readCharged(c.Conn, p) }

// readCharged reads from the connection through r, and charges what arrives before a request is in progress.
func (c *limitedConn) readCharged(r io.Reader, p []byte) (int, error) {
	n, err := r.Read(p)
	if n == 0 || c.isBusy() {
		return n, err
	}
	if !c.chargeHead(int64(n*bytesPerHeadByte + bytes.Count(p[:n], []byte("\n"))*bytesPerHeadLine)) {
		return 0, net.ErrClosed
	}
	return n, err
}

// chargeHead adds to the head that is being read, and reports whether the connection is still open.
func (c *limitedConn) chargeHead(bytes int64) bool {
	head := c.headBytes.Add(bytes)
	return head <= freeHeadBytes || c.connections.resize(c, c.baseBytes.Load()+head-freeHeadBytes)
}

// writeCharged writes to the connection through w, and charges a large answer for as long as the client leaves it
// unread.
func (c *limitedConn) writeCharged(w io.Writer, answer []byte) (int, error) {
	if len(answer) <= freeAnswerBytes {
		return w.Write(answer)
	}
	held := c.baseBytes.Load() + max(0, c.headBytes.Load()-freeHeadBytes)
	defer c.connections.resize(c, held)
	if !c.connections.resize(c, held+int64(cap(answer))) {
		return 0, net.ErrClosed
	}
	return w.Write(answer)
}

// BeginStream implements api.Connection.
func (c *limitedConn) BeginStream(ctx context.Context) (end func(), _ error) {
	release, err := c.connections.streams.TryAcquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	c.connections.resize(c, 0)
	return func() {
		release()
		c.connections.resize(c, c.baseBytes.Load())
	}, nil
}

// TLSBytes implements api.Connection.
func (c *limitedConn) TLSBytes() int64 { return c.baseBytes.Load() - connectionBytes }

// Close sends TLS's closing alert, which can take seconds. The connection counts until TLS has closed its tlsSocket.
func (c *limitedConn) Close() error {
	if secure, ok := c.Conn.(*tls.Conn); ok {
		return secure.Close()
	}
	return c.cutOff()
}

// cutOff closes the connection without waiting.
func (c *limitedConn) cutOff() error {
	c.connections.mu.Lock()
	c.connections.forget(c)
	c.connections.mu.Unlock()
	return c.socket.Close()
}

// CloseWrite lets net/http deliver its last response while the client is still sending.
func (c *limitedConn) CloseWrite() error {
	return c.Conn.(interface{ CloseWrite() error }).CloseWrite()
}
