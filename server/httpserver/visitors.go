package httpserver

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"strings"
	"time"
	"unsafe"

	"github.com/valyala/fasthttp"

	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// VisitorServer is the server of the visitors-only listener. It sends cached redirects
// itself, and passes every other request to the net/http handlers that the main listener uses.
type VisitorServer struct {
	fast    fasthttp.Server
	options Options
	public  *http.ServeMux
}

// NewVisitorServer returns a server with no app, no API and no metrics.
func NewVisitorServer(options Options) *VisitorServer {
	s := &VisitorServer{options: options, public: publicRoutes(options)}
	s.fast = fasthttp.Server{
		Handler: s.serve,
		// fasthttp calls a connection active from its first byte, so serve says when it is busy.
		ConnState: func(conn net.Conn, state fasthttp.ConnState) {
			if state == fasthttp.StateIdle {
				setBusy(conn, false)
			}
		},
		// This is also the idle timeout, and is no shorter than nginx's keep-alive.
		ReadTimeout:    75 * time.Second,
		WriteTimeout:   60 * time.Second,
		ReadBufferSize: 16 << 10, // Also the limit on a request's headers.
		// The handler reads what it wants of a body, which can have any size at a 307 or 308 link. Of the rest, this
		// much is read to keep the connection open.
		StreamRequestBody:            true,
		MaxRequestBodySize:           32 << 10,
		DisablePreParseMultipartForm: true,
		NoDefaultServerHeader:        true,
		NoDefaultContentType:         true,
		CloseOnShutdown:              true,
		// Its messages hold visitors' addresses and requests.
		Logger: slog.NewLogLogger(slog.DiscardHandler, slog.LevelDebug),
	}
	return s
}

// Serve answers until Shutdown, and then returns nil. The listener must come from Connections.Limit.
func (s *VisitorServer) Serve(listener net.Listener) error { return s.fast.Serve(listener) }

// Shutdown waits for the requests in progress, or until ctx ends.
func (s *VisitorServer) Shutdown(ctx context.Context) error { return s.fast.ShutdownWithContext(ctx) }

func (s *VisitorServer) serve(c *fasthttp.RequestCtx) {
	defer func() {
		if cause := recover(); cause != nil { // fasthttp would let it end the process.
			s.options.Log.Error("a visitor's request failed", "panic", cause, "stack", string(debug.Stack()))
			c.Error("Something went wrong on the server.", http.StatusInternalServerError)
		}
	}()
	setBusy(c.Conn(), true)
	if !s.redirectFromCache(c) {
		s.serveWithNetHTTP(c)
	}
}

// redirectFromCache reports whether it could answer. It reads the raw request URI, because fasthttp cleans the path.
func (s *VisitorServer) redirectFromCache(c *fasthttp.RequestCtx) bool {
	header := &c.Request.Header
	target, _, _ := strings.Cut(unsafeString(header.RequestURI()), "?")
	path, err := url.PathUnescape(target)
	isRead := header.IsGet() || header.IsHead()
	if err != nil || !isRead || !strings.HasPrefix(path, "/") {
		return false
	}
	peer, _ := netip.AddrFromSlice(c.RemoteIP())
	request := visitor.Request{Header: (*headerAdapter)(header), Peer: peer.Unmap(), Head: header.IsHead()}
	answer, ok := s.options.Visitors.RedirectFromCache(unsafeString(header.Host()), path, request)
	if ok {
		c.Response.SetStatusCode(answer.Status)
		c.Response.Header.SetCanonical(locationName, unsafeBytes(answer.Location))
		c.Response.Header.SetCanonical(cacheControlName, unsafeBytes(answer.CacheControl))
	}
	return ok
}

var locationName, cacheControlName = []byte("Location"), []byte("Cache-Control")

// unsafeString converts without copying. The string must not be kept after the request, whose memory is reused.
func unsafeString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// unsafeBytes converts without copying. The bytes must not be changed.
func unsafeBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// headerAdapter lets the visitor package read fasthttp's headers.
type headerAdapter fasthttp.RequestHeader

func (h *headerAdapter) Last(name string) string {
	if values := (*fasthttp.RequestHeader)(h).PeekAll(name); len(values) > 0 {
		return unsafeString(values[len(values)-1])
	}
	return ""
}

func (h *headerAdapter) Joined(name string) string {
	values := (*fasthttp.RequestHeader)(h).PeekAll(name)
	if len(values) == 1 {
		return unsafeString(values[0])
	}
	return string(bytes.Join(values, []byte(",")))
}

// serveWithNetHTTP parses the request again with net/http, so that handlers see the same request as on the main
// listener and may keep its strings. fasthttp's own adaptor promises neither.
func (s *VisitorServer) serveWithNetHTTP(c *fasthttp.RequestCtx) {
	head := c.Request.Header.Header()
	r, err := http.ReadRequest(bufio.NewReaderSize(bytes.NewReader(head), len(head)))
	if err != nil {
		c.Error("Bad Request", http.StatusBadRequest)
		return
	}
	r.RemoteAddr = c.RemoteAddr().String()
	r.Body = http.NoBody
	if body := c.RequestBodyStream(); body != nil {
		r.Body = io.NopCloser(body)
	}
	w := &responseAdapter{c: c, header: http.Header{}}
	switch path := domain.TrimBasePath(s.options.Domains.ForHost(r.Host).Path, r.URL.Path); path {
	case "/robots.txt", "/-/healthy", "/-/ready":
		r.URL.Path = path
		s.public.ServeHTTP(w, r)
	default:
		s.options.Visitors.ServeHTTP(w, r)
	}
	for name, values := range w.header {
		c.Response.Header.Set(name, strings.Join(values, ", "))
	}
}

// responseAdapter is an http.ResponseWriter for a fasthttp request. Nothing is sent before the handler returns.
type responseAdapter struct {
	c      *fasthttp.RequestCtx
	header http.Header
}

func (w *responseAdapter) Header() http.Header         { return w.header }
func (w *responseAdapter) WriteHeader(status int)      { w.c.SetStatusCode(status) }
func (w *responseAdapter) Write(p []byte) (int, error) { return w.c.Write(p) }
