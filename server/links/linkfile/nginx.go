package linkfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// nginxFormat is the entries of a map, or a configuration with maps, return and rewrite.
type nginxFormat struct{}

const (
	maxNginxDepth     = 100
	maxNginxVariables = 1000
)

var (
	nginxDirective = regexp.MustCompile(`^(map\s+\S+\s+\$\w+\s*(\{|$)|(server|http)\s*\{|location\s+[=~^/].*\{|` +
		`if\s*\(\s*\$(request_)?uri\s|(rewrite\s+\S+\s+\S|return\s+30\d\s|server_name\s).*;)`)
	nginxEntry = regexp.MustCompile(
		`^(default|["']?~\S+|[^\s,;|]*/[^\s,;|]*|"/[^"]*")\s+[^\s,;|][^\s;]*\s*;\s*(#.*)?$`)
	nginxRedirect = regexp.MustCompile(`\s(return\s+30\d|rewrite\s+\S+)\s+\S`)
	nginxVariable = regexp.MustCompile(`\$\{?(\w+)\}?`)
	nginxQuery    = regexp.MustCompile(`(\$is_args|[?&])\$(args|query_string)$`)
	nginxOwnHost  = regexp.MustCompile(`^https?://\$(host|http_host|server_name)/`)
	// nginxAnyPath is a pattern of rewrite that leaves the choice to the block around it.
	nginxAnyPath = regexp.MustCompile(`^\^?/?(\.[*+]?|\(\.[*+]\))?\$?$`)
	nginxURITest = regexp.MustCompile(`^if ?\( ?\$(?:request_)?uri (=|~\*?) (\S+?) ?\)$`)
)

func (nginxFormat) recognises(in *input) bool {
	first := configLines(in.head)
	return first.some(nginxDirective.MatchString) || first.most(nginxEntry.MatchString)
}

func (nginxFormat) open(in *input) (*source, error) {
	uses, err := findNginxUses(in.text)
	if err != nil {
		return nil, err
	}
	rules := func(yield func(redirect, error) bool) {
		n := nginxReader{uses: uses}
		for s, err := range nginxStatements(in.text) {
			if len(n.blocks) > maxNginxDepth {
				err = invalid("The nginx configuration has more than the limit of 100 blocks within each other.")
			}
			if err != nil {
				yield(redirect{}, err)
				return
			}
			r, found := n.read(s)
			if found && !yield(r, nil) {
				return
			}
		}
	}
	return redirectSource("nginx", "configuration", "an nginx configuration", rules), nil
}

// nginxUse is what a configuration does with a variable.
type nginxUse struct {
	// action is the first redirect to the variable. Without one, the variable names a page that is served.
	action *redirect
	// mapped says that a map of this file sets the variable.
	mapped bool
	served bool
}

// findNginxUses reads ahead, because a map says nothing of the status or of what its values are for.
func findNginxUses(text textFile) (map[string]nginxUse, error) {
	uses := map[string]nginxUse{}
	for s, err := range nginxStatements(text) {
		if err != nil {
			return nil, err
		}
		if len(s.words) < 2 || !oneOf(s.words[0], "map", "return", "rewrite", "proxy_pass", "try_files") {
			continue
		}
		action, isAction := nginxAction(s)
		for _, m := range nginxVariable.FindAllStringSubmatch(strings.Join(s.words[1:], " "), -1) {
			name := shorten(m[1], 200)
			use := uses[name]
			switch {
			case s.words[0] == "map":
				use.mapped = use.mapped || s.words[len(s.words)-1] == m[0]
			case isAction && action.problem == "" && len(action.to) <= maxFirstLineBytes:
				use.action = cmp.Or(use.action, &action)
			default:
				use.served = true
			}
			uses[name] = use
		}
		if len(uses) > maxNginxVariables {
			return nil, invalid("The nginx configuration has more than the limit of 1,000 variables.")
		}
	}
	return uses, nil
}

