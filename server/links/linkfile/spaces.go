package linkfile

import (
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	word           = regexp.MustCompile(`"[^"]*"|[^\s\x{a0}\x{3000}]+`)
	wideGap        = regexp.MustCompile(`[\s\x{a0}\x{3000}]{2,}|\t`)
	lowerCaseStart = regexp.MustCompile(`^\p{Ll}`)
	// bullet starts an item of a list, and joiner stands between an address and its neighbour.
	bullet     = regexp.MustCompile(`^\s*([-*•]|\d+[.)])\s+`)
	joinerEnd  = regexp.MustCompile(`(:|(^|\s+)([-=]+>?|[>–—→|]))$`)
	joinerHead = regexp.MustCompile(`^([-=]+>?|[>–—→|])(\s+|$)`)
	// fileName is the rest of a URL such as https://example.com/Annual report.pdf.
	fileName = regexp.MustCompile(
		`^(?i)( [^\s/:][^\s:]*)+\.(pdf|docx?|xlsx?|pptx?|aspx|jpe?g|png|zip|mp[34])([?#]\S*)?$`)
	// codeThenMore tells "menu The menu", "aB3 Jobs" and "menu 41" from titles, such as "10 Best Dishes".
	codeThenMore = regexp.MustCompile(`^(\p{Ll}[\p{Ll}\d_/-]*|\w*(\p{Ll}\w*\d|\d\pL)\w*)\s+[\p{Lu}\p{Lo}\d"]`)
)

// openSpaced reads columns that have spaces between them. width is the number of columns mapped by hand.
func openSpaced(text textFile, width int) (*source, error) {
	sample, err := takeSample(lines(text.open()))
	if err != nil {
		return nil, err
	}
	table := newSpacedTable(sample, width)
	rows := func() iter.Seq2[entry, error] { return table.rows(text.open()) }
	l, err := findLayout(rows())
	if err != nil {
		return nil, err
	}
	src := l.source("space-separated text", rows, false)
	src.warnings = append(src.warnings, table.warnings...)
	return src, nil
}

// spacedLine is a line cut around its first URL.
type spacedLine struct{ before, url, after string }

// cutAtURL reports false for a comment, and for a line that has no URL and does not start with two paths.
func cutAtURL(line string) (spacedLine, bool) {
	line = strings.TrimSpace(bullet.ReplaceAllString(line, ""))
	words := word.FindAllStringIndex(line, maxColumns)
	if len(words) >= 2 && line[0] != '#' {
		second := words[1]
		if len(words) > 2 && joinerHead.MatchString(line[second[0]:second[1]]) {
			second = words[2]
		}
		pair := []string{strings.Trim(line[:words[0][1]], `"'`), strings.Trim(line[second[0]:second[1]], `"'`)}
		if isPairOfPaths(pair) {
			return spacedLine{before: pair[0], url: pair[1], after: strings.TrimSpace(line[second[1]:])}, true
		}
	}
	for _, is := range []func(string) bool{hasURLScheme, isURL} {
		i := slices.IndexFunc(words, func(at []int) bool { return is(unquote(line[at[0]:at[1]])) })
		if i < 0 || line[0] == '#' {
			continue
		}
		start, end := words[i][0], words[i][1]
		if strings.Contains(line[start:end], "://") && fileName.MatchString(line[end:]) {
			end = len(line)
		}
		return spacedLine{
			before: joinerEnd.ReplaceAllString(strings.TrimSpace(line[:start]), ""),
			url:    unquote(line[start:end]),
			after:  joinerHead.ReplaceAllString(strings.TrimSpace(line[end:]), ""),
		}, true
	}
	return spacedLine{}, false
}

func hasURLScheme(word string) bool { return strings.Contains(word, "://") && isURL(word) }

func unquote(cell string) string {
	if len(cell) > 1 && cell[0] == '"' && strings.IndexByte(cell[1:], '"') == len(cell)-2 {
		return cell[1 : len(cell)-1]
	}
	return cell
}

// isSpaced reports whether a row has a URL only among other words. If it has several cells, each separator must be
// followed by a space, as a comma in a title is.
func isSpaced(e entry) bool {
	spaced := false
	for i, cell := range e.cells {
		if i > 0 && !strings.HasPrefix(cell, " ") {
			return false
		}
		line, found := cutAtURL(cell)
		if found && line.url == strings.TrimSpace(cell) {
			return false
		}
		spaced = spaced || found
	}
	return spaced
}

// spacedTable cuts lines into cells at each URL and at each gap of several spaces. Other words stay together, as a
// title, unless the first of them is a code.
type spacedTable struct {
	codeBefore, codeAfter bool
	warnings              []string
}

