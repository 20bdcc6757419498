package linkfile

import (
	"fmt"
	"iter"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// redirect is one rule of a web server or a hosting service.
type redirect struct {
	line int
	// from is a path, or a URL with or without its scheme. The status is empty if the file does not give it.
	from, to, status      string
	forwardQuery, anyCase bool
	problem               string
	warnings              []string
	// fileWarning is shown once for the file, if a rule that has it can be imported.
	fileWarning string
}

const (
	sourceHeader      = "Source"
	destinationHeader = "Destination"
	statusHeader      = "Redirect status"
)

// The causes for which rules of several formats are rejected.
const (
	hasVariable   = "is put together from the request, and a link has a fixed destination"
	isRewrite     = "is served without a redirect, which a link cannot do"
	servesPage    = "serves another page without a redirect, which a link cannot do"
	isConditional = "makes the redirect depend on a condition, which cannot be imported. Add it by hand"
	isGone        = "says that the page is gone, so there is nothing to link to"
	hasCondition  = "redirects only under the condition %s. Add the link by hand, with a rule if it needs one"
)

// redirectSource returns a file of redirects as rows. name says what the file is, should it have none.
func redirectSource(product, syntax, name string, rules iter.Seq2[redirect, error]) *source {
	src := &source{
		product: product, syntax: syntax, verbatim: true,
		headers: []string{sourceHeader, destinationHeader, statusHeader, "Forward query"},
		mapping: []Field{FieldCode, FieldURL, FieldRedirectStatus, FieldForwardQuery},
	}
	src.entries = func(yield func(entry, error) bool) {
		found := false
		for r, err := range rules {
			if err != nil {
				yield(entry{}, err)
				return
			}
			found = true
			e := r.entry()
			if e.problem == "" && r.fileWarning != "" {
				src.warnOnce(r.fileWarning)
			}
			if !yield(e, nil) {
				return
			}
		}
		if !found {
			yield(entry{}, invalid("The file is %s with no redirects. Import the file that holds them.", name))
		}
	}
	return src
}

func (s *source) warnOnce(warning string) {
	if !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

// reject keeps the first cause that it is given.
func (r *redirect) reject(header, value, cause string) {
	if r.problem == "" {
		r.problem = fmt.Sprintf("The value %s of column %s %s.", quote(value), quote(header), cause)
	}
}

func (r *redirect) rejectSource(cause string)      { r.reject(sourceHeader, r.from, cause) }
func (r *redirect) rejectDestination(cause string) { r.reject(destinationHeader, r.to, cause) }

func (r *redirect) rejectCondition(condition string) {
	r.rejectSource(fmt.Sprintf(hasCondition, quote(condition)))
}

// entry checks what no link can do, whichever format the rule is in.
func (r *redirect) entry() entry {
	switch r.status {
	case "", "301", "302", "307", "308":
	case "303":
		r.status = "302"
		r.warnings = append(r.warnings, "A link cannot answer with the status 303, so it answers with 302.")
	case "200":
		r.reject(statusHeader, r.status, servesPage)
	case "404", "410":
		r.reject(statusHeader, r.status, isGone)
	default:
		r.reject(statusHeader, r.status, "is not the status of a redirect: 301, 302, 303, 307 or 308")
	}
	switch {
	case strings.ContainsAny(r.from, "?#"):
		r.rejectSource("has a query or a fragment, and a link is found by its path alone")
	case strings.HasPrefix(r.from, "/") && strings.Contains(r.from, "//"):
		r.rejectSource("has two slashes in a row, which a code cannot have")
	case parseShortURL(r.from).Text == "":
		r.rejectSource("is the root of a site, and a link needs a code. An admin can set where a domain's root leads")
	}
	decoded, err := url.PathUnescape(r.from)
	if err == nil && r.problem == "" && strings.HasPrefix(r.from, "/") {
		r.from = decoded
	}
	e := entry{line: r.line, cells: []string{r.from, r.to, r.status, strconv.FormatBool(r.forwardQuery)}}
	e.problem, e.anyCase = r.problem, r.anyCase
	if r.problem == "" {
		e.warnings = r.warnings
	}
	return e
}

// brokenLine is a line that cannot be split into a source and a destination.
func brokenLine(line int, text, cause string) redirect {
	return redirect{line: line, from: text, problem: fmt.Sprintf("The line %s %s.", quote(text), cause)}
}

var (
	// onePath is a regular expression that matches one path, with or without its first and last slash.
	// People often leave the dot of page.html unescaped.
	onePath = regexp.MustCompile(
		`^(\(\?i\))?\^(?:\\?/\??)?((?:[^\\^$*+?.()\[\]{}|]|\\[^\pL\pN]|\.\pL)*?)(?:\\?/\?|\(/\)\?|\(/\?\))?\$$`)
	escapedCharacter = regexp.MustCompile(`\\(.)`)
)

// matchPattern takes the source from a regular expression, and rejects one that matches several paths.
func (r *redirect) matchPattern(pattern string) {
	m := onePath.FindStringSubmatch(pattern)
	if m == nil {
		r.from = pattern
		r.rejectSource(sourceIsPattern)
		return
	}
	r.from = "/" + escapedCharacter.ReplaceAllString(m[2], "$1")
	r.anyCase = r.anyCase || m[1] != ""
}

// redirectsByLine calls read with each trimmed line that is neither blank nor a comment, and yields the rules it finds.
func redirectsByLine(text textFile, read func(line int, text string) (redirect, bool)) iter.Seq2[redirect, error] {
	return func(yield func(redirect, error) bool) {
		for e, err := range lines(text.open()) {
			r, found := redirect{line: e.line, problem: e.problem}, true
			if err == nil && e.problem == "" {
				line := trim(e.cells[0])
				if line == "" || line[0] == '#' {
					continue
				}
				r, found = read(e.line, line)
			}
			if found && !yield(r, err) {
				return
			}
		}
	}
}
