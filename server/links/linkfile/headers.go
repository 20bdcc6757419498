package linkfile

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// headerNames has each field's headers as normalised, the most telling first.
var headerNames = map[Field]string{
	FieldURL: "longurl longlink destinationurl destination destinationlink originalurl originallink targeturl target fullurl " +
		"redirecturl redirectto redirectsto desturl dest zielurl ziel url link to redirect website webaddress href urls links",
	FieldCode: "shortcode code keyword slug slashtag alias customalias customslug customcode backhalf custombackhalf " +
		"customlink customlinks custombitlink custombitlinks customurl kurzel key shortid short path",
	FieldShortURL:   "shorturl shortlink shortenedurl shortenedlink bitlink tinyurl kurzlink kurzurl",
	FieldExtraCodes: "extracodes othercodes aliases",
	FieldDomain:     "domain shortdomain domainfullname",
	FieldTitle:      "title linktitle pagetitle titel titre titulo name description notes note comment",
	FieldTags:       "tags tag labels label categories category",
	FieldClicks: "visitssummarynonbots clicks totalclicks clickcount visits visitcount visitscount visitssummarytotal " +
		"totalvisits hits engagements totalengagements userclicks views klicks clics",
	FieldBotClicks: "botclicks visitssummarybots bots",
	FieldCreatedAt: "createdat created datecreated createddate creationdate createdon creationtime createdtime " +
		"dateadded added erstellt erstelltam timestamp date datum fecha",
	FieldUpdatedAt:     "updatedat updated dateupdated modifiedat modified lastmodified lastupdated",
	FieldLastClickedAt: "lastclickedat lastclicked lastclick lastclickat lastclickdate lastvisit",
	FieldStartsAt:      "startsat starts startdate starttime validsince metavalidsince validfrom activefrom",
	FieldExpiresAt: "expiresat expires expireson expireat expirein expiry expirytime expirydate expiration expirationdate " +
		"expirationtime validuntil metavaliduntil enddate",
	FieldStatus:         "status state enabled active isactive",
	FieldDisabled:       "disabled banned",
	FieldRedirectStatus: "redirectstatus redirecttype statuscode httpstatus",
	FieldMaxClicks:      "maxclicks maxvisits metamaxvisits clicklimit clickslimit",
	FieldFallbackURL:    "fallbackurl fallback expiredurl",
	FieldForwardQuery:   "forwardquery",
	FieldHasPassword:    "haspassword password passwordprotected",
}

// ownNames mean something only in Linnet's files.
var ownNames = map[string]Field{
	"trashedat": FieldTrashedAt, "resetat": FieldResetAt, "usedclicks": FieldUsedClicks,
	"rules": FieldRules, "codedetails": FieldCodeDetails, "codes": FieldCodeDetails,
}

// shortSides are the other half of a pair such as source and target. Beside a
// column of codes they mean something else, like the source of a campaign.
var shortSides = []string{"address", "source", "from"}

type meaning struct {
	field Field
	rank  int
}

var meanings = func() map[string]meaning {
	all := map[string]meaning{}
	for field, names := range headerNames {
		for rank, name := range strings.Fields(names) {
			all[name] = meaning{field, rank}
		}
	}
	return all
}()

// normalise keeps a header's letters and digits, without case, accents or a remark in brackets.
func normalise(header string) string {
	if len(header) > 200 {
		return ""
	}
	if i := strings.IndexAny(header, "(["); i > 0 {
		header = header[:i]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(header))
}

func countKnown(headers []string) int {
	var known []string
	for _, header := range headers {
		name := normalise(header)
		if (meanings[name].field != "" || slices.Contains(shortSides, name)) && !slices.Contains(known, name) {
			known = append(known, name)
		}
	}
	return len(known)
}

// recognise maps columns by their headers. Where several could be one field, the most telling one is.
func recognise(columns []Column, own bool) []Field {
	names := make([]string, len(columns))
	best := map[Field]int{}
	for i, column := range columns {
		names[i] = normalise(column.Header)
		m := meanings[names[i]]
		if field := ownNames[names[i]]; own && field != "" {
			m = meaning{field: field}
		}
		rival, taken := best[m.field]
		if m.field != "" && (!taken || outranks(column, m, columns[rival], meanings[names[rival]])) {
			best[m.field] = i
		}
	}
	mapping := make([]Field, len(columns))
	for field, i := range best {
		mapping[i] = field
	}
	free := func(candidates ...string) int {
		for i, name := range names {
			if mapping[i] == "" && slices.Contains(candidates, name) {
				return i
			}
		}
		return -1
	}
	has := func(field Field) bool { return slices.Contains(mapping, field) }

	if i := free("address"); i >= 0 && !has(FieldURL) && isURL(columns[i].Sample) {
		mapping[i] = FieldURL
	}
	// Beside a clearer name for the destination, "link" is the short one.
	if i := free("link", "url"); i >= 0 && !has(FieldShortURL) && names[i] != names[best[FieldURL]] {
		mapping[i] = FieldShortURL
	}
	if i := free("address"); i >= 0 && !has(FieldCode) && has(FieldShortURL) {
		mapping[i] = FieldCode
	}
	if i := free(shortSides...); i >= 0 && !has(FieldCode) && !has(FieldShortURL) && has(FieldURL) && !slices.Contains([]string{"url", "link"}, names[best[FieldURL]]) {
		mapping[i] = FieldCode
	}
	// A custom code is a second one, and not another name for the first.
	if i := free("customalias", "customslug", "customcode", "custombackhalf", "customlink", "customurl", "alias"); i >= 0 {
		mapping[i] = FieldCode
	}
	// Our short URLs only repeat the code, below an address that may since have changed.
	if i := slices.Index(mapping, FieldShortURL); i >= 0 && own {
		mapping[i] = ""
	}
	return mapping
}

// outranks prefers the better name, except that an empty column gives way as a title.
func outranks(a Column, aMeans meaning, b Column, bMeans meaning) bool {
	if aMeans.field == FieldTitle && (a.Sample == "") != (b.Sample == "") {
		return a.Sample != ""
	}
	return aMeans.rank < bMeans.rank
}

const linnet = "Linnet"

// products are told apart by headers that they all have.
var products = []struct{ name, headers string }{
	{linnet, "linnet"},
	{linnet, "codedetails"},
	{"Bitly", "engagements"},
	{"Bitly", "bitlink"},
	{"Rebrandly", "slashtag"},
	{"YOURLS", "keyword url timestamp"},
	{"YOURLS", "source target hits"},
	{"Shlink", "shortcode longurl"},
	{"Kutt", "address target"},
	{"Chhoto", "shortlink longlink"},
	{"Dub", "shortlink destinationurl"},
	{"Dub", "link url clicks createdat"},
	{"Sink", "slug url createdat updatedat"},
}

func productOf(headers []string) string {
	names := map[string]bool{}
	for _, header := range headers {
		names[normalise(header)] = true
	}
	for _, product := range products {
		if !slices.ContainsFunc(strings.Fields(product.headers), func(name string) bool { return !names[name] }) {
			return product.name
		}
	}
	return ""
}
