// Package httpserver listens, routes requests to visitors' pages and the APIs, and serves the probes and the web app.
package httpserver

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/redirect"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// Options holds the handlers and settings that the routes need.
type Options struct {
	Visitors      *redirect.Handler
	GraphQL, REST http.Handler
	Metrics       http.Handler // Nil unless they are to be served.
	Domains       *domain.Set
	// AppPath is the path below which Linnet's own routes are, or "".
	AppPath string
	// CORSOrigins may call the APIs from their pages.
	CORSOrigins []string
	Ready       func() bool
	Log         *slog.Logger
	// Client returns the address that a request counts against.
	Client func(visitor.Request) netip.Addr
}

// NewServer returns the server of the main listener, which must come from Connections.Limit.
func NewServer(options Options) (*http.Server, error) {
	reserved, err := reservedRoutes(options)
	if err != nil {
		return nil, err
	}
	base := options.AppPath
	return &http.Server{
		// Requests for short links skip the middleware, and the mux, which would clean their paths.
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			path := r.URL.Path
			if base != "" && options.Domains.ForHost(r.Host).Name == "" {
				path = domain.TrimBasePath(base, path)
			}
			if isReservedPath(path) || (path == "/" && rootRedirectsToApp(options.Domains.ForHost(r.Host))) {
				r.URL.Path = path
				r.URL.RawPath = ""
				reserved.ServeHTTP(w, r)
			} else {
				options.Visitors.ServeHTTP(w, r)
			}
		}),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return api.WithConnection(ctx, conn.(*limitedConn))
		},
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateActive || state == http.StateIdle {
				setBusy(conn, state == http.StateActive)
			}
		},
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      60 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
	}, nil
}

// rootRedirectsToApp is true for the default domain, unless an admin has given its root a destination.
func rootRedirectsToApp(d *domain.Domain) bool { return d.Name == "" && d.RootURL == "" }

// isReservedPath is true for shortcode.Reserved paths in their exact spelling, except /l/, which is for visitors.
func isReservedPath(path string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	switch first {
	case "app", "api", "graphql", "-", "robots.txt", "favicon.ico":
		return true
	default:
		return false
	}
}

// reservedRoutes serves everything that is not a short link.
func reservedRoutes(options Options) (http.Handler, error) {
	app, err := newAppHandler(options.AppPath)
	if err != nil {
		return nil, err
	}

	mux := publicRoutes(options)
	toApp := http.RedirectHandler(options.AppPath+"/app/", http.StatusFound)
	mux.Handle("GET /{$}", toApp)
	mux.Handle("GET /app", toApp)
	mux.Handle("GET /app/", http.StripPrefix("/app/", app))
	mux.Handle("GET /favicon.ico", http.RedirectHandler(options.AppPath+"/app/favicon.svg", http.StatusFound))
	mux.Handle("/graphql", allowOrigins(options.CORSOrigins, options.GraphQL))
	mux.Handle("/api/", allowOrigins(options.CORSOrigins, options.REST))
	if options.Metrics != nil {
		mux.Handle("GET /-/metrics", options.Metrics)
	}
	return withCommonHeaders(withRequestContext(options, mux)), nil
}

// publicRoutes are those that both listeners have.
func publicRoutes(options Options) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		// Short links stay open to crawlers, or link previews would break.
		writeText(w, http.StatusOK, "User-agent: *\nDisallow: /app/\nDisallow: /api/")
	})
	mux.HandleFunc("GET /-/healthy", func(w http.ResponseWriter, _ *http.Request) {
		writeText(w, http.StatusOK, "healthy")
	})
	mux.HandleFunc("GET /-/ready", func(w http.ResponseWriter, _ *http.Request) {
		if options.Ready() {
			writeText(w, http.StatusOK, "ready")
		} else {
			writeText(w, http.StatusServiceUnavailable, "not ready")
		}
	})
	return mux
}

func writeText(w http.ResponseWriter, status int, line string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	io.WriteString(w, line+"\n")
}
