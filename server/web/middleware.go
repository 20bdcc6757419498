package web

import (
	"crypto/rand"
	"log/slog"
	"net/http"
	"time"

	"github.com/linnetlinks/linnet/server/fault"
)

// identify gives each request an id, the headers that all our own routes share,
// and a log line. The line leaves out the query, which can hold an invitation.
func identify(log *slog.Logger, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id, start := rand.Text()[:12], time.Now()
		header := w.Header()
		header.Set("X-Request-Id", id)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r.WithContext(fault.WithRequestID(r.Context(), id)))
		log.DebugContext(r.Context(), "request", "request", id, "method", r.Method, "path", r.URL.Path, "took", time.Since(start))
	})
}
