// Package httpserver routes HTTP requests, and serves the REST endpoint, the probes and
// the web app.
package httpserver

import (
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/transfer"
	"github.com/linnetlinks/linnet/server/redirect"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// Parts is what the routes lead to.
type Parts struct {
	Visitors *redirect.Handler
	GraphQL  http.Handler
	Metrics  http.Handler // Nil unless they are to be served.
	Accounts *account.Service
	Links    *link.Service
	Transfer *transfer.Service
	Domains  *domain.Set
	Config   config.Config
	Ready    func() bool
	Log      *slog.Logger
	// Client returns the address that a request counts against.
	Client func(visitor.Request) netip.Addr
}

// NewServer returns the server of the main listener.
func NewServer(parts Parts) (*http.Server, error) {
	own, err := ownRoutes(parts)
	if err != nil {
		return nil, err
	}
	base := parts.Config.AppPath()
	return &http.Server{
		// Visitors pass neither middleware nor the mux, which would clean their paths.
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			path := r.URL.Path
			if base != "" && parts.Domains.Of(r.Host).Name == "" {
				path = domain.Below(base, path)
			}
			if isOwn(path) || path == "/" && leadsToApp(parts.Domains.Of(r.Host)) {
				r.URL.Path, r.URL.RawPath = path, ""
				own.ServeHTTP(w, r)
			} else {
				parts.Visitors.ServeHTTP(w, r)
			}
		}),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      60 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(parts.Log.Handler(), slog.LevelWarn),
	}, nil
}

func leadsToApp(root *domain.Domain) bool { return root.Name == "" && root.RootURL == "" }

// isOwn is true for shortcode.Reserved paths in their exact spelling, except /l/, which is for visitors.
func isOwn(path string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	switch first {
	case "app", "api", "graphql", "-", "robots.txt", "favicon.ico":
		return true
	default:
		return false
	}
}

func ownRoutes(parts Parts) (http.Handler, error) {
	app, err := newApp(parts.Config.AppPath())
	if err != nil {
		return nil, err
	}
	api := &rest{Parts: parts}

	mux := publicRoutes(parts)
	toApp := http.RedirectHandler(parts.Config.AppPath()+"/app/", http.StatusFound)
	mux.Handle("GET /{$}", toApp)
	mux.Handle("GET /app", toApp)
	mux.Handle("GET /app/", http.StripPrefix("/app/", app))
	mux.Handle("GET /favicon.ico", http.RedirectHandler(parts.Config.AppPath()+"/app/favicon.svg", http.StatusFound))
	mux.Handle("/graphql", allowOrigins(parts.Config.CORSOrigins, parts.GraphQL))
	mux.Handle("/api/", allowOrigins(parts.Config.CORSOrigins, api.routes()))
	if parts.Metrics != nil {
		mux.Handle("GET /-/metrics", parts.Metrics)
	}
	return identify(parts, mux), nil
}

// publicRoutes are those that both listeners have.
func publicRoutes(parts Parts) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		// Short links stay open to crawlers, or link previews would break.
		plain(w, http.StatusOK, "User-agent: *\nDisallow: /app/\nDisallow: /api/")
	})
	mux.HandleFunc("GET /-/healthy", func(w http.ResponseWriter, _ *http.Request) { plain(w, http.StatusOK, "healthy") })
	mux.HandleFunc("GET /-/ready", func(w http.ResponseWriter, _ *http.Request) {
		if parts.Ready() {
			plain(w, http.StatusOK, "ready")
		} else {
			plain(w, http.StatusServiceUnavailable, "not ready")
		}
	})
	return mux
}

func plain(w http.ResponseWriter, status int, line string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	io.WriteString(w, line+"\n")
}
