package redirect

import (
	"net/http"
	"net/url"
	"strings"
)

// A page's form is answered with a redirect, so that Back and Reload never send it again. These queries say what to
// show then. retryParameter comes after the visitor's own query, and its value is the referrer.
const (
	reportedQuery  = "linnet-reported"
	retryParameter = "linnet-retry="
)

func withRetry(query, referrer string) string {
	if query != "" {
		query += "&"
	}
	return query + retryParameter + url.QueryEscape(referrer)
}

// cutRetry is the reverse of withRetry. It returns any other query as it is.
func cutRetry(rawQuery string) (query, referrer string, found bool) {
	last := strings.LastIndexByte(rawQuery, '&')
	referrer, found = strings.CutPrefix(rawQuery[last+1:], retryParameter)
	if !found {
		return rawQuery, "", false
	}
	return rawQuery[:max(last, 0)], referrer, true
}

// reloadWith has the browser open the same path with a query.
func (v *request) reloadWith(query string) int {
	return v.send(http.StatusSeeOther, []string{"?" + query}, noStore)
}
