package redirect

import (
	"net/http"

	"github.com/linnetlinks/linnet/server/platform/visit"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

const maxQueryBytes = 8 << 10

// answerWithControls answers for a link with access settings, rules, variants, a fallback, forwarding or a card.
func (v *request) answerWithControls(c *cache.Controls) int {
	if c.Card != nil { // No cache may give a preview bot the permanent redirect that a person got.
		v.w.Header()["Vary"] = varyByAgent
	}
	// The same form, sent a moment ago, may be what used up the cap.
	mayBeRepeat := v.form.fromPage() && !v.preview
	switch {
	case c.UsedUp && !mayBeRepeat || expired(v.target, v.now):
		return v.answerInactive(expiredPage, v.ExpiredStatus)
	case v.now.Before(c.StartsAt):
		return v.answerInactive(scheduledPage, http.StatusNotFound)
	case v.preview && c.PasswordHash != "":
		return v.showPreview("", "preview.password")
	case v.preview && c.Capped:
		return v.showPreview("", "preview.capped")
	case c.ForwardQuery && len(v.query()) > maxQueryBytes:
		return v.showNotice(longQueryPage, http.StatusRequestURITooLong)
	}
	facts := v.classify()
	location := v.chooseDestination(c, facts)
	switch {
	case v.preview && c.FallsBack && location == c.Fallback:
		return v.showPreview(location, "preview.fallback")
	case v.preview && (len(c.Rules) > 0 || len(c.Variants) > 0):
		return v.showPreview(location, "preview.varies")
	case v.preview:
		return v.showPreview(location, "")
	case c.Card != nil && v.wantsCard():
		return v.showCard(c, facts)
	case c.PasswordHash != "" && v.isRead():
		return v.askForPassword(facts.Referrer)
	case c.PasswordHash != "":
		if refusedWith := v.checkPassword(c.PasswordHash, facts.Referrer); refusedWith != 0 {
			return refusedWith
		}
	case c.Capped && !v.form.fromPage():
		facts = visitor.WithLinkCheckAsBot(facts, v.r.UserAgent())
		if facts.Bot != "" {
			return v.showNeutralPage(facts)
		}
	}
	return v.letThrough(location, facts)
}

// query returns the visitor's own query.
func (v *request) query() string {
	query, _, _ := cutRetry(v.r.URL.RawQuery)
	return query
}

// classify takes whoever sends a page's form for a person, who came from where the page's visitor did.
func (v *request) classify() visit.Facts {
	if v.form.fromPage() {
		return v.Classifier.ClassifyPerson(visitor.FromHTTP(v.r), v.form.Get(referrerField))
	}
	return v.Classifier.Classify(visitor.FromHTTP(v.r))
}

// letThrough redirects the visitor if the cap allows it, and counts the visit unless it repeats a form.
func (v *request) letThrough(location string, facts visit.Facts) int {
	key := v.formKey(location)
	result := admitted
	if c := v.target.Controls; c != nil && c.Capped {
		var err error
		result, err = v.Caps.use(v.context(), v.target, key)
		if err != nil {
			return v.fail(err)
		}
	} else if v.sent.isRepeat(key, v.now) {
		result = repeated
	}
	if result == refused {
		return v.answerInactive(expiredPage, v.ExpiredStatus)
	}
	if result == admitted {
		v.count(facts)
	}
	if v.isRead() || v.forwardsMethod() {
		return v.send(v.target.Status, []string{location}, cacheControl(v.target, v.now))
	}
	// Any other status could make the browser send the form on.
	return v.send(http.StatusSeeOther, []string{location}, noStore)
}

// showNeutralPage hides a capped link's destination from a bot. Its button lets a person through, because a browser
// may show a prefetched page or be mistaken for a bot.
func (v *request) showNeutralPage(facts visit.Facts) int {
	v.count(facts)
	status := http.StatusOK
	if !v.isRead() {
		status = http.StatusForbidden // The sender must not think that its request was delivered.
	}
	shown := v.frame().view("capped")
	shown.Button = true
	shown.Hidden = newHiddenFields(facts.Referrer)
	return v.show(shown, status)
}

// answerInactive sends the visitor to the fallback, uncounted, or else shows the page.
func (v *request) answerInactive(p notice, status int) int {
	switch fallback := v.target.Controls.Fallback; {
	case fallback == "":
		return v.showNotice(p, status)
	case v.preview:
		return v.showPreview(fallback, "")
	case v.forwardsMethod():
		return v.send(http.StatusTemporaryRedirect, []string{fallback}, noStore)
	case !v.isRead():
		return v.send(http.StatusSeeOther, []string{fallback}, noStore)
	default:
		return v.send(http.StatusFound, []string{fallback}, noStore)
	}
}
