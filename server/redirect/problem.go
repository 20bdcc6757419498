package redirect

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/locale"
)

// explain says in the visitor's language why a form or a request was refused. A fault's own message is English, and
// more exact than any translation of its kind.
func (v *request) explain(f *fault.Error) string {
	l := v.language()
	switch {
	case l == locale.English:
		return f.Message
	case f.Code == fault.RateLimited:
		return l.Fill(v.limitedMessage(), "wait", l.Fill("limited.seconds", "n", strconv.Itoa(max(1, f.RetryAfter))))
	case f.Field == "reason":
		return l.Text("report.noReason")
	case f.Field == "comment":
		return l.Text("report.badComment")
	case errors.Is(f, errForeignForm):
		return l.Text("form.foreign")
	default:
		return l.Text("form.damaged")
	}
}

func (v *request) limitedMessage() string {
	switch posted := v.r.Method == http.MethodPost && v.target != nil; {
	case posted && v.preview:
		return "limited.reports"
	case posted && v.hasPassword():
		return "limited.passwords"
	default:
		return "limited.requests"
	}
}

// fail answers a refusal by a rate limit with 429, and any other error with 503.
func (v *request) fail(err error) int {
	w := v.w
	if !errors.Is(err, cache.ErrUnavailable) { // Those have been logged, once.
		if f := database.PublicError(v.r.Context(), v.Log, err); f.Code == fault.RateLimited {
			w.Header().Set("Retry-After", strconv.Itoa(f.RetryAfter))
			shown := v.frame().view("limited")
			shown.Text = v.explain(f)
			return v.show(shown, http.StatusTooManyRequests)
		}
	}
	w.Header().Set("Retry-After", "5")
	return v.showNotice(unavailablePage, http.StatusServiceUnavailable)
}
