package linkfile

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sampleRows is how far into a table its layout is looked for.
const sampleRows = 100

var (
	// urlLike tells data from headings. It does not validate destinations.
	urlLike = regexp.MustCompile(
		`^(?i)([a-z][a-z0-9+.-]*://\S|(mailto|tel|sms):\S|([\pL\pN-]+\.)+\pL{2,}(:\d+)?([/?#]\S*)?$)`)
	brokenURL      = regexp.MustCompile(`^\s*[a-zA-Z]{3,}(:\S|//)`)
	codeCharacters = regexp.MustCompile(`^[\pL\pM\pN\pS_./~-]+$`)
	// numberLike is what follows a comma within URLs, as in ?ids=1,2 or @52.5,13.4.
	numberLike = regexp.MustCompile(`^-?[\d.]+$`)
)

// isCodeLike checks the length separately, because {1,100} would make the compiled pattern take megabytes.
func isCodeLike(s string) bool {
	return utf8.RuneCountInString(s) <= 100 && codeCharacters.MatchString(s)
}

func isURL(cell string) bool { return urlLike.MatchString(strings.TrimSpace(cell)) }

// isURLOrPath reports whether a cell is either end of a redirect.
func isURLOrPath(cell string) bool {
	cell = strings.TrimSpace(cell)
	isComment := strings.HasPrefix(cell, "// ") || strings.HasPrefix(cell, "/* ")
	return isURL(cell) || rootedPath.MatchString(cell) && !isComment
}

// isData takes a broken URL for data too, so that its row is reported. A header
// can have a dot, as in meta.validSince, and still not be a host name.
func isData(cells []string) bool {
	return slices.ContainsFunc(cells, brokenURL.MatchString) || isPairOfPaths(cells) ||
		slices.ContainsFunc(cells, isURLOrPath) && countKnown(cells) < 4
}

// isPairOfPaths reports whether the cells are like docs/old.md and docs/new.md, and not headers such as "Old/URL".
func isPairOfPaths(cells []string) bool {
	isPath := func(cell string) bool {
		return len(cell) <= profileBytes && shapeOf(trim(cell)) == shapePath && !hintOf(cell).namesAddress()
	}
	return len(cells) == 2 && isPath(cells[0]) && isPath(cells[1]) && countKnown(cells) == 0
}

// layout is what the first rows of a table tell about it.
type layout struct {
	// header has no cells if there is none.
	header entry
	// known is how many headers have a meaning.
	known int
	// above is the number of rows before the data, the header included.
	above int
	data  []entry
}

func findLayout(rows iter.Seq2[entry, error]) (layout, error) {
	sample, err := takeSample(rows)
	if err != nil {
		return layout{}, err
	}
	var l layout
	firstURL := -1
	for i, e := range sample {
		if isData(e.cells) {
			if firstURL < 0 {
				firstURL = i
			}
			continue
		}
		// A URL above the header may be part of a title. A header below one needs several known names.
		known := countKnown(e.cells)
		plausible := firstURL < 0 || known > 1 && known > countNonEmpty(sample[firstURL].cells)/2
		if e.problem == "" && known > l.known && plausible {
			l = layout{header: e, known: known, above: i + 1}
		}
	}
	if l.known < 2 {
		l = findUnknownHeader(sample, firstURL, l)
	}
	l.data = sample[l.above:]
	return l, nil
}

// findUnknownHeader goes by shape: a header stands above the first URL, and is about as wide as the data.
// A row there that is like the data, but for its URL, is data.
func findUnknownHeader(sample []entry, firstURL int, found layout) layout {
	above, width := sample, 1
	if firstURL >= 0 {
		width = min(2, countNonEmpty(sample[firstURL].cells))
		start := firstURL
		for start > found.above && isBrokenData(sample[start-1], sample[firstURL:]) {
			start--
		}
		above = sample[:start]
	}
	l := found
	if countNonEmpty(l.header.cells) < width {
		l = layout{}
		if firstURL >= 0 {
			l.above = len(above)
		}
	}
	for i, e := range above {
		n := countNonEmpty(e.cells)
		if e.problem == "" && n > countNonEmpty(l.header.cells) && (n > 1 || firstURL < 0) {
			l = layout{header: e, known: countKnown(e.cells), above: i + 1}
		}
	}
	return l
}

