package linkfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// maxCodes keeps the work on one row small.
const maxCodes = 1000

var errTooManyCodes = errors.New("has more than the limit of 1,000 codes")

// codeCells gathers what a row's columns say about its codes, which often is the same thing twice.
type codeCells struct {
	codes, shortURLs, extras []string
	details                  []Code
}

// roundedNumber is what a spreadsheet makes of a code such as 12e45 or a long number.
var roundedNumber = regexp.MustCompile(`^\d[.,]\d+E\+\d+$`)

func (c *codeCells) add(field Field, cell string, exact bool) error {
	cells := []string{cell}
	if field == FieldExtraCodes || !exact && field != FieldCodeDetails && isList(cell) {
		cells = parseList(cell)
	}
	switch field {
	case FieldCodeDetails:
		// They are counted first, because decoding makes an empty one thirty times as large.
		if gjson.Get(cell, "#").Int() > maxCodes {
			*c = codeCells{}
			return errTooManyCodes
		}
		err := json.Unmarshal([]byte(cell), &c.details)
		if err != nil || slices.ContainsFunc(c.details, func(code Code) bool { return code.Clicks < 0 }) {
			c.details = nil
			return errors.New("is not a list of codes as Linnet writes it")
		}
	case FieldCode:
		if !exact && strings.Contains(cell, "E+") && roundedNumber.MatchString(cell) {
			return errors.New("is a code that a spreadsheet has turned into a number. Format the column as text")
		}
		c.codes = append(c.codes, cells...)
	case FieldShortURL:
		c.shortURLs = append(c.shortURLs, cells...)
	default:
		c.extras = append(c.extras, cells...)
	}
	if len(c.codes)+len(c.shortURLs)+len(c.extras)+len(c.details) > maxCodes {
		*c = codeCells{}
		return errTooManyCodes
	}
	return nil
}

// isList reports whether a cell has several short URLs, as Bitly's custom links can.
func isList(cell string) bool {
	if strings.HasPrefix(cell, "[") {
		return true
	}
	lacksDomain := func(s string) bool { return parseShortURL(s).Domain == "" }
	return strings.ContainsAny(cell, "|,;") && !slices.ContainsFunc(parseList(cell), lacksDomain)
}

// applyTo sets the record's codes and domain. A column of codes goes before one of short URLs.
func (c *codeCells) applyTo(r *Record, exact bool) {
	if exact {
		c.applyExactlyTo(r)
		return
	}
	r.Domain = hostOf(r.Domain)
	if r.Domain == "default" { // Shlink's word for none.
		r.Domain = ""
	}
	for _, cell := range c.codes {
		// A code can look like a URL without a scheme. The short URL then ends in all of it.
		whole := unescapePath(cell)
		if slices.ContainsFunc(c.shortURLs, func(short string) bool { return parseShortURL(short).Text == whole }) {
			addCode(r, Code{Text: whole})
		} else {
			addCode(r, parseShortURL(cell))
		}
	}
	for _, cell := range c.shortURLs {
		short := parseShortURL(cell)
		// Below a sub-path, the short URL has more than the code.
		same := slices.IndexFunc(r.Codes, func(code Code) bool {
			return code.Domain == "" && (short.Text == code.Text || strings.HasSuffix(short.Text, "/"+code.Text))
		})
		if same >= 0 {
			r.Codes[same].Domain = cmp.Or(r.Domain, short.Domain)
		} else {
			addCode(r, short)
		}
	}
	for _, cell := range c.extras {
		addCode(r, parseShortURL(cell))
	}
	for _, code := range c.details {
		addCode(r, code)
	}
	for i := range r.Codes {
		r.Domain = cmp.Or(r.Domain, r.Codes[i].Domain)
		if r.Codes[i].Domain == r.Domain {
			r.Codes[i].Domain = ""
		}
	}
}

// applyExactlyTo takes Linnet's details as they are.
// A code that was changed in a spreadsheet becomes the primary one.
func (c *codeCells) applyExactlyTo(r *Record) {
	if len(c.details) > 0 {
		r.Codes = c.details
	}
	for _, text := range c.codes {
		code := Code{Text: text}
		if i := slices.IndexFunc(r.Codes, func(code Code) bool { return code.Text == text }); i >= 0 {
			code = r.Codes[i]
			r.Codes = slices.Delete(r.Codes, i, i+1)
		}
		r.Codes = slices.Insert(r.Codes, 0, code)
	}
	for _, cell := range slices.Concat(c.shortURLs, c.extras) {
		addCode(r, parseShortURL(cell))
	}
}

func addCode(r *Record, code Code) {
	known := slices.ContainsFunc(r.Codes, func(other Code) bool {
		return other.Text == code.Text && (other.Domain == code.Domain || other.Domain == "" || code.Domain == "")
	})
	if code.Text != "" && !known {
		r.Codes = append(r.Codes, code)
	}
}

var hostAndPath = regexp.MustCompile(
	`^(?:(?:[\pL\pN-]+\.)+(?:\pL{2,}|xn--[a-z\d-]+)|localhost|\d+\.\d+\.\d+\.\d+)(?::\d+)?/`)

// isGoLink reports whether s could be a short URL on "go", the usual host of a company's internal links.
func isGoLink(s string) bool { return strings.HasPrefix(s, "go/") }

// parseShortURL reads a short URL with or without its scheme, a path such as /sale/, or a bare code.
func parseShortURL(s string) Code {
	_, rest, hasScheme := strings.Cut(s, "://")
	switch {
	case hasScheme:
	case strings.HasPrefix(s, "/"):
		return Code{Text: unescapePath(strings.Trim(s, "/"))}
	case strings.Contains(s, "/") && hostAndPath.MatchString(s):
		rest = s
	default:
		return Code{Text: unescapePath(strings.TrimSuffix(s, "/"))}
	}
	if i := strings.IndexAny(rest, "?#"); i >= 0 {
		rest = rest[:i]
	}
	host, path, _ := strings.Cut(rest, "/")
	return Code{Text: strings.TrimSuffix(unescapePath(path), "/"), Domain: strings.ToLower(host)}
}

// unescapePath leaves a path as it is unless its escapes stand for text.
func unescapePath(path string) string {
	decoded, err := url.PathUnescape(path)
	if err != nil || !text.Storable(decoded) {
		return path
	}
	return decoded
}

func hostOf(domain string) string {
	if _, rest, found := strings.Cut(domain, "://"); found {
		domain = rest
	}
	domain, _, _ = strings.Cut(domain, "/")
	return strings.ToLower(domain)
}
