package linkfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// apacheFormat is an .htaccess file, or another part of Apache's configuration.
type apacheFormat struct{}

var (
	apacheDirective = regexp.MustCompile(`^(?i)(` +
		`Redirect(Match|Permanent|Temp)?\s+((\d{3}|permanent|temp|seeother|gone)\s+)?["']?[/^(]|` +
		`Redirect\s+30\d\s+\S+\s+(/|https?://)|` +
		`Rewrite(Engine\s+(on|off)$|Base\s+/|Cond\s+"?%|Rule\s+\S+\s+\S)|Options\s+[+-]\w|ErrorDocument\s+\d{3}\s|` +
		`<(IfModule|VirtualHost|Directory|Files|FilesMatch|Location)\s[^=]*>$)`)
	apacheWord     = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|(?:\\ |\S)+`)
	apacheVariable = regexp.MustCompile(`\$\d|[$%]\{`)
	apacheHostTest = regexp.MustCompile(`^(?i)%\{(HTTP_HOST|SERVER_NAME)\} [^!]`)
	apacheStatus   = regexp.MustCompile(`^(?i)(\d{3}|permanent|temp|seeother|gone)$`)
	apacheStatuses = map[string]string{"permanent": "301", "temp": "302", "seeother": "303", "gone": "410"}
	// apacheConditionGroup finds a reference such as %1, to what a group in a RewriteCond matched.
	apacheConditionGroup = regexp.MustCompile(`(^|[^\\])%\d`)
)

func (apacheFormat) recognises(in *input) bool {
	return configLines(in.head).some(apacheDirective.MatchString)
}

func (apacheFormat) open(in *input) (*source, error) {
	rules := func(yield func(redirect, error) bool) {
		var a apacheReader
		for r, err := range redirectsByLine(in.text, a.read) {
			if !yield(r, err) {
				return
			}
		}
		if a.start > 0 {
			yield(brokenLine(a.start, a.continued.String(), `ends in \, but no line follows`), nil)
		}
	}
	return redirectSource("Apache", "configuration", "an Apache configuration", rules), nil
}

// apacheReader keeps what earlier lines say about the next rule.
type apacheReader struct {
	// continued is the text of lines that end in a backslash, and start the first of them.
	continued strings.Builder
	start     int
	// location is the path of the open Location section, and base the last RewriteBase.
	location, base string
	// section is the outermost of the open sections that make a rule conditional, and depth their number.
	section string
	depth   int
	// condition and host come from the RewriteCond lines above a RewriteRule.
	condition, host string
}

func (a *apacheReader) read(line int, text string) (redirect, bool) {
	text, continues := strings.CutSuffix(text, `\`)
	if continues || a.start > 0 {
		a.start = cmp.Or(a.start, line)
		if a.continued.Len() <= maxRowBytes {
			a.continued.WriteString(text + " ")
		}
		if continues {
			return redirect{}, false
		}
		line, text = a.start, trim(a.continued.String())
		a.start = 0
		a.continued.Reset()
	}
	if len(text) > maxRowBytes {
		return redirect{line: line, problem: rowTooLong}, true
	}
	words := apacheWords(text)
	if len(words) == 0 {
		return redirect{}, false
	}
	r, found := redirect{line: line}, false
	switch name, args := strings.ToLower(words[0]), words[1:]; name {
	case "redirect", "redirectmatch", "redirectpermanent", "redirecttemp":
		r, found = a.redirect(line, text, name, args), true
	case "rewriterule":
		r, found = a.rewriteRule(line, text, args)
		a.condition, a.host = "", ""
	default:
		if strings.HasPrefix(name, "redirect") || strings.HasPrefix(name, "/") {
			return brokenLine(line, text, "is not a directive such as Redirect 301 /old https://example.com/new"), true
		}
		a.note(name, strings.Join(args, " "), text)
	}
	if found && a.depth > 0 {
		r.rejectCondition(a.section)
	}
	return r, found
}

func apacheWords(text string) []string {
	if strings.HasPrefix(text, "<") {
		text = strings.TrimSuffix(text, ">")
	}
	words := apacheWord.FindAllString(text, -1)
	if len(words) == 0 {
		return nil
	}
	words = withoutComment(words)
	for i, word := range words {
		if len(word) > 1 && strings.ContainsAny(word[:1], `"'`) && word[0] == word[len(word)-1] {
			words[i] = word[1 : len(word)-1]
		}
	}
	return words
}