// newSpacedTable looks at the first lines. width is the number of columns mapped by hand.
func newSpacedTable(sample []entry, width int) spacedTable {
	var before, after []string
	widest := 0
	for _, e := range sample {
		text := strings.Join(e.cells, "")
		line, found := cutAtURL(text)
		if found {
			widest = max(widest, len(spacedTable{}.cells(text)))
			before, after = appendPhrase(before, line.before), appendPhrase(after, line.after)
		} else if widest == 0 {
			width = max(width, len(cutHeader(text)))
		}
	}
	t := spacedTable{codeBefore: allMatch(before, codeThenMore), codeAfter: allMatch(after, codeThenMore)}
	guessed := t.codeBefore || t.codeAfter
	switch {
	case width == 2:
		return spacedTable{}
	case width > widest && !guessed:
		return spacedTable{codeBefore: len(after) == 0, codeAfter: len(after) > 0}
	case width == 0 && guessed:
		t.warnings = []string{"The first of several words beside a URL was read as a column of its own. " +
			"If it is part of the title, put tabs between the columns."}
	case width == 0 && widest == 2 && allMatch(slices.Concat(before, after), lowerCaseStart):
		t.warnings = []string{"The words beside each URL were read as one column. " +
			"If the first is a code, put tabs between the columns."}
	}
	return t
}

// appendPhrase adds the first cell of text if it has several words.
func appendPhrase(phrases []string, text string) []string {
	if first := wideGap.Split(text, 2)[0]; len(word.FindAllString(first, 2)) > 1 {
		return append(phrases, first)
	}
	return phrases
}

func allMatch(phrases []string, pattern *regexp.Regexp) bool {
	differs := func(phrase string) bool { return !pattern.MatchString(phrase) }
	return len(phrases) > 0 && !slices.ContainsFunc(phrases, differs)
}

// cutHeader returns the names in a line such as "short code long url", or nil if it does not start with a known one.
func cutHeader(line string) []string {
	if wideGap.MatchString(strings.TrimSpace(line)) {
		return nil
	}
	isKnown := func(name string) bool { return knownHeaders[normalise(name)].field != "" }
	var names []string
	for _, next := range word.FindAllString(line, maxColumns) {
		if last := len(names) - 1; last >= 0 && isKnown(names[last]+next) {
			names[last] += " " + next
		} else {
			names = append(names, next)
		}
	}
	if len(names) == 0 || countKnown(names[:1]) == 0 || 2*countKnown(names) <= len(names) {
		return nil
	}
	return names
}

func (t spacedTable) rows(r io.Reader) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		for e, err := range lines(r) {
			if err == nil && e.problem == "" {
				e.cells = t.cells(e.cells[0])
			}
			e.limitColumns()
			if !yield(e, err) {
				return
			}
		}
	}
}

func (t spacedTable) cells(text string) []string {
	line, found := cutAtURL(text)
	if found {
		return slices.Concat(cutWords(line.before, t.codeBefore), []string{line.url}, cutWords(line.after, t.codeAfter))
	}
	if strings.HasPrefix(text, "#") {
		return []string{text}
	}
	if names := cutHeader(text); names != nil {
		return names
	}
	text = strings.TrimSpace(text)
	_, rest, _ := strings.Cut(text, " ")
	return cutWords(text, isURLOrPath(rest))
}

// cutWords cuts at wide gaps, and after a first word that is a code, a path or a URL.
func cutWords(text string, startsWithCode bool) []string {
	if text == "" {
		return nil
	}
	cells := wideGap.Split(text, maxColumns+1)
	first, rest, several := strings.Cut(cells[0], " ")
	ownCell := startsWithCode || strings.HasPrefix(first, "/") || hasURLScheme(first)
	if several && ownCell && !strings.HasPrefix(first, `"`) {
		cells = slices.Replace(cells, 0, 1, first, rest)
	}
	for i, cell := range cells {
		cells[i] = unquote(cell)
	}
	return cells
}

// rejectSpaced marks a line as invalid if it has a URL among other words. It is for files with other separators.
func rejectSpaced(rows iter.Seq2[entry, error]) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		for e, err := range rows {
			severalWords := len(e.cells) == 1 && strings.ContainsFunc(e.cells[0], unicode.IsSpace)
			if e.problem == "" && severalWords && isSpaced(e) {
				e.problem = "The value " + quote(e.cells[0]) + " of column 1 has a URL and other words. " +
					"Write a space in a URL as %20, or put a tab between columns."
			}
			if !yield(e, err) {
				return
			}
		}
	}
}
