// Package redirect answers visitors. A redirect for a cached link takes no lock
// that is held across I/O, and never touches the database.
package redirect

import (
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/admin"
	"github.com/linnetlinks/linnet/server/blocklist"
	"github.com/linnetlinks/linnet/server/click"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/fault"
	"github.com/linnetlinks/linnet/server/limit"
	"github.com/linnetlinks/linnet/server/lookup"
	"github.com/linnetlinks/linnet/server/visitor"
)

// Handler serves /{code} and /l/{code}, and their previews.
type Handler struct {
	Resolver   *lookup.Resolver
	Classifier *visitor.Classifier
	Counter    *click.Counter
	Blocklist  *blocklist.List
	Admin      *admin.Service
	Limits     limit.Limits
	Log        *slog.Logger
	// ExpiredStatus is the HTTP status of an expired link.
	ExpiredStatus int
	Now           func() time.Time
	// Answered, if set, is told of every answer.
	Answered func(status int, took time.Duration)
}

var noStore = []string{"no-store"}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if h.Answered == nil {
		h.answer(w, r)
		return
	}
	start := time.Now()
	status := h.answer(w, r)
	h.Answered(status, time.Since(start))
}

func (h *Handler) answer(w http.ResponseWriter, r *http.Request) (status int) {
	address, ok := strings.CutPrefix(r.URL.Path, "/l/")
	if !ok {
		address = strings.TrimPrefix(r.URL.Path, "/")
	}
	target, err := h.find(r, address)
	// An imported code can itself end in a plus.
	address, preview := strings.CutSuffix(address, "+")
	if preview = preview && target == nil; preview {
		target, err = h.find(r, address)
	}
	now := h.Now()
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead && (r.Method != http.MethodPost || !preview):
		w.Header().Set("Allow", "GET, HEAD")
		return wrongMethodPage.write(w, http.StatusMethodNotAllowed)
	case err != nil:
		return h.fail(w, r, err)
	case target != nil && (target.Blocked || h.Blocklist.Blocks(&target.Listed, target.Locations)):
		return blockedPage.write(w, http.StatusForbidden)
	case target == nil || !target.Enabled:
		if err := h.Limits.Misses.Take(h.source(r), 1); err != nil {
			return h.fail(w, r, err)
		}
		return notFoundPage.write(w, http.StatusNotFound)
	case !target.ExpiresAt.IsZero() && !now.Before(target.ExpiresAt):
		return expiredPage.write(w, h.ExpiredStatus)
	case preview:
		return h.preview(w, r, target, address)
	default:
		h.Counter.Record(click.Click{LinkID: target.LinkID, CodeID: target.CodeID, At: now, Visit: h.Classifier.Classify(r)})
		// Set by hand, because http.Redirect would clean the destination's path.
		header := w.Header()
		header["Location"] = target.Location[:]
		header["Cache-Control"] = cacheControl(target, now)
		w.WriteHeader(target.Status)
		return target.Status
	}
}

// find answers anybody from memory, but asks the database only for a source that has not been guessing.
func (h *Handler) find(r *http.Request, address string) (*lookup.Target, error) {
	if target, known := h.Resolver.Cached(address); known {
		return target, nil
	}
	if err := h.Limits.Misses.Check(h.source(r)); err != nil {
		return nil, err
	}
	return h.Resolver.Resolve(address)
}

func (h *Handler) source(r *http.Request) string { return limit.SourceOf(h.Classifier.Client(r)) }

// fail answers a refusal by a rate limit with 429, and any other error with 503.
func (h *Handler) fail(w http.ResponseWriter, r *http.Request, err error) int {
	if !errors.Is(err, lookup.ErrUnavailable) { // The resolver logs those, once.
		if f := database.Explain(r.Context(), h.Log, err); f.Code == fault.RateLimited {
			w.Header().Set("Retry-After", strconv.Itoa(f.RetryAfter))
			return view{Title: "Wait a moment", Text: f.Message}.render().write(w, http.StatusTooManyRequests)
		}
	}
	w.Header().Set("Retry-After", "5")
	return unavailablePage.write(w, http.StatusServiceUnavailable)
}

// permanentLifetime bounds how long a browser may skip Linnet after a permanent
// redirect. Left unbounded, it would never see an edit.
const permanentLifetime = time.Hour

var permanent = maxAge(permanentLifetime)

func maxAge(lifetime time.Duration) []string {
	return []string{"private, max-age=" + strconv.Itoa(int(lifetime.Seconds()))}
}

func cacheControl(target *lookup.Target, now time.Time) []string {
	switch {
	case target.Status == http.StatusFound || target.Status == http.StatusTemporaryRedirect:
		return noStore
	case !target.ExpiresAt.IsZero() && target.ExpiresAt.Sub(now) < permanentLifetime:
		return maxAge(target.ExpiresAt.Sub(now))
	default:
		return permanent
	}
}
