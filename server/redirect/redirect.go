// Package redirect answers visitors. A redirect for a cached link takes no lock
// that is held across I/O, and never touches the database.
package redirect

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/click"
	"github.com/linnetlinks/linnet/server/lookup"
	"github.com/linnetlinks/linnet/server/visitor"
)

// Handler serves /{code} and /l/{code}.
type Handler struct {
	Resolver   *lookup.Resolver
	Classifier *visitor.Classifier
	Counter    *click.Counter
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
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		return wrongMethodPage.write(w, http.StatusMethodNotAllowed)
	}
	address, ok := strings.CutPrefix(r.URL.Path, "/l/")
	if !ok {
		address = strings.TrimPrefix(r.URL.Path, "/")
	}
	target, err := h.Resolver.Resolve(address)
	now := h.Now()
	switch {
	case err != nil:
		w.Header().Set("Retry-After", "5")
		return unavailablePage.write(w, http.StatusServiceUnavailable)
	case target == nil || !target.Enabled:
		return notFoundPage.write(w, http.StatusNotFound)
	case !target.ExpiresAt.IsZero() && !now.Before(target.ExpiresAt):
		return expiredPage.write(w, h.ExpiredStatus)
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