// nginxAction reads the destination and the status of a return or a rewrite.
func nginxAction(s nginxStatement) (redirect, bool) {
	r, args := redirect{line: s.line, status: "302"}, s.words[1:]
	switch {
	case s.words[0] == "return" && len(args) == 1 && strings.ContainsAny(args[0], ":$"):
		r.to = args[0]
	case s.words[0] == "return" && len(args) > 0 && (strings.HasPrefix(args[0], "3") || args[0] == "410"):
		r.status, r.to = args[0], strings.Join(args[1:], " ")
	case s.words[0] == "rewrite" && len(args) > 1:
		var dropsQuery bool
		r.to, dropsQuery = strings.CutSuffix(args[1], "?")
		r.forwardQuery = !dropsQuery
		switch flag := strings.Join(args[2:], " "); {
		case flag == "permanent":
			r.status = "301"
		case !oneOf(flag, "", "redirect", "last", "break"):
			r.reject(statusHeader, flag, "is not permanent, redirect, last or break, followed by a semicolon")
		case flag != "redirect" && !strings.Contains(r.to, "://"):
			r.rejectDestination(isRewrite)
		}
	default:
		return r, false
	}
	return r, true
}

// nginxReader follows the blocks that a statement stands in.
type nginxReader struct {
	uses   map[string]nginxUse
	blocks [][]string
}

func (n *nginxReader) read(s nginxStatement) (redirect, bool) {
	switch {
	case s.end == '{':
		n.blocks = append(n.blocks, s.words)
		return redirect{}, false
	case s.end == '}':
		n.blocks = n.blocks[:max(0, len(n.blocks)-1)]
		return redirect{}, false
	case s.problem != "":
		return redirect{line: s.line, problem: s.problem}, true
	}
	var block []string
	if len(n.blocks) > 0 {
		block = n.blocks[len(n.blocks)-1]
	}
	inMap := len(block) == 3 && block[0] == "map"
	switch {
	case s.words[0] == "include" && inMap:
		return brokenLine(s.line, strings.Join(s.words, " "), "names another file. Import that one too"), true
	case inMap:
		return n.entry(s, block[1], strings.TrimPrefix(block[2], "$"))
	case block == nil && (isNginxKey(s.words[0]) || s.words[0] == "default" || s.end == 0 || isNginxEntry(s)):
		return n.entry(s, "$uri", "")
	}
	r, found := nginxAction(s)
	switch {
	case !found:
		return nginxBroken(s), hidesRedirect(s, block == nil)
	case n.redirectsToMap(r.to):
		return r, false
	case s.end == 0 || s.words[0] == "return" && len(s.words) > 3:
		return nginxBroken(s), true
	}
	n.findSource(&r, s)
	resolveNginxVariables(&r)
	return r, true
}

// isNginxEntry finds an entry outside a map whose key has no slash, as in: menu https://example.com/menu;
func isNginxEntry(s nginxStatement) bool {
	return len(s.words) == 2 && strings.Contains(s.words[1], "://") && s.words[0] != "return" &&
		!strings.Contains(s.words[0], "_")
}

// hidesRedirect reports whether another directive has taken in a redirect, for want of a semicolon or a quote.
func hidesRedirect(s nginxStatement, outermost bool) bool {
	endsInEntry := outermost && len(s.words) > 2 && isNginxKey(s.words[len(s.words)-2])
	return endsInEntry && !strings.Contains(s.words[0], "_") || nginxRedirect.MatchString(strings.Join(s.words, " "))
}

func nginxBroken(s nginxStatement) redirect {
	return brokenLine(s.line, strings.Join(s.words, " "),
		"is not a source and a destination with a semicolon after them. A value with a space needs quotes")
}

func (n *nginxReader) redirectsToMap(to string) bool {
	return slices.ContainsFunc(nginxVariable.FindAllStringSubmatch(to, -1), func(m []string) bool {
		return n.uses[m[1]].mapped
	})
}

