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
	// Host and URL stay in punycode and escapes, in which no letter can pose as another.
	Host, URL string
	// Onward leads through the short link, so that going on is counted.
	Onward string
	// Comment is kept for a report that has to be sent again.
	Comment string
}

// showPreview shows where a link goes without counting, and takes reports.
func (v *request) showPreview(location, remark string) int {
	w, r := v.w, v.r
	shown := view{Title: "Where this link goes", Text: remark, Preview: &preview{
		ShortURL: v.domain.URL + "/" + v.target.Text, Host: blocklist.HostOf(location), URL: location,
		Onward: "./" + url.PathEscape(v.address[strings.LastIndexByte(v.address, '/')+1:]),
	}}
	if r.URL.RawQuery != "" {
		shown.Preview.Onward += "?" + r.URL.RawQuery
	}
	if r.Method != http.MethodPost {
		return shown.render().write(w, http.StatusOK)
	}
	err := readForm(w, r)
	if err == nil {
		err = v.Limits.Reports.Take(v.source(), 1)
	}
	if err == nil {
		err = v.Reports.Add(r.Context(), v.target.LinkID, location, r.PostFormValue("reason"), r.PostFormValue("comment"))
	}
	switch f := fault.As(err); {
	case err == nil:
		return reportedPage.write(w, http.StatusOK)
	case f != nil && f.Correctable():
		shown.Problem, shown.Preview.Comment = f.Message, r.PostForm.Get("comment")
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