// note remembers a directive that bears on later rules.
func (a *apacheReader) note(name, args, text string) {
	switch name {
	case "<if", "<elseif", "<else", "<files", "<filesmatch", "<locationmatch":
		if a.depth == 0 {
			a.section = text
		}
		a.depth++
	case "</if", "</elseif", "</else", "</files", "</filesmatch", "</locationmatch":
		a.depth = max(0, a.depth-1)
	case "<location":
		a.location = args
	case "</location":
		a.location = ""
	case "rewritebase":
		a.base = strings.TrimSuffix(args, "/")
	case "</directory", "</virtualhost":
		a.base = ""
	case "rewritecond":
		if apacheHostTest.MatchString(args) {
			a.host = args
		} else {
			a.condition = args
		}
	}
}

// redirect reads the directives of mod_alias.
func (a *apacheReader) redirect(line int, text, name string, args []string) redirect {
	r := redirect{line: line, status: "302"}
	if name == "redirectpermanent" {
		r.status = "301"
	}
	if len(args) > 0 && apacheStatus.MatchString(args[0]) {
		r.status, args = cmp.Or(apacheStatuses[strings.ToLower(args[0])], args[0]), args[1:]
	}
	switch {
	case len(args) == 2:
		r.from, r.to = args[0], args[1]
	case len(args) == 1 && r.status[0] != '3':
		r.from = args[0]
	case len(args) == 1 && a.location != "":
		r.from, r.to = a.location, args[0]
	default:
		return brokenLine(line, text, "is not a status, a path and a destination. A value with a space needs quotes")
	}
	r.forwardQuery = !strings.Contains(r.to, "?")
	if name == "redirectmatch" {
		r.matchPattern(r.from)
	} else {
		r.fileWarning = "Apache's Redirect also applies to the paths below its own, such as /menu/lunch for /menu. " +
			"A link answers only at its own address."
		if strings.ContainsAny(r.from, "^*$") {
			r.rejectSource(sourceIsPattern)
		}
	}
	if apacheVariable.MatchString(r.to) {
		r.rejectDestination(hasVariable)
	}
	return r
}

// rewriteRule finds no redirect in a rule that leaves the address as it is.
func (a *apacheReader) rewriteRule(line int, text string, args []string) (redirect, bool) {
	if len(args) < 2 || len(args) > 2 && !strings.HasPrefix(args[2], "[") {
		return brokenLine(line, text, "is not a pattern, a destination and flags in brackets"), true
	}
	flags := map[string]string{}
	for flag := range strings.SplitSeq(strings.ToLower(strings.Trim(strings.Join(args[2:], ""), "[]")), ",") {
		name, value, _ := strings.Cut(flag, "=")
		flags[name] = value
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { _, found := flags[name]; return found })
	}
	status := cmp.Or(flags["r"], flags["redirect"], "302")
	r := redirect{line: line, status: cmp.Or(apacheStatuses[status], status), anyCase: has("nc", "nocase")}
	if has("g", "gone") {
		r.status = "410"
	} else if args[1] == "-" {
		return redirect{}, false
	}
	r.matchPattern(args[0])
	if r.problem == "" {
		r.from = a.base + r.from
	}
	r.to = strings.TrimSuffix(escapedCharacter.ReplaceAllString(args[1], "$1"), "?")
	r.forwardQuery = !has("qsd", "qsdiscard") && (has("qsa", "qsappend") || !strings.Contains(args[1], "?"))
	absolute := strings.Contains(r.to, "://") || strings.HasPrefix(r.to, "mailto:")
	if !absolute && !strings.HasPrefix(r.to, "/") {
		r.to = a.base + "/" + r.to
	}
	switch {
	case a.condition != "":
		r.rejectCondition(a.condition)
	case has("p", "proxy"), !absolute && !has("r", "redirect", "g", "gone"):
		r.rejectDestination(isRewrite)
	case apacheVariable.MatchString(r.to), a.host != "" && apacheConditionGroup.MatchString(args[1]):
		r.rejectDestination(hasVariable)
	case a.host != "":
		r.warnings = []string{"The rule had the condition " + quote(a.host) + ", which the link does not have."}
	}
	return r, true
}