// isBrokenData tells a row with a bad URL from a header or a title above the data. In doubt it is data, because
// that is reported.
func isBrokenData(e entry, data []entry) bool {
	if e.problem != "" {
		return true
	}
	at := slices.IndexFunc(data[0].cells, isURLOrPath)
	if countNonEmpty(e.cells) == 1 {
		alone := trim(strings.Join(e.cells, ""))
		first, _ := utf8.DecodeRuneInString(alone)
		return unicode.IsLower(first) && !strings.HasSuffix(alone, ":") && !strings.HasPrefix(alone, "sep=")
	}
	for i, cell := range e.cells {
		cell = trim(cell)
		if i == at || cell == "" {
			continue
		}
		if s := shapeOf(cell); s == shapeNumber || s == shapeDate {
			return true
		}
	}
	for i, cell := range e.cells {
		cell = trim(cell)
		if i != at && cell != "" && standsOut(cell, i, data) {
			return false
		}
	}
	return true
}

// standsOut reports whether a cell is unlike all the values below it in column i, as a header is.
func standsOut(cell string, i int, data []entry) bool {
	h := hintOf(cell)
	if len(h) == 1 && h.has(codeWords) {
		return true
	}
	own := styleOf(cell)
	return !slices.ContainsFunc(data, func(e entry) bool {
		return i < len(e.cells) && trim(e.cells[i]) != "" && styleOf(trim(e.cells[i])) == own
	})
}

// textStyle is how a value is written.
type textStyle struct{ isText, capital, foreign bool }

func styleOf(value string) textStyle {
	first, _ := utf8.DecodeRuneInString(value)
	s := shapeOf(value[:min(len(value), profileBytes)])
	return textStyle{s == shapeWord || s == shapeText, unicode.IsUpper(first), first > unicode.MaxASCII}
}

func countNonEmpty(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// source returns the table's data. aligned says that a stray separator cannot shift
// cells into other columns, so a row may be wider than the header.
func (l layout) source(syntax string, rows func() iter.Seq2[entry, error], aligned bool) *source {
	src := &source{syntax: syntax, headers: l.header.cells}
	if src.headers == nil && l.above > 0 {
		src.warnings = []string{fmt.Sprintf("The text above line %d was taken for a title.", l.data[0].line)}
	}
	header, above := l.header.cells, l.above
	src.entries = func(yield func(entry, error) bool) {
		seen := 0
		for e, err := range rows() {
			seen++
			if err == nil && (seen <= above || isRemark(e) || repeatsHeader(e.cells, header)) {
				continue
			}
			if !aligned && header != nil && len(e.cells) > len(header) {
				if blank(e.cells[len(header):]) {
					e.cells = e.cells[:len(header)]
				} else if e.problem == "" {
					e.problem = fmt.Sprintf("The row has %d cells, but the header has %d. "+
						"A value that holds the separator needs quotes.", len(e.cells), len(header))
				}
			}
			if !yield(e, err) {
				return
			}
		}
	}
	return src
}

// isRemark reports whether a row is not meant as a link: a comment, a ruled line, a code fence or a sum.
func isRemark(e entry) bool {
	i := slices.IndexFunc(e.cells, func(cell string) bool { return strings.Trim(cell, " -=_") != "" })
	if i < 0 {
		return e.problem == ""
	}
	first := strings.TrimRight(e.cells[i], ": ")
	remark := strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "```") ||
		oneOf(first, "total", "totals", "grand total", "sum") && areSums(e.cells[i+1:])
	return remark && !slices.ContainsFunc(e.cells, isURL)
}

var sumLike = regexp.MustCompile(`^[\pS\s-]*\d[\d\pP\pS\pZ]*(\pZ\pL+)?$`)

// areSums reports whether the cells have a number, such as "1,200" or "3 links", and no other values.
func areSums(cells []string) bool {
	found := false
	for _, cell := range cells {
		cell = trim(cell)
		if sumLike.MatchString(cell) {
			found = true
		} else if cell != "" && !isNullWord(cell) {
			return false
		}
	}
	return found
}

// repeatsHeader reports whether a row is the header again, as where files were joined.
func repeatsHeader(cells, header []string) bool {
	same := func(cell, name string) bool { return strings.TrimPrefix(cell, byteOrderMark) == name }
	return header != nil && slices.EqualFunc(cells, header, same)
}

// takeSample returns the first rows, by which a table's separator and layout are judged.
func takeSample(rows iter.Seq2[entry, error]) ([]entry, error) {
	var sample []entry
	size := 0
	for e, err := range rows {
		if err != nil {
			return nil, err
		}
		for _, cell := range e.cells {
			size += len(cell)
		}
		sample = append(sample, e)
		if len(sample) == sampleRows || size > 2*maxRowBytes {
			break
		}
	}
	return sample, nil
}