// entry reads an entry of a map from subject to variable. Maps also serve logs, caches and the like.
func (n *nginxReader) entry(s nginxStatement, subject, variable string) (redirect, bool) {
	key, value := s.words[0], s.words[len(s.words)-1]
	use := n.uses[variable]
	byPath := strings.Contains(subject, "uri") || strings.Contains(subject, "path")
	isAddress := strings.HasPrefix(value, "/") || strings.Contains(value, "://")
	switch {
	case len(s.words) == 1 && oneOf(key, "hostnames", "volatile"), value == "", value == "0",
		use.action == nil && variable != "" && (!isAddress || !byPath && !isNginxKey(key)):
		return redirect{}, false
	case len(s.words) != 2 || s.end == 0:
		return nginxBroken(s), true
	}
	// A map compares strings without regard to case.
	r := redirect{line: s.line, from: key, to: value, anyCase: true}
	switch {
	case key == "default":
		r.rejectSource("stands for every other address, and a link has a fixed one")
	case !byPath && !strings.HasPrefix(key, "/"):
		r.rejectSource("is compared with " + quote(subject) + ", and a link is found by its path alone")
	case strings.HasPrefix(key, "~"):
		r.anyCase = strings.HasPrefix(key, "~*")
		r.matchPattern(strings.TrimLeft(key, "~*"))
	case strings.Contains(key, "*"):
		r.rejectSource(sourceIsPattern)
	}
	switch {
	case use.action != nil:
		r.status, r.forwardQuery = use.action.status, use.action.forwardQuery
		r.to = nginxVariable.ReplaceAllStringFunc(use.action.to, func(name string) string {
			if strings.Trim(name, "${}") != variable {
				return name
			}
			variable = "" // Only once, so that the destination stays small.
			return value
		})
	case use.served:
		r.rejectDestination(isRewrite)
	default:
		r.fileWarning = "The file does not say which status nginx answered with, so its map's links answer with 302. " +
			"To keep another, import the map within its configuration."
	}
	resolveNginxVariables(&r)
	return r, true
}

// findSource takes the path from a rewrite's pattern, or from the innermost block that tests it.
func (n *nginxReader) findSource(r *redirect, s nginxStatement) {
	if s.words[0] == "rewrite" && !nginxAnyPath.MatchString(s.words[1]) || len(s.words) > 2 && s.words[1] == "^/$" {
		r.matchPattern(s.words[1])
	}
	condition := ""
	for _, block := range slices.Backward(n.blocks) {
		if len(block) < 2 {
			continue
		}
		test := nginxURITest.FindStringSubmatch(strings.Join(block, " "))
		switch {
		case test != nil && r.from == "":
			matchNginxLocation(r, test[1]+test[2])
		case block[0] == "location" && r.from == "":
			matchNginxLocation(r, strings.Join(block[1:], ""))
		case block[0] == "if" || strings.HasPrefix(block[0], "if("):
			condition = strings.Join(block, " ")
		}
	}
	if r.from == "" {
		r.from = "/*"
		r.rejectSource(sourceIsPattern)
	}
	if condition != "" {
		r.rejectCondition(condition)
	}
}

// matchNginxLocation reads a path with its modifier before it.
func matchNginxLocation(r *redirect, location string) {
	switch {
	case strings.HasPrefix(location, "~"):
		r.anyCase = strings.HasPrefix(location, "~*")
		r.matchPattern(strings.TrimLeft(location, "~*"))
	case strings.HasPrefix(location, "=/"):
		r.from = location[1:]
	default:
		r.from = strings.TrimPrefix(location, "^~")
		if r.from == "/" || !strings.HasPrefix(r.from, "/") {
			r.rejectSource(sourceIsPattern)
		}
		r.warnings = []string{"nginx also redirected every path that starts with " + quote(r.from) +
			". The link answers only at its own address."}
	}
}

// resolveNginxVariables removes the variables for which a link has a setting, and rejects the others.
func resolveNginxVariables(r *redirect) {
	if !strings.Contains(r.to, "$") {
		return
	}
	to := nginxOwnHost.ReplaceAllString(strings.Replace(r.to, "$scheme://", "https://", 1), "/")
	forwards := nginxQuery.MatchString(to)
	to = nginxQuery.ReplaceAllString(to, "")
	if nginxVariable.MatchString(to) {
		r.rejectDestination(hasVariable)
		return
	}
	r.to, r.forwardQuery = to, r.forwardQuery || forwards
}
