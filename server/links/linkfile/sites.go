package linkfile

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
)

// vercel is the redirects of vercel.json or of Next.js, or a table of them.
var vercel = product{
	name:       "Vercel",
	signatures: []string{"source destination permanent", "source destination has", "source destination missing"},
	fields: []productField{
		{"source", FieldCode}, {"destination", FieldURL}, {"statuscode", FieldRedirectStatus},
		{"title", FieldTitle}, {"notes", FieldNotes}, {"note", FieldNotes}, {"comment", FieldNotes},
	},
	adjust: func(r productRow) {
		if r.has("permanent") && !r.isTrue("permanent") {
			r.RedirectStatus = cmp.Or(r.RedirectStatus, http.StatusTemporaryRedirect)
		}
		r.RedirectStatus = cmp.Or(r.RedirectStatus, http.StatusPermanentRedirect)
		r.ForwardQuery = !r.has("preservequeryparams") || r.isTrue("preservequeryparams")
		adjustTable(r)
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
		adjustTable(r)
		// Beside another column of codes, a source is that of a campaign.
		if r.holdsCodes("source") {
			checkRoute(r, r.first("statuscode", "type"))
		}
	},
}

// anyTable is a file that is no product's.
var anyTable = product{signatures: []string{""}, adjust: adjustTable}

// adjustTable reads the flags that tables of redirects have, and rejects a row that no link can stand for.
func adjustTable(r productRow) {
	if r.isTrue("permanent") || r.isTrue("ispermanent") {
		r.RedirectStatus = cmp.Or(r.RedirectStatus, http.StatusMovedPermanently)
	}
	if r.isTrue("ignorecase") || r.has("casesensitive") && !r.isTrue("casesensitive") {
		r.matchAnyCase()
	}
	switch condition := r.first("condition", "conditions"); {
	case !r.c.needsOldAddress:
	case condition != "":
		r.reject(condition, isConditional)
	case len(r.Codes) == 0 && r.URL != "":
		r.c.row.Problem = cmp.Or(r.c.row.Problem, r.c.describeMissingOldAddress())
	}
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
		r.reject(condition, isConditional)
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
