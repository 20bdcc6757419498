package redirect

import (
	"net/http"
	"strconv"

	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/links/rule"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	"github.com/linnetlinks/linnet/server/platform/visit"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

const maxQueryBytes = 8 << 10

// controlled answers for a link with gates, rules, a fallback or forwarding.
func (v *request) controlled(c *cache.Controls) int {
	switch {
	case c.UsedUp || expired(v.target, v.now):
		return v.inactive(expiredPage, v.ExpiredStatus)
	case v.now.Before(c.StartsAt):
		return v.inactive(scheduledPage, http.StatusNotFound)
	case v.preview && c.PasswordHash != "":
		return v.showPreview("", "It needs a password, so that is not shown.")
	case v.preview && c.Capped:
		return v.showPreview("", "It can be opened only so many times, so that is not shown. Continuing uses one of them.")
	case c.ForwardQuery && len(v.r.URL.RawQuery) > maxQueryBytes:
		return longQueryPage.write(v.w, http.StatusRequestURITooLong)
	}
	who := v.Classifier.Classify(visitor.From(v.r))
	location := v.choose(c, who)
	switch {
	case v.preview && len(c.Rules) > 0:
		return v.showPreview(location, "It can lead elsewhere for other visitors, or at another time.")
	case v.preview:
		return v.showPreview(location, "")
	case c.PasswordHash != "" && v.r.Method != http.MethodPost:
		return passwordPage.write(v.w, http.StatusOK)
	case c.Capped && who.Bot != "":
		v.count(who)
		return neutralPage.write(v.w, http.StatusOK)
	}
	status := v.target.Status
	if c.PasswordHash != "" {
		if refusal := v.checkPassword(c.PasswordHash); refusal != 0 {
			return refusal
		}
		status = http.StatusSeeOther // Any other could make the browser send the password on.
	}
	if c.Capped {
		if admitted, err := v.Caps.use(v.target.LinkID); err != nil {
			return v.fail(cache.ErrUnavailable)
		} else if !admitted {
			return v.inactive(expiredPage, v.ExpiredStatus)
		}
	}
	v.count(who)
	return v.send(status, []string{location}, cacheControl(v.target, v.now))
}

func (v *request) choose(c *cache.Controls, who visit.Facts) string {
	location := v.target.Location[0]
	asked := rule.Visitor{Device: who.Device, System: who.OS, Country: who.Country, AcceptLanguage: v.r.Header.Get("Accept-Language"), At: v.now}
	if i := rule.First(c.Rules, asked); i >= 0 {
		location = c.Rules[i].URL
	}
	if c.ForwardQuery && v.r.URL.RawQuery != "" {
		location = destination.WithQuery(location, v.r.URL.RawQuery)
	}
	return location
}

// inactive sends the visitor to the fallback, uncounted, or else shows the page.
func (v *request) inactive(p page, status int) int {
	switch fallback := v.target.Controls.Fallback; {
	case fallback == "":
		return p.write(v.w, status)
	case v.preview:
		return v.showPreview(fallback, "")
	case v.r.Method == http.MethodPost:
		return v.send(http.StatusSeeOther, []string{fallback}, noStore)
	default:
		return v.send(http.StatusFound, []string{fallback}, noStore)
	}
}

// checkPassword returns 0 if it is right, and otherwise the status with which it has answered.
func (v *request) checkPassword(hash string) (refusal int) {
	ctx, right := ratelimit.WithSource(v.r.Context(), v.Classifier.Client(visitor.From(v.r))), false
	err := readForm(v.w, v.r)
	if err == nil {
		right, err = v.Hasher.Matches(ctx, "link "+strconv.FormatInt(v.target.LinkID, 10), hash, v.r.PostFormValue("password"))
	}
	again := passwordView
	switch f := fault.As(err); {
	case right:
		return 0
	case err == nil:
		again.Problem = "That is not the password."
	case f != nil && f.Correctable():
		again.Problem = f.Message
	default:
		return v.fail(err)
	}
	return again.render().write(v.w, http.StatusForbidden)
}
