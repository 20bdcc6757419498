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

// VisitorServer is the server of the visitors-only listener. It sends plain redirects
// itself, and hands all else to the handlers of the main one.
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
		// This is also the time for the wait before a request. It outlasts nginx's keep-alive.
		ReadTimeout:    75 * time.Second,
		WriteTimeout:   60 * time.Second,
		ReadBufferSize: 16 << 10, // Also the limit on a request's headers.
		// Twice that on a form, so that the handler can say what the limit is.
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

// Serve answers until Shutdown, and then returns nil.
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
	if !s.redirectFromCache(c) {
		s.serveWithNetHTTP(c)
	}
}

// redirectFromCache reads the target as it was sent, because fasthttp's own path is cleaned.
func (s *VisitorServer) redirectFromCache(c *fasthttp.RequestCtx) bool {
	header := &c.Request.Header
	target, _, _ := strings.Cut(unsafeString(header.RequestURI()), "?")
	path, err := url.PathUnescape(target)
	if err != nil || !strings.HasPrefix(path, "/") || !header.IsGet() && !header.IsHead() {
		return false
	}
	peer, _ := netip.AddrFromSlice(c.RemoteIP())
	answer, ok := s.options.Visitors.RedirectFromCache(unsafeString(header.Host()), path, visitor.Request{Header: (*headerAdapter)(header), Peer: peer.Unmap(), Head: header.IsHead()})
	if ok {
		c.Response.SetStatusCode(answer.Status)
		c.Response.Header.SetCanonical(locationName, unsafeBytes(answer.Location))
		c.Response.Header.SetCanonical(cacheControlName, unsafeBytes(answer.CacheControl))
	}
	return ok
}

var locationName, cacheControlName = []byte("Location"), []byte("Cache-Control")

// unsafeString returns bytes of the request as a string, which must not outlast it.
func unsafeString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// unsafeBytes returns a string's bytes for fasthttp to copy.
func unsafeBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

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

// serveWithNetHTTP has net/http parse the request again. That gives the handlers what they
// get from the main listener, in memory that they may keep, which fasthttp's adaptor does not.
func (s *VisitorServer) serveWithNetHTTP(c *fasthttp.RequestCtx) {
	head := c.Request.Header.Header()
	r, err := http.ReadRequest(bufio.NewReaderSize(bytes.NewReader(head), len(head)))
	if err != nil {
		c.Error("Bad Request", http.StatusBadRequest)
		return
	}
	r.RemoteAddr, r.Body = c.RemoteAddr().String(), io.NopCloser(bytes.NewReader(c.Request.Body()))
	w, handler := &responseAdapter{c: c, header: http.Header{}}, http.Handler(s.options.Visitors)
	if path := domain.TrimBasePath(s.options.Domains.ForHost(r.Host).Path, r.URL.Path); path == "/robots.txt" || path == "/-/healthy" || path == "/-/ready" {
		r.URL.Path, handler = path, s.public
	}
	handler.ServeHTTP(w, r)
	for name, values := range w.header {
		c.Response.Header.Set(name, strings.Join(values, ", "))
	}
}

// responseAdapter is an http.ResponseWriter. Nothing is sent before the handler returns.
type responseAdapter struct {
	c      *fasthttp.RequestCtx
	header http.Header
}

func (w *responseAdapter) Header() http.Header         { return w.header }
func (w *responseAdapter) WriteHeader(status int)      { w.c.SetStatusCode(status) }
func (w *responseAdapter) Write(p []byte) (int, error) { return w.c.Write(p) }
