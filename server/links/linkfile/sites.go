package linkfile

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

// vercel is the redirects of vercel.json, which Next.js has too.
var vercel = product{
	name:       "Vercel",
	signatures: []string{"source destination permanent", "source destination has", "source destination missing"},
	jsonOnly:   true,
	fields:     []productField{{"source", FieldCode}, {"destination", FieldURL}, {"statuscode", FieldRedirectStatus}},
	adjust: func(r productRow) {
		if r.has("permanent") && !r.isTrue("permanent") {
			r.RedirectStatus = cmp.Or(r.RedirectStatus, http.StatusTemporaryRedirect)
		}
		r.RedirectStatus = cmp.Or(r.RedirectStatus, http.StatusPermanentRedirect)
		r.ForwardQuery = true
		checkRoute(r, r.first("statuscode"))
	},
}

// firebase is the redirects of firebase.json. Any other list of sources and destinations has the same patterns.
var firebase = product{
	signatures: []string{"source destination"},
	jsonOnly:   true,
	adjust: func(r productRow) {
		if httpStatus.MatchString(r.cell("type")) {
			status, _ := parseCount(r.cell("type"))
			r.RedirectStatus = cmp.Or(r.RedirectStatus, int(status))
		}
		checkRoute(r, r.first("statuscode", "type"))
	},
}

// routePattern finds a wildcard, a group or a named part, as in /blog/:slug.
var routePattern = regexp.MustCompile(`[*({]|:[A-Za-z_]`)

func checkRoute(r productRow, status string) {
	condition := r.first("has", "missing")
	switch {
	case r.has("regex") && !r.has("source"):
		r.reject("regex", sourceIsPattern)
	case routePattern.MatchString(r.cell("source")):
		r.reject("source", sourceIsPattern)
	case condition != "":
		r.reject(condition, "makes the redirect depend on a condition, which cannot be imported. Add it by hand")
	default:
		checkSiteRedirect(r, r.first("source"), status)
	}
}

// checkSiteRedirect rejects what a site can do with an old address, and a link cannot.
// source and status are headers, or "" if the row has no such value.
func checkSiteRedirect(r productRow, source, status string) {
	switch {
	case source == "":
		r.c.row.Problem = "The row has no old address."
	case strings.Contains(r.cell(source), "?"):
		r.reject(source, "has a query, which a code cannot have")
	case parseShortURL(r.cell(source)).Text == "":
		r.rejectRoot(source)
	case status == "":
	case r.RedirectStatus == http.StatusSeeOther:
		r.RedirectStatus = http.StatusFound
		r.warn(status, "is a status that Linnet does not send. The link answers with 302")
	case r.RedirectStatus != 0 && !oneOf(strconv.Itoa(r.RedirectStatus), "301", "302", "307", "308"):
		r.reject(status, "is not the status of a redirect, so the row cannot be imported")
	}
}
