package redirect

import (
	"net/http"
	"strconv"

	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/links/rule"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/visit"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

const maxQueryBytes = 8 << 10

// answerWithControls answers for a link with access settings, rules, a fallback or forwarding.
func (v *request) answerWithControls(c *cache.Controls) int {
	switch {
	case c.UsedUp || expired(v.target, v.now):
		return v.answerInactive(expiredPage, v.ExpiredStatus)
	case v.now.Before(c.StartsAt):
		return v.answerInactive(scheduledPage, http.StatusNotFound)
	case v.preview && c.PasswordHash != "":
		return v.showPreview("", "It needs a password, so that is not shown.")
	case v.preview && c.Capped:
		return v.showPreview("",
			"It can be opened only so many times, so that is not shown. Continuing uses one of them.")
	case c.ForwardQuery && len(v.r.URL.RawQuery) > maxQueryBytes:
		return longQueryPage.write(v.w, http.StatusRequestURITooLong)
	}
	facts := v.Classifier.Classify(visitor.FromHTTP(v.r))
	location := v.chooseDestination(c, facts)
	switch {
	case v.preview && len(c.Rules) > 0:
		return v.showPreview(location, "It can lead elsewhere for other visitors, or at another time.")
	case v.preview:
		return v.showPreview(location, "")
	case c.PasswordHash != "" && v.r.Method != http.MethodPost:
		return passwordPage.write(v.w, http.StatusOK)
	case c.Capped && facts.Bot != "":
		v.count(facts)
		return botPage.write(v.w, http.StatusOK)
	}
	status := v.target.Status
	if c.PasswordHash != "" {
		if refusedWith := v.checkPassword(c.PasswordHash); refusedWith != 0 {
			return refusedWith
		}
		status = http.StatusSeeOther // Any other could make the browser send the password on.
	}
	if c.Capped {
		admitted, err := v.Caps.use(v.context(), v.target)
		if err != nil {
			return v.fail(err)
		}
		if !admitted {
			return v.answerInactive(expiredPage, v.ExpiredStatus)
		}
	}
	v.count(facts)
	return v.send(status, []string{location}, cacheControl(v.target, v.now))
}

func (v *request) chooseDestination(c *cache.Controls, facts visit.Facts) string {
	location := v.target.Location[0]
	current := rule.Visitor{
		Device:         facts.Device,
		System:         facts.OS,
		Country:        facts.Country,
		AcceptLanguage: v.r.Header.Get("Accept-Language"),
		At:             v.now,
	}
	if i := rule.FirstMatch(c.Rules, current); i >= 0 {
		location = c.Rules[i].URL
	}
	if c.Source != "" {
		location = destination.WithSource(location, c.Source)
	}
	if c.ForwardQuery && v.r.URL.RawQuery != "" {
		location = destination.WithQuery(location, v.r.URL.RawQuery)
	}
	return location
}

// answerInactive sends the visitor to the fallback, uncounted, or else shows the page.
func (v *request) answerInactive(p page, status int) int {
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

// checkPassword returns 0 if the posted password is correct. Otherwise it answers, and returns that status.
func (v *request) checkPassword(hash string) (refusedWith int) {
	correct := false
	err := readForm(v.w, v.r)
	if err == nil {
		subject := "link " + strconv.FormatInt(v.target.LinkID, 10)
		correct, err = v.Hasher.Matches(v.context(), subject, hash, v.r.PostFormValue("password"))
	}
	form := passwordView
	switch f := fault.As(err); {
	case correct:
		return 0
	case err == nil:
		form.Problem = "That is not the password."
	case f != nil && f.Correctable():
		form.Problem = f.Message
	default:
		return v.fail(err)
	}
	return form.render().write(v.w, http.StatusForbidden)
}
