package httpserver

import (
	"context"
	"log"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/linnetlinks/linnet/server/api"
)

const (
	// maxHTTP2Requests is how many requests one connection can have in progress.
	maxHTTP2Requests = 100
	// bodyWindowBytes is how much of a request's body can arrive before it is read. A connection has room for two, so
	// that an upload which waits for its turn does not hold up the other requests.
	bodyWindowBytes = 256 << 10
	// http2Bytes is what HTTP/2 adds to a connection: a frame, the header tables and a second goroutine.
	http2Bytes = 32 << 10
	// http2RequestBytes is what a request holds besides its head and body: its buffers and its goroutine's stack.
	http2RequestBytes = 16 << 10
)

func (s *Server) configureHTTP2() {
	s.http.HTTP2 = &http.HTTP2Config{
		MaxConcurrentStreams:          maxHTTP2Requests,
		MaxReadFrameSize:              16 << 10,
		MaxReceiveBufferPerStream:     bodyWindowBytes,
		MaxReceiveBufferPerConnection: 2 * bodyWindowBytes,
		WriteByteTimeout:              writeTimeout,
	}
	s.http.ErrorLog = log.New(withoutClientsErrors{s.log}, "", 0)
}

// withoutClientsErrors logs net/http's messages, except those about HTTP/2 clients that break the protocol. Those name
// the visitor's address, and anybody can cause any number of them.
type withoutClientsErrors struct{ log *slog.Logger }

func (w withoutClientsErrors) Write(p []byte) (int, error) {
	message := strings.TrimSpace(string(p))
	if strings.HasPrefix(message, "http: ") || strings.HasPrefix(message, "http2: panic") {
		w.log.Warn(message)
	}
	return len(p), nil
}

// http2Conn charges a connection for all the requests that it carries at once.
type http2Conn struct {
	conn *limitedConn
	// idleBytes is what it holds with no request.
	idleBytes int64

	mu sync.Mutex
	// running counts the requests whose handlers run, and streams those of them that are event streams.
	running, streams int
	runningBytes     int64
	// answered counts the requests since the connection was last idle whose handlers have returned. The client may have
	// left the end of any such answer unread, and net/http does not say which.
	answered int
}

func newHTTP2Conn(conn *limitedConn) *http2Conn {
	c := &http2Conn{conn: conn, idleBytes: conn.baseBytes.Load() + http2Bytes}
	c.update(func() {})
	return c
}

// update makes a change, and charges the connection for what it then holds. It reports whether that is still open.
func (c *http2Conn) update(change func()) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	unread := min(c.answered, maxHTTP2Requests-c.running)
	held := c.idleBytes + c.runningBytes + int64(unread)*http2RequestBytes
	c.conn.baseBytes.Store(held)
	if c.streams > 0 && c.streams == c.running && c.answered == 0 {
		held = 0 // It carries nothing but streams, which have a budget of their own.
	}
	return c.conn.connections.resize(c.conn, held)
}

// setBusy must be called when the connection gets its first request, and again when the last one has been answered.
func (c *http2Conn) setBusy(isBusy bool) {
	c.conn.setBusy(isBusy)
	if !isBusy {
		c.update(func() { c.answered = 0 })
	}
}

// BeginStream implements api.Connection.
func (c *http2Conn) BeginStream(ctx context.Context) (end func(), _ error) {
	release, err := c.conn.connections.streams.TryAcquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	c.update(func() { c.streams++ })
	return func() {
		release()
		c.update(func() { c.streams-- })
	}, nil
}

// TLSBytes implements api.Connection.
func (c *http2Conn) TLSBytes() int64 { return c.idleBytes + http2RequestBytes }

func (c *http2Conn) serve(routes routes, w http.ResponseWriter, r *http.Request) {
	bodyBytes := min(r.ContentLength, bodyWindowBytes)
	if r.ContentLength < 0 {
		bodyBytes = bodyWindowBytes
	}
	held := http2RequestBytes + api.HeadBytes(r) + bodyBytes
	defer c.update(func() {
		c.running--
		c.runningBytes -= held
		c.answered++
	})
	isOpen := c.update(func() {
		c.running++
		c.runningBytes += held
	})
	if !isOpen {
		return
	}
	if routes.isForVisitors(r.Host, r.URL.Path) {
		ctx, stop := delayLeaving(r.Context())
		defer stop()
		routes.visitors.ServeHTTP(chargedHTTP2Response{w, c}, r.WithContext(ctx))
		return
	}
	response := newDeadlineResponse(w, r)
	defer response.end()
	routes.ServeHTTP(response, r)
}

// chargedHTTP2Response is chargedResponse for HTTP/2.
type chargedHTTP2Response struct {
	http.ResponseWriter
	conn *http2Conn
}

func (w chargedHTTP2Response) Write(p []byte) (int, error) {
	if len(p) > freeAnswerBytes {
		held := int64(cap(p))
		defer w.conn.update(func() { w.conn.runningBytes -= held })
		w.conn.update(func() { w.conn.runningBytes += held }) // If that closes the connection, the write fails.
	}
	return w.ResponseWriter.Write(p)
}
