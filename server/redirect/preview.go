package redirect

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/linnetlinks/linnet/server/blocklist"
	"github.com/linnetlinks/linnet/server/fault"
	"github.com/linnetlinks/linnet/server/lookup"
)

const maxFormBytes = 16 << 10

// preview is what /{code}+ shows besides its title.
type preview struct {
	// Host and URL stay in punycode and escapes, in which no letter can pose as another.
	Host, URL string
	// Onward leads through the short link, so that going on is counted.
	Onward string
	// Comment is kept for a report that has to be sent again.
	Comment string
}

// preview shows where a link goes without counting, and takes reports.
func (h *Handler) preview(w http.ResponseWriter, r *http.Request, target *lookup.Target, address string) int {
	v := view{Title: "Where this link goes", Preview: &preview{
		Host: blocklist.HostOf(target.Location[0]), URL: target.Location[0], Onward: "./" + url.PathEscape(address[strings.LastIndexByte(address, '/')+1:]),
	}}
	if r.Method != http.MethodPost {
		return v.render().write(w, http.StatusOK)
	}
	err := readForm(w, r)
	if err == nil {
		err = h.Limits.Reports.Take(h.source(r), 1)
	}
	if err == nil {
		err = h.Admin.Report(r.Context(), target.LinkID, r.PostFormValue("reason"), r.PostFormValue("comment"))
	}
	switch f := fault.As(err); {
	case err == nil:
		return reportedPage.write(w, http.StatusOK)
	case f != nil && f.Correctable():
		v.Problem, v.Preview.Comment = f.Message, r.PostForm.Get("comment")
		return v.render().write(w, http.StatusBadRequest)
	default:
		return h.fail(w, r, err)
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
