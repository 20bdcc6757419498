package httpserver

import (
	"context"
	"crypto/tls"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/testing/check"
)

func TestAnUnfinishedHandshakeIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connections := newTestConnections(10)
		plain := newServer(routes{}, Options{Connections: connections, Log: slog.New(slog.DiscardHandler)})
		server, conns := plain.WithTLS(HTTPS{}), make(chan net.Conn)
		server.Start(ListenerOf(conns))
		client, accepted := net.Pipe()
		conns <- accepted
		start := time.Now()
		_, err := client.Write([]byte{22, 3, 1}) // The start of a handshake's record.
		check.Must(t, err)
		check.Equal(t, connections.Meters()[1].Usage().Held, connectionBytes+tlsBytes)
		_, err = io.ReadAll(client)
		check.Must(t, err)
		check.Equal(t, time.Since(start), headTimeout)
		check.Must(t, server.Shutdown(t.Context()))
		check.Equal(t, connections.Meters()[0].Usage().Held, 0)
	})
}

func TestAnHTTP2ConnectionIsChargedUntilItIsIdle(t *testing.T) {
	connections := newTestConnections(10)
	conn := newHTTP2Conn(accept(connections, 1, visitorAddress, func(*limitedConn) {})[0])
	held := func() int64 { return connections.Meters()[1].Usage().Held }
	idle := held()
	serve := func(handle func()) {
		own := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { handle() })
		everyPath := func(_, path string) (string, bool) { return path, true }
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
		check.Must(t, err)
		conn.serve(routes{ownPath: everyPath, own: own}, &bufferedResponse{}, request)
	}

	conn.setBusy(true)
	serve(func() {
		end, err := conn.BeginStream(fair.WithCaller(t.Context(), fair.Account(1)))
		check.Must(t, err)
		defer end()
		check.Equal(t, held(), 0)
		serve(func() { check.Equal(t, held(), idle+2*http2RequestBytes) })
	})
	for range 3 * maxHTTP2Requests {
		serve(func() {})
	}
	check.Equal(t, held(), idle+maxHTTP2Requests*http2RequestBytes)
	conn.setBusy(false)
	check.Equal(t, held(), idle)
}

func TestTLSConnectionsAreClosedToMakeRoom(t *testing.T) {
	connections := newTestConnections(1000)
	var sockets []*fakeConn
	for range 100 {
		socket := &fakeConn{address: flooder}
		listener := limitedListener{listener: &fakeListener{conn: socket}, connections: connections, tls: &tls.Config{}}
		_, err := listener.accept()
		check.Must(t, err)
		sockets = append(sockets, socket)
	}
	open := slices.DeleteFunc(sockets, func(socket *fakeConn) bool { return socket.closed })
	check.Equal(t, int64(len(open)), connections.limits.BytesPerPeer/(connectionBytes+tlsBytes))
}

// stuck is one direction of an HTTP/2 request in which nothing moves. It fails for good when its deadline passes.
type stuck struct {
	deadline *time.Timer
	failed   context.Context
}

func newStuck(timeout time.Duration) stuck {
	failed, fail := context.WithCancel(context.Background())
	return stuck{time.AfterFunc(timeout, fail), failed}
}

func (s stuck) move(to time.Time) error {
	s.deadline.Reset(time.Until(to))
	return nil
}

func (s stuck) Read([]byte) (int, error) {
	<-s.failed.Done()
	return 0, net.ErrClosed
}

type stuckResponse struct {
	http.ResponseWriter
	body, answer stuck
}

func (w stuckResponse) SetReadDeadline(to time.Time) error  { return w.body.move(to) }
func (w stuckResponse) SetWriteDeadline(to time.Time) error { return w.answer.move(to) }
func (w stuckResponse) Write(p []byte) (int, error)         { return w.answer.Read(p) }

func TestAnHTTP2DeadlineEndsOnlyAReadOrWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := stuckResponse{body: newStuck(requestTimeout), answer: newStuck(writeTimeout)}
		r := &http.Request{Body: io.NopCloser(w.body)}
		response := newDeadlineResponse(w, r)
		defer response.end()
		failsInTime := func(setDeadline func(time.Time) error, transfer func([]byte) (int, error)) {
			time.Sleep(10 * writeTimeout) // The handler is at work.
			const allowed = 12 * time.Second
			start := time.Now()
			check.Must(t, setDeadline(start.Add(allowed)))
			_, _ = transfer(make([]byte, 1))
			if took := time.Since(start); took < allowed || took > allowed+deadlineCheckInterval {
				t.Errorf("it ended after %v", took)
			}
		}
		failsInTime(response.SetReadDeadline, r.Body.Read)
		failsInTime(response.SetWriteDeadline, response.Write)
	})
}
