package linkfile

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// openDelimited tries each separator on the first rows. width is the number of columns mapped by hand.
func openDelimited(text textFile, width int) (*source, error) {
	rowsBy := func(separator rune) func() iter.Seq2[entry, error] {
		return func() iter.Seq2[entry, error] { return split(text.open(), separator) }
	}
	list, err := findLayout(rowsBy(wholeLines)())
	if err != nil {
		return nil, err
	}
	best, bestSeparator, bestScore := list, rune(wholeLines), 0
	for _, separator := range "\t,;|" {
		l, err := findLayout(rowsBy(separator)())
		if err != nil {
			return nil, err
		}
		if score := l.score(separator, width); score > bestScore {
			best, bestSeparator, bestScore = l, separator, score
		}
	}
	sample, err := takeSample(rowsBy(bestSeparator)())
	if err != nil {
		return nil, err
	}
	if (best.known < 2 || bestSeparator == wholeLines) && hasSpacedColumns(sample, bestSeparator, width) {
		return openSpaced(text, width)
	}
	if bestSeparator == wholeLines {
		return openList(list, rowsBy(wholeLines)), nil
	}
	syntax := "CSV"
	if bestSeparator == '\t' {
		syntax = "TSV"
	}
	src := best.source(syntax, rowsBy(bestSeparator), false)
	src.separator = string(bestSeparator)
	if src.headers == nil {
		src.entries = rejectSpaced(src.entries)
	}
	return src, nil
}

// hasSpacedColumns reports whether the best of the other separators leaves too many URLs among other words.
func hasSpacedColumns(sample []entry, separator rune, width int) bool {
	spaced, plain := 0, 0
	for _, e := range sample {
		switch {
		case isSpaced(e):
			spaced++
		case slices.ContainsFunc(e.cells, isURL):
			plain++
		}
	}
	if spaced == 1 && plain > 0 && isSpaced(sample[0]) && !isURL(sample[0].cells[0]) {
		return false // The first line is a title that mentions a URL.
	}
	if separator == wholeLines {
		return spaced > 0 && (3*spaced >= plain || width > 1)
	}
	return spaced > 0 && spaced >= plain
}

// score says how well a separator explains the table; zero is not at all.
// Commas and semicolons also occur in URLs, so without a header they need evidence.
func (l layout) score(separator rune, width int) int {
	var splitRows, votesFor, votesAgainst int
	quoted := false
	for _, e := range l.data {
		if len(e.cells) < 2 || e.problem != "" {
			continue
		}
		splitRows++
		at := slices.IndexFunc(e.cells, isURLOrPath)
		switch {
		case at < 0:
		case strings.ContainsRune(e.cells[at], separator): // The URL was quoted, so this is a table.
			quoted = true
			votesFor++
		case at > 0 || separator == '\t':
			votesFor++
		case startsCell(e.cells[0], strings.TrimRightFunc(e.cells[1], unicode.IsSpace)):
			votesFor++
		default:
			votesAgainst++
		}
	}
	switch headers := len(l.header.cells); {
	case l.known > 1:
		return (1+l.known)*4*sampleRows + splitRows
	case headers > 1 && (2*splitRows > len(l.data) || len(l.data) == 0 || l.known > 0):
		return 4*sampleRows + splitRows + votesFor
	case quoted, width > 1,
		votesFor > votesAgainst && 4*votesFor >= len(l.data) && (width == 0 || separator == '\t'):
		return splitRows + votesFor
	default:
		return 0
	}
}

// startsCell reports whether next is a cell of its own rather than more of the URL before it.
func startsCell(url, next string) bool {
	firstWord, _, _ := strings.Cut(next, " ")
	switch {
	case strings.Contains(url, "?") && numberLike.MatchString(firstWord) && numberLike.MatchString(url[len(url)-1:]):
		return false
	case next == "" || strings.Contains(next, " ") || strings.Contains(next, "://"),
		strings.HasPrefix(url, "/") && isURLOrPath(next):
		return true
	case numberLike.MatchString(next):
		return !numberLike.MatchString(url[len(url)-1:])
	default:
		return isCodeLike(next) && !strings.Contains(next, "=")
	}
}

// openList reads one destination a line.
func openList(l layout, rows func() iter.Seq2[entry, error]) *source {
	src := l.source("list of URLs", rows, true)
	src.entries = rejectSpaced(src.entries)
	var urls []string
	for _, e := range l.data {
		urls = append(urls, e.cells...)
	}
	if slices.ContainsFunc(urls, isURL) && l.known == 0 {
		src.mapping = []Field{FieldURL}
	}
	i := slices.IndexFunc(urls, func(url string) bool { return strings.ContainsAny(url, ",;") })
	if i >= 0 && src.headers == nil {
		src.warnings = append(src.warnings, "Each line was read as one URL, also "+quote(urls[i])+
			". If the file has columns, add a header or map them.")
	}
	return src
}
