package linkfile

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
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

// sitePairs is any other site's list of old and new addresses, such as the redirects of firebase.json.
var sitePairs = product{
	signatures: []string{"source destination", "from to"},
	jsonOnly:   true,
	adjust: func(r productRow) {
		if r.RedirectStatus == 0 && httpStatus.MatchString(r.cell("type")) {
			r.RedirectStatus, _ = r.c.readRedirectStatus(r.c.origin.columns["type"], r.cell("type")) // It is a number.
		}
		if r.isTrue("permanent") {
			r.RedirectStatus = cmp.Or(r.RedirectStatus, http.StatusMovedPermanently)
		}
		// Beside another column of codes, a source is that of a campaign.
		if r.holdsCodes("source") {
			checkRoute(r, r.first("statuscode", "type"))
		}
	},
}

// routePattern finds a wildcard, a group or a named part, as in /blog/:slug.
var routePattern = regexp.MustCompile(`[*({]|:[A-Za-z_]`)

func checkRoute(r productRow, status string) {
	condition := r.first("has", "missing")
	switch {
	case r.has("regex") && !r.has("source"):
		r.rejectPattern("regex")
	case routePattern.MatchString(r.cell("source")):
		r.rejectPattern("source")
	case condition != "":
		r.reject(condition, "makes the redirect depend on a condition, which cannot be imported. Add it by hand")
	default:
		checkSiteRedirect(r, r.first("source"), status)
	}
}

// checkSiteRedirect rejects a row without an old address, or with a status that a link cannot have.
// source and status are headers, or "" if the row has no such value.
func checkSiteRedirect(r productRow, source, status string) {
	switch {
	case source == "":
		r.c.row.Problem = r.c.describeMissingOldAddress()
	case status == "":
	case r.RedirectStatus != 0 && !oneOf(strconv.Itoa(r.RedirectStatus), "301", "302", "307", "308"):
		r.reject(status, "is not the status of a redirect, so the row cannot be imported")
	}
}
