package linkfile

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// sampleRows is how far into a table its layout is looked for.
const sampleRows = 100

var (
	// urlLike tells data from headings. It does not validate destinations.
	urlLike = regexp.MustCompile(
		`^(?i)([a-z][a-z0-9+.-]*://\S|(mailto|tel|sms):\S|([\pL\pN-]+\.)+\pL{2,}(:\d+)?([/?#]\S*)?$)`)
	brokenURL = regexp.MustCompile(`^\s*[a-zA-Z]{3,}(:\S|//)`)
	codeLike  = regexp.MustCompile(`^[\pL\pM\pN\pS_./~-]{1,100}$`)
	// numberLike is what follows a comma within URLs, as in ?ids=1,2 or @52.5,13.4.
	numberLike = regexp.MustCompile(`^-?[\d.]+$`)
)

func isURL(cell string) bool { return urlLike.MatchString(strings.TrimSpace(cell)) }

// isData takes a broken URL for data too, so that its row is reported. A header
// can have a dot, as in meta.validSince, and still not be a host name.
func isData(cells []string) bool {
	return slices.ContainsFunc(cells, brokenURL.MatchString) ||
		slices.ContainsFunc(cells, isURL) && countKnown(cells) < 4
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
	var sample []entry
	size := 0
	for e, err := range rows {
		if err != nil {
			return layout{}, err
		}
		for _, cell := range e.cells {
			size += len(cell)
		}
		sample = append(sample, e)
		if len(sample) == sampleRows || size > 2*maxRowBytes {
			break
		}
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
func findUnknownHeader(sample []entry, firstURL int, found layout) layout {
	above, width := sample, 1
	if firstURL >= 0 {
		above = sample[:firstURL]
		width = min(2, countNonEmpty(sample[firstURL].cells))
	}
	l := found
	if countNonEmpty(l.header.cells) < width {
		l = layout{above: max(0, firstURL)}
	}
	for i, e := range above {
		n := countNonEmpty(e.cells)
		if e.problem == "" && n > countNonEmpty(l.header.cells) && (n > 1 || firstURL < 0) {
			l = layout{header: e, known: countKnown(e.cells), above: i + 1}
		}
	}
	return l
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
	if src.headers == nil {
		src.mapping = guessColumns(l.data)
		if l.above > 0 {
			src.warnings = []string{fmt.Sprintf("The text above line %d was taken for a title.", l.data[0].line)}
		}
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
		oneOf(first, "total", "totals", "grand total", "sum")
	return remark && !slices.ContainsFunc(e.cells, isURL)
}

// repeatsHeader reports whether a row is the header again, as where files were joined.
func repeatsHeader(cells, header []string) bool {
	same := func(cell, name string) bool { return strings.TrimPrefix(cell, byteOrderMark) == name }
	return header != nil && slices.EqualFunc(cells, header, same)
}

// guessColumns maps a table without headers: a destination, with a code before or after it, and a title.
func guessColumns(rows []entry) []Field {
	var columns [][]string
	for _, e := range rows {
		for i, cell := range e.cells {
			if i == len(columns) {
				columns = append(columns, nil)
			}
			cell = strings.TrimSpace(cell)
			if cell != "" && e.problem == "" && !isRemark(e) {
				columns[i] = append(columns[i], cell)
			}
		}
	}
	mapping := make([]Field, len(columns))
	mostly := func(i int, is func(string) bool) bool {
		return i >= 0 && i < len(columns) && len(columns[i]) > 0 && 2*countFunc(columns[i], is) >= len(columns[i])
	}
	at := slices.IndexFunc(columns, func(cells []string) bool { return 3*countFunc(cells, isURL) > len(cells) })
	if at < 0 {
		return []Field{}
	}
	isCode := func(cell string) bool { return codeLike.MatchString(cell) && !isDate(cell) }
	next := at + 1
	switch {
	case mostly(next, isURL) && oneHost(columns[at]) == oneHost(columns[next]):
		return []Field{} // Either could be the short one.
	case mostly(next, isURL) && oneHost(columns[at]):
		mapping[at] = FieldShortURL
		at = next
	case mostly(next, isURL):
		mapping[next] = FieldShortURL
	case mostly(at-1, isCode) && !mostly(at-1, numberLike.MatchString):
		mapping[at-1] = FieldCode
	case mostly(next, isCode):
		mapping[next] = FieldCode
	}
	mapping[at] = FieldURL
	isText := func(cell string) bool { return !numberLike.MatchString(cell) && !isDate(cell) && !isURL(cell) }
	for i := range columns {
		if mapping[i] == "" && mostly(i, isText) {
			mapping[i] = FieldTitle
			break
		}
	}
	for mapping[len(mapping)-1] == "" {
		mapping = mapping[:len(mapping)-1]
	}
	return mapping
}

func countFunc(cells []string, is func(string) bool) (n int) {
	for _, cell := range cells {
		if is(cell) {
			n++
		}
	}
	return n
}

func oneHost(urls []string) bool {
	first := parseShortURL(urls[0]).Domain
	return !slices.ContainsFunc(urls, func(url string) bool { return parseShortURL(url).Domain != first })
}
