package redirect

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

const (
	maxFormBytes = 16 << 10
	// maxDiscardedBytes is how much is read of a body that the client will send again to the destination.
	maxDiscardedBytes = 4 << 20
)

// The hidden fields of the forms in page.html.
const (
	tokenField    = "linnet-form"
	referrerField = "linnet-referrer"
)

// hiddenFields are what a page adds to its forms.
type hiddenFields struct {
	// Token is new for each page, so two posts with the same one are one form that was sent twice.
	Token string
	// Referrer is the host from which the visitor came to the page. The post's own Referer is the page.
	Referrer string
}

func newHiddenFields(referrer string) hiddenFields {
	return hiddenFields{Token: rand.Text(), Referrer: referrer}
}

// form is the body of a POST. It is empty for any other request, and for a body of another type.
type form struct {
	url.Values
	// err says why it must not be taken as a password or a report.
	err error
}

// fromPage reports whether a person sent it from one of the visitors' pages.
func (f form) fromPage() bool { return f.Get(tokenField) != "" }

// readForm leaves the query alone, which is the destination's and need not be a valid form.
func readForm(r *http.Request) (f form) {
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType == formType {
		body, err := io.ReadAll(io.LimitReader(r.Body, maxFormBytes+1))
		whole := err == nil && len(body) <= maxFormBytes && int64(len(body)) >= r.ContentLength
		f.Values, err = url.ParseQuery(string(body))
		if err != nil || !whole {
			f.err = fault.New(fault.Invalid, "The form is damaged, or larger than 16 KiB.")
		}
	}
	if new(http.CrossOriginProtection).Check(r) != nil {
		f.err = fault.New(fault.Invalid, "The form was sent from another site. Send it from this page.")
	}
	return f
}

const formType = "application/x-www-form-urlencoded"

// discardBody reads a body to its end, because many clients do not look at the answer until they have sent it all.
func discardBody(r *http.Request) {
	if r.ContentLength <= maxDiscardedBytes {
		_, _ = io.CopyN(io.Discard, r.Body, maxDiscardedBytes) // After an error the client may still read the answer.
	}
}

// formKey identifies one sending of a page's form, or is "" for any other request. It covers the visitor's address and
// the result, so a repeat earns nobody else a visit, and reveals nothing new. The token is stored nowhere, so the
// address cannot be worked out from the key.
func (v *request) formKey(result string) string {
	if !v.form.fromPage() {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %q %q", v.form.Get(tokenField), v.target.LinkID, v.source(), result))
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}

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
