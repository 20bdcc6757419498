package redirect

import (
	"net/http"
	"strconv"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

func (v *request) wrongPassword() string { return v.language().Text("password.wrong") }

func (v *request) askForPassword(referrer string) int {
	if _, firstReferrer, isRetry := cutRetry(v.r.URL.RawQuery); isRetry {
		return v.showPasswordForm(http.StatusOK, v.wrongPassword(), firstReferrer)
	}
	return v.showPasswordForm(http.StatusOK, "", referrer)
}

func (v *request) showPasswordForm(status int, problem, referrer string) int {
	shown := v.frame().view("password")
	shown.Password = true
	shown.Problem = problem
	shown.Hidden = newHiddenFields(referrer)
	return v.show(shown, status)
}

// checkPassword returns 0 if the posted password is correct. Otherwise it answers, and returns that status.
func (v *request) checkPassword(hash, referrer string) (refusedWith int) {
	correct := false
	err := v.form.err
	if err == nil {
		subject := "link " + strconv.FormatInt(v.target.LinkID, 10)
		correct, err = v.Hasher.Matches(v.context(), subject, hash, v.form.Get("password"))
	}
	switch f := fault.As(err); {
	case correct:
		return 0
	case err == nil && v.form.fromPage():
		return v.reloadWith(withRetry(v.query(), referrer))
	case err == nil:
		return v.showPasswordForm(http.StatusForbidden, v.wrongPassword(), referrer)
	case f != nil && f.Correctable():
		return v.showPasswordForm(http.StatusForbidden, v.explain(f), referrer)
	default:
		return v.fail(err)
	}
}
