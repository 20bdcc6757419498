package linkfile

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// wordPressCSV is the CSV that the plugin Redirection writes, or reads. Its "code" is the HTTP status.
var wordPressCSV = product{
	name:       "WordPress",
	signatures: []string{"source target regex", "sourceurl targeturl regex"},
	positions:  wordPressPositions,
	fields: []productField{
		{"source", FieldCode}, {"sourceurl", FieldCode}, {"target", FieldURL}, {"targeturl", FieldURL},
		{"code", FieldRedirectStatus}, {"httpcode", FieldRedirectStatus}, {"statuscode", FieldRedirectStatus},
		{"hits", FieldClicks}, {"title", FieldTitle}, {"status", FieldStatus},
	},
	adjust: func(r productRow) {
		target := r.first("target", "targeturl")
		if oneOf(r.cell(target), "/unknown", "*") {
			r.reject(target, "stands for a redirect with conditions, which the file does not hold. Add it by hand")
		}
		adjustWordPress(r, r.first("source", "sourceurl"), r.first("code", "httpcode", "statuscode"), "type", "match")
	},
}

// wordPressJSON is the plugin's JSON, or its table. Its "url" is the old address.
var wordPressJSON = product{
	name:       "WordPress",
	signatures: []string{"url actiontype matchtype", "url actioncode actiondataurl"},
	fields: []productField{
		{"url", FieldCode}, {"actiondataurl", FieldURL}, {"actiondata", FieldURL}, {"actioncode", FieldRedirectStatus},
		{"hits", FieldClicks}, {"lastcount", FieldClicks}, {"title", FieldTitle}, {"enabled", FieldStatus},
		{"status", FieldStatus},
	},
	adjust: func(r productRow) {
		flags := gjson.Parse(r.cell("matchdatasource"))
		if flags.Get("flag_case").Bool() {
			r.matchAnyCase()
		}
		r.ForwardQuery = r.ForwardQuery || flags.Get("flag_query").Str == "pass"
		r.Disabled = r.Disabled || r.c.origin.disabledGroups[r.cell("groupid")]
		adjustWordPress(r, r.first("url"), r.first("actioncode"), "actiontype", "matchtype")
		if flags.Get("flag_regex").Bool() {
			r.rejectPattern("url")
		}
	},
}

// adjustWordPress takes the headers of the old address, the HTTP status, the kind of action and the kind of match.
func adjustWordPress(r productRow, source, status, action, match string) {
	r.RedirectStatus = cmp.Or(r.RedirectStatus, http.StatusMovedPermanently)
	switch {
	case source != "" && r.isTrue("regex"):
		r.rejectPattern(source)
	case oneOf(r.cell(action), "error", "pass", "random", "nothing"):
		r.reject(action, "is an action other than a redirect to an address, which cannot be imported")
	case r.has(match) && r.cell(match) != "url":
		r.reject(match, isConditional)
	default:
		checkSiteRedirect(r, source, status)
	}
}

var httpStatus = regexp.MustCompile(`^[345]\d\d$`)

// wordPressPositions knows a file without headers by its third and fourth columns: 0 or 1, and an HTTP status.
func wordPressPositions(rows []entry) []string {
	fits, paths := false, false
	for _, e := range rows {
		cells := append(slices.Clone(e.cells), "", "", "", "")
		if !oneOf(cells[2], "", "0", "1") || cells[3] != "" && !httpStatus.MatchString(cells[3]) {
			return nil
		}
		fits = fits || cells[2] != "" && cells[3] != ""
		paths = paths || isAddress(cells[1]) && (isAddress(cells[0]) || strings.HasPrefix(cells[0], "^"))
	}
	if !fits || !paths {
		return nil
	}
	return []string{"source", "target", "regex", "code", "type", "hits", "title", "status"}
}

// disabledGroups returns the ids of the groups whose redirects the plugin does not serve.
func disabledGroups(groups gjson.Result) map[string]bool {
	ids := map[string]bool{}
	groups.ForEach(func(_, group gjson.Result) bool {
		if group.Get("enabled").Type == gjson.False || group.Get("status").Str == "disabled" {
			ids[group.Get("id").String()] = true
		}
		return true
	})
	return ids
}
