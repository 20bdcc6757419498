package redirect

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

const maxFormBytes = 16 << 10

// preview is what /{code}+ shows besides its title.
type preview struct {
	ShortURL string
	// Host and URL keep their punycode and escapes, so that look-alike letters cannot mislead.
	Host, URL string
	// ContinueURL leads through the short link, so that the click is counted.
	ContinueURL string
	// Comment is kept for a report that has to be sent again.
	Comment string
}

// showPreview shows where a link goes without counting a click, and accepts abuse reports.
func (v *request) showPreview(location, remark string) int {
	w, r := v.w, v.r
	lastSegment := v.address[strings.LastIndexByte(v.address, '/')+1:]
	shown := view{Title: "Where this link goes", Text: remark, Preview: &preview{
		ShortURL:    v.domain.URL + "/" + v.target.Text,
		Host:        blocklist.HostOf(location),
		URL:         location,
		ContinueURL: "./" + url.PathEscape(lastSegment),
	}}
	if r.URL.RawQuery != "" {
		shown.Preview.ContinueURL += "?" + r.URL.RawQuery
	}
	if r.Method != http.MethodPost {
		return shown.render().write(w, http.StatusOK)
	}
	err := readForm(w, r)
	if err == nil {
		err = v.Limits.Reports.Take(v.source(), 1)
	}
	if err == nil {
		reason, comment := r.PostFormValue("reason"), r.PostFormValue("comment")
		err = v.Reports.Add(v.context(), v.target.LinkID, location, reason, comment)
	}
	switch f := fault.As(err); {
	case err == nil:
		return reportedPage.write(w, http.StatusOK)
	case f != nil && f.Correctable():
		shown.Problem = f.Message
		shown.Preview.Comment = r.PostForm.Get("comment")
		return shown.render().write(w, http.StatusBadRequest)
	default:
		return v.fail(err)
	}
}

// readForm refuses a form that another site's page has sent.
func readForm(w http.ResponseWriter, r *http.Request) error {
	if new(http.CrossOriginProtection).Check(r) != nil {
		return fault.New(fault.Invalid, "The form was sent from another site. Send it from this page.")
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if r.ParseForm() != nil {
		return fault.New(fault.Invalid, "The form is damaged, or larger than 16 KiB.")
	}
	return nil
}
