// Package redirect answers visitors. A redirect for a cached link takes no lock
// that is held across I/O, and never touches the database.
package redirect

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/clicks/salt"
	"github.com/linnetlinks/linnet/server/identity/password"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/picture"
	"github.com/linnetlinks/linnet/server/moderation/report"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
	"github.com/linnetlinks/linnet/server/watch/missed"
)

// Handler serves /{code} and /l/{code}, their previews and forms, and each domain's root.
type Handler struct {
	Resolver   *cache.Resolver
	Classifier *visitor.Classifier
	Counter    *counter.Counter
	Salt       *salt.Hasher
	Domains    *domain.Set
	Blocklist  *blocklist.List
	Caps       *Caps
	Images     *picture.Service
	Reports    *report.Queue
	Missed     *missed.Service
	Hasher     *password.Hasher
	Limits     ratelimit.Limits
	Log        *slog.Logger
	// CountsVisitors reports whether clicks are to name their visitors.
	CountsVisitors func() bool
	// ExpiredStatus is the HTTP status of an expired link.
	ExpiredStatus int
	Now           func() time.Time
	// OnAnswer, if set, is called after every answer.
	OnAnswer func(status int, took time.Duration)

	// sent has the reports, and the visits to links without a cap.
	sent sentForms
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	now := h.Now()
	h.observe(h.answer(w, r, now), now)
}

func (h *Handler) observe(status int, start time.Time) {
	if h.OnAnswer != nil {
		h.OnAnswer(status, h.Now().Sub(start))
	}
}

// request is the state of one visitor's request.
type request struct {
	*Handler
	w      http.ResponseWriter
	r      *http.Request
	now    time.Time
	domain *domain.Domain
	// address is the part of the path that names the code, without a preview's plus.
	address string
	preview bool
	target  *cache.Target
	form    form
	// rule and variant say what chose the destination, as the click records them.
	rule, variant string
}

func (h *Handler) answer(w http.ResponseWriter, r *http.Request, now time.Time) (status int) {
	v := request{Handler: h, w: w, r: r, now: now, domain: h.Domains.ForHost(r.Host)}
	v.address = codeInPath(r.URL.Path, v.domain)
	err := v.findTarget()
	if err == nil && (v.target == nil || !v.target.Enabled) && !v.atRoot() {
		err = h.Limits.Misses.Take(v.source(), 1)
	}
	if v.isProbe() {
		return v.answerProbe()
	}
	if err == nil {
		v.countMiss()
	}
	if r.Method == http.MethodPost && err == nil {
		v.form = readForm(r)
	}
	if v.forwardsMethod() {
		discardBody(r)
	}
	switch t := v.target; {
	case v.domain.Retired:
		return v.showNotice(notFoundPage, http.StatusNotFound)
	case err != nil:
		return v.fail(err)
	case !v.methodAllowed():
		return v.refuseMethod()
	case t != nil && h.blocked(t):
		return v.showNotice(blockedPage, http.StatusForbidden)
	case t == nil || !t.Enabled:
		return v.answerNotFound()
	case t.Controls != nil:
		return v.answerWithControls(t.Controls)
	case expired(t, v.now):
		return v.showNotice(expiredPage, h.ExpiredStatus)
	case v.preview:
		return v.showPreview(t.Location[0], "")
	case v.form.fromPage(): // The link has lost its password or cap since the page was shown.
		return v.letThrough(t.Location[0], v.classify())
	default:
		v.count(h.Classifier.Classify(visitor.FromHTTP(r)))
		return v.send(t.Status, t.Location[:], cacheControl(t, v.now))
	}
}

func (h *Handler) blocked(t *cache.Target) bool {
	return t.Blocked || h.Blocklist.Blocks(&t.Listed, t.Locations)
}

func expired(t *cache.Target, now time.Time) bool {
	return !t.ExpiresAt.IsZero() && !now.Before(t.ExpiresAt)
}

func (v *request) source() string {
	return ratelimit.SourceOf(v.Classifier.Client(visitor.FromHTTP(v.r)))
}

// context makes what is done for the visitor count against the visitor's address, in rate limits and in queues.
func (v *request) context() context.Context {
	ctx := ratelimit.WithSource(v.r.Context(), v.Classifier.Client(visitor.FromHTTP(v.r)))
	return fair.WithCaller(ctx, fair.Address(ratelimit.Source(ctx)))
}

// send sets the headers by hand, because http.Redirect would clean the destination's path.
func (v *request) send(status int, location, cacheControl []string) int {
	header := v.w.Header()
	header["Location"], header["Cache-Control"] = location, cacheControl
	v.w.WriteHeader(status)
	return status
}

func (v *request) atRoot() bool { return domain.TrimBasePath(v.domain.Path, v.r.URL.Path) == "/" }

// answerNotFound answers for a domain's root, and for a code that is unknown or switched off.
func (v *request) answerNotFound() int {
	if old := v.passOnAddress(); old != "" {
		return v.passOn(old)
	}
	location := v.domain.RootURL
	if !v.atRoot() {
		location = v.domain.NotFoundURL
	}
	// The domain's www. name may be another site. If it is this server, a redirect from there to there would loop.
	loops := v.domain.IsWWW(v.r.Host) && v.domain.IsWWW(blocklist.HostOf(location))
	if location == "" || loops || v.preview || v.Blocklist.Reason(location) != "" {
		return v.showNotice(notFoundPage, http.StatusNotFound)
	}
	return v.send(http.StatusFound, []string{location}, noStore)
}
