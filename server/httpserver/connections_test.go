package httpserver

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

const proxy, flooder, visitorAddress = "10.0.0.1", "192.0.2.1", "192.0.2.2"

// fakeConn sends an endless header from an address.
type fakeConn struct {
	net.Conn
	address string
	closed  bool
}

func (c *fakeConn) RemoteAddr() net.Addr       { return &net.TCPAddr{IP: net.ParseIP(c.address), Port: 1} }
func (c *fakeConn) Read(p []byte) (int, error) { return len(p), nil }

func (c *fakeConn) Close() error {
	c.closed = true
	return nil
}

// fakeListener returns its errors, then its connection, and is then closed.
type fakeListener struct {
	net.Listener
	errs []error
	conn net.Conn
}

func (l *fakeListener) Accept() (net.Conn, error) {
	if len(l.errs) > 0 {
		err := l.errs[0]
		l.errs = l.errs[1:]
		return nil, err
	}
	conn := l.conn
	l.conn = nil
	if conn == nil {
		return nil, net.ErrClosed
	}
	return conn, nil
}

func newTestConnections(count int64) *Connections {
	return NewConnections(ConnectionLimits{
		Count:          count,
		Bytes:          400 * connectionBytes,
		BytesPerPeer:   200 * connectionBytes,
		TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")},
	}, slog.New(slog.DiscardHandler))
}

// accept makes n connections from an address, calls use for each, and returns those that were accepted.
func accept(c *Connections, n int, address string, use func(*limitedConn)) (accepted []*limitedConn) {
	for range n {
		listener := limitedListener{listener: &fakeListener{conn: &fakeConn{address: address}}, connections: c}
		if conn, err := listener.accept(); err == nil {
			use(conn)
			accepted = append(accepted, conn)
		}
	}
	return accepted
}

func countOpen(conns []*limitedConn) (open int) {
	for _, conn := range conns {
		if !conn.Conn.(*fakeConn).closed {
			open++
		}
	}
	return open
}

func leaveIdle(*limitedConn)       {}
func keepBusy(conn *limitedConn)   { conn.setBusy(true) }
func sendHeader(conn *limitedConn) { _, _ = conn.Read(make([]byte, 40<<10)) } // It then holds four times as much.

func TestOnePeersConnectionsLockNobodyOut(t *testing.T) {
	for _, c := range []struct {
		name, address string
		count         int64
		use           func(*limitedConn)
		wantOpen      int
	}{
		{"idle, few files", flooder, 100, leaveIdle, 98},
		{"busy, few files", flooder, 100, keepBusy, 98},
		{"idle", flooder, 1000, leaveIdle, 200},
		{"busy", flooder, 1000, keepBusy, 200},
		{"unfinished headers", flooder, 1000, sendHeader, 50},
		{"a proxy's idle ones", proxy, 1000, leaveIdle, 398},
		{"a proxy's unfinished headers", proxy, 1000, sendHeader, 99},
	} {
		connections := newTestConnections(c.count)
		earlier := accept(connections, 1, visitorAddress, leaveIdle)
		flood := accept(connections, 600, c.address, c.use)
		later := accept(connections, 1, visitorAddress, leaveIdle)
		if countOpen(earlier) != 1 || countOpen(later) != 1 || countOpen(flood) != c.wantOpen {
			t.Errorf("%s: open are %d, %d and %d", c.name, countOpen(earlier), countOpen(flood), countOpen(later))
		}
		for conn := range connections.open {
			conn.Close()
		}
		if connections.bytes != 0 || len(connections.peers) != 0 {
			t.Errorf("%s: %d bytes and %d peers are left", c.name, connections.bytes, len(connections.peers))
		}
	}
}

func TestAProxysRequestsAndStreamsAreNotClosedToMakeRoom(t *testing.T) {
	connections := newTestConnections(90)
	refused := 0
	streams := accept(connections, 61, flooder, func(conn *limitedConn) {
		keepBusy(conn)
		_, err := conn.BeginStream(fair.WithCaller(t.Context(), fair.Account(1)))
		if fault.Is(err, fault.RateLimited) {
			refused++
			conn.Close()
		}
	})
	requests := accept(connections, 20, proxy, keepBusy)
	idle := accept(connections, 100, proxy, leaveIdle)
	if refused != 1 || countOpen(streams) != 60 || countOpen(requests) != 20 || countOpen(idle[90:]) != 10 {
		t.Errorf("%d refused; %d, %d and %d open", refused, countOpen(streams), countOpen(requests), countOpen(idle))
	}
}

func TestAnAnsweredRequestGivesBackItsHead(t *testing.T) {
	connections := newTestConnections(10)
	conn := accept(connections, 1, visitorAddress, sendHeader)[0]
	conn.setBusy(true)
	sendHeader(conn) // A body is not charged here.
	during := connections.bytes
	conn.setBusy(false)
	if during != 4*connectionBytes || connections.bytes != connectionBytes {
		t.Errorf("it held %d bytes, and then %d", during, connections.bytes)
	}
}

func TestAcceptOutlastsErrorsAndLogsThemOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		connections := newTestConnections(10)
		connections.log = slog.New(slog.NewTextHandler(&log, nil))
		errs := []error{syscall.EMFILE, syscall.EMFILE, syscall.ENOBUFS}
		failing := &fakeListener{errs: errs, conn: &fakeConn{address: visitorAddress}}
		listener := limitedListener{listener: failing, connections: connections}
		if _, err := listener.accept(); err != nil || strings.Count(log.String(), "cannot accept") != 1 {
			t.Errorf("got %v, and the log has %s", err, &log)
		}
		if _, err := listener.accept(); !errors.Is(err, net.ErrClosed) {
			t.Errorf("a closed listener gave %v", err)
		}
	})
}

// writerFunc stands for a client that has not read its answer while the function runs.
type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestAnUnreadAnswerIsCharged(t *testing.T) {
	connections := newTestConnections(10)
	conn := accept(connections, 1, visitorAddress, keepBusy)[0]
	var during int64
	_, err := conn.writeCharged(writerFunc(func() { during = connections.bytes }), make([]byte, 9*connectionBytes))
	if err != nil || during != 10*connectionBytes || connections.bytes != connectionBytes {
		t.Errorf("%v; it held %d bytes, and then %d", err, during, connections.bytes)
	}
	_, err = conn.writeCharged(io.Discard, make([]byte, 200*connectionBytes))
	if !errors.Is(err, net.ErrClosed) || connections.bytes != 0 {
		t.Errorf("over its peer's share, it got %v and holds %d bytes", err, connections.bytes)
	}
}
