package linkfile

import (
	"regexp"
	"slices"
	"strings"
)

// netlifyFormat is the _redirects file of Netlify, which Cloudflare Pages and GitLab Pages have adopted.
// A line is: source [query parameters] destination [status[!]] [conditions].
type netlifyFormat struct{}

var (
	netlifyRule = regexp.MustCompile(
		`^(/|https?://)[^\s,;|]*\s+(\S+=\S*\s+)*(/|https?://|mailto:)\S*(\s+\d{3}!?)?(\s+\S+=\S*)*(\s+#.*)?$`)
	netlifyStatus  = regexp.MustCompile(`^\d{3}!?$`)
	netlifyPattern = regexp.MustCompile(`\*|/:\pL`)
	// netlifyOnly is what no table has: a forced status, or a placeholder in the destination.
	netlifyOnly = regexp.MustCompile(`\s\d{3}!|:splat`)
)

func (netlifyFormat) recognises(in *input) bool {
	first := configLines(in.head)
	if !first.most(netlifyRule.MatchString) {
		return false
	}
	// Single tabs make a table, and of two URLs with nothing after them either could be the short one.
	rules := slices.DeleteFunc(first, func(line string) bool { return !netlifyRule.MatchString(line) })
	isTabular := func(line string) bool { return !strings.Contains(line, " ") && !strings.Contains(line, "\t\t") }
	hasDirection := func(line string) bool { return line[0] == '/' || len(strings.Fields(line)) > 2 }
	return rules.some(netlifyOnly.MatchString) || !rules.most(isTabular) && rules.some(hasDirection)
}

func (netlifyFormat) open(in *input) (*source, error) {
	rules := redirectsByLine(in.text, func(line int, text string) (redirect, bool) {
		return parseNetlify(line, text), true
	})
	return redirectSource("Netlify", "_redirects", "a _redirects file", rules), nil
}

func parseNetlify(line int, text string) redirect {
	words := withoutComment(strings.Fields(text))
	isDestination := func(word string) bool { return word[0] == '/' || isURL(word) || netlifyStatus.MatchString(word) }
	at := 1 + slices.IndexFunc(words[1:], isDestination)
	if at == 0 {
		return brokenLine(line, text, "is not a source followed by a destination that starts with / or https://")
	}
	r := redirect{line: line, from: words[0]}
	query, rest := words[1:at], words[at:]
	if !netlifyStatus.MatchString(rest[0]) {
		r.to, rest = rest[0], rest[1:]
	}
	if len(rest) > 0 && !strings.Contains(rest[0], "=") {
		r.status, rest = strings.TrimSuffix(rest[0], "!"), rest[1:]
	}
	if r.status == "" {
		r.status = "301"
		r.fileWarning = "Rules without a status were read as 301, as Netlify does. " +
			"If the file is from Cloudflare Pages, add 302 to them."
	}
	r.forwardQuery = r.status == "301" || r.status == "302"
	conditions := slices.Concat(query, rest)
	switch {
	case netlifyPattern.MatchString(r.from):
		r.rejectSource(sourceIsPattern)
	case slices.ContainsFunc(conditions, func(word string) bool { return !strings.Contains(word, "=") }):
		return brokenLine(line, text, "has more than a source, a destination and a status. Write a space as %20")
	case len(conditions) > 0:
		r.rejectCondition(strings.Join(conditions, " "))
	}
	return r
}

// withoutComment drops a comment that follows the first word.
func withoutComment(words []string) []string {
	i := slices.IndexFunc(words[1:], func(word string) bool { return strings.HasPrefix(word, "#") })
	if i < 0 {
		return words
	}
	return words[:1+i]
}
