package blocklist

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// hostColumns are the names that lists give to the column of what is listed. URLhaus and PhishTank have "url", and
// ThreatFox has "ioc_value".
var hostColumns = []string{"url", "domain", "host", "hostname", "ioc", "ioc_value", "indicator", "ip", "dst_ip"}

var (
	columnName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]*$`)
	// idDateOrLabel matches what cannot be the listed thing itself, unlike a host, a file name or a file's hash.
	idDateOrLabel = regexp.MustCompile(`^(\d{1,15}|\d{1,4}[-/]\d\d?[-/]\d[\d :.TZUC+-]*|[A-Za-z_ -]+)$`)
)

// tableHeader says where the rows of a CSV file have their host. Its zero value fits no row.
type tableHeader struct{ width, column int }

// read takes the line as the header if it is one. URLhaus and ThreatFox write theirs as a comment.
func (h *tableHeader) read(line string) bool {
	names := splitRow(strings.TrimPrefix(line, "#"))
	if len(names) < 2 || slices.ContainsFunc(names, func(name string) bool { return !columnName.MatchString(name) }) {
		return false
	}
	for i, name := range names {
		if slices.Contains(hostColumns, strings.ToLower(name)) {
			*h = tableHeader{width: len(names), column: i}
			return true
		}
	}
	return false
}

func (h *tableHeader) fits(row []string) bool { return h.width > 0 && len(row) == h.width }

// splitRow returns the cells of a line that has a separator or a quote, and otherwise nil.
func splitRow(line string) []string {
	first := strings.IndexAny(line, ",;\t")
	if first < 0 && !strings.HasPrefix(line, `"`) {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(line))
	if first >= 0 {
		reader.Comma = rune(line[first])
	}
	reader.TrimLeadingSpace = reader.Comma != '\t'
	reader.LazyQuotes = true
	cells, _ := reader.Read() // A malformed line is no row.
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

func mentionInCell(cell string) ([]mention, error) {
	if host := hostOfURL(cell); host != "" {
		return []mention{{host: host}}, nil
	}
	if host := plainHost(cell); strings.ContainsAny(host, ".:") {
		return []mention{{host: host}}, nil
	}
	return nil, errUnclearRow
}

// mentionInRowWithoutHeader takes a host in the first cell, or a URL that follows only ids, dates and labels. A URL
// after anything else may be where the list cites its source.
func mentionInRowWithoutHeader(row []string) ([]mention, error) {
	for i, cell := range row {
		if idDateOrLabel.MatchString(cell) {
			continue
		}
		if i == 0 || hostOfURL(cell) != "" {
			if mentions, err := mentionInCell(cell); err == nil {
				return mentions, nil
			}
		}
		break
	}
	if slices.ContainsFunc(row, func(cell string) bool { return hostOfURL(cell) != "" }) {
		return nil, errUnclearRow
	}
	return nil, errUnknownFormat
}
