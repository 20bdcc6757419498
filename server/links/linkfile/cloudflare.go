package linkfile

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// cloudflareFormat is the CSV of a Bulk Redirect List. Cloudflare takes it without a header, but people add one.
type cloudflareFormat struct{}

// The columns, in Cloudflare's order.
const (
	cloudflareSource = iota
	cloudflareTarget
	cloudflareStatus
	cloudflareQuery
	cloudflareSubdomains
	cloudflareSubpaths
	cloudflareSuffix
	cloudflareColumns
)

var (
	cloudflareHeaders = map[string]int{
		"source": cloudflareSource, "sourceurl": cloudflareSource,
		"target": cloudflareTarget, "targeturl": cloudflareTarget,
		"destination": cloudflareTarget, "destinationurl": cloudflareTarget,
		"status": cloudflareStatus, "statuscode": cloudflareStatus, "code": cloudflareStatus,
		"preservequerystring": cloudflareQuery, "includesubdomains": cloudflareSubdomains,
		"subpathmatching": cloudflareSubpaths, "preservepathsuffix": cloudflareSuffix,
	}
	// cloudflareOptions is the cells after the target, joined by commas.
	cloudflareOptions = regexp.MustCompile(`^(?i)(30[1278])?(,(true|false)?){0,4}$`)
	bareHost          = regexp.MustCompile(`^([\pL\pN-]+\.)+\pL{2,}$`)
)

// cloudflareLayout says how the lines of one file are split.
type cloudflareLayout struct {
	separator rune
	// header is the line of headers, if there is one, and columns what each of them names, or -1.
	header  string
	columns []int
}

func (cloudflareFormat) recognises(in *input) bool { return findCloudflareLayout(in.head) != nil }

func (cloudflareFormat) open(in *input) (*source, error) {
	layout := findCloudflareLayout(in.head)
	src := redirectSource("Cloudflare", "CSV", "a Cloudflare list", redirectsByLine(in.text, layout.read))
	src.separator = string(layout.separator)
	return src, nil
}

func findCloudflareLayout(head []byte) *cloudflareLayout {
	first := readFirstLines(head)
	if len(first) == 0 {
		return nil
	}
	for _, separator := range ",;\t" {
		l := &cloudflareLayout{separator: separator}
		for _, header := range l.split(first[0]) {
			column, known := cloudflareHeaders[normalise(header)]
			if !known {
				column = -1
			}
			l.columns = append(l.columns, column)
		}
		if slices.Contains(l.columns, cloudflareSource) && slices.Contains(l.columns, cloudflareTarget) &&
			slices.Max(l.columns) >= cloudflareQuery {
			l.header = first[0]
			return l
		}
		l.columns = []int{0, 1, 2, 3, 4, 5, 6}
		if l.fits(first[0]) && first.most(l.fits) && first.some(l.isTypical) {
			return l
		}
	}
	return nil
}

// split returns no cells for a line whose quotes are broken.
func (l *cloudflareLayout) split(line string) []string {
	cells := strings.Split(line, string(l.separator))
	if strings.Contains(line, `"`) {
		r := csv.NewReader(strings.NewReader(line))
		r.Comma, r.TrimLeadingSpace = l.separator, l.separator != '\t'
		var err error
		cells, err = r.Read()
		if err != nil {
			return nil
		}
	}
	for i, cell := range cells {
		cells[i] = trim(cell)
	}
	return cells
}

func (l *cloudflareLayout) fits(line string) bool {
	cells := l.split(line)
	return len(cells) > 1 && (isURL(cells[0]) || strings.HasPrefix(cells[0], "/")) &&
		strings.Contains(cells[1], "://") && cloudflareOptions.MatchString(strings.Join(cells[2:], ","))
}

// isTypical reports whether a line has more of Cloudflare's than any table of old and new addresses has.
func (l *cloudflareLayout) isTypical(line string) bool {
	if !l.fits(line) {
		return false
	}
	cells := l.split(line)
	options := strings.Join(cells[2:], "")
	schemeless := !strings.Contains(cells[0], "://") && !strings.HasPrefix(cells[0], "/")
	return strings.HasPrefix(options, "30") && (schemeless || len(cells) > 3) ||
		options != "" && len(cells) == cloudflareColumns
}

func (l *cloudflareLayout) read(line int, text string) (redirect, bool) {
	cells := l.split(text)
	switch {
	case cells == nil:
		return brokenLine(line, text, `has a quote that is not closed. Within quotes, write " as ""`), true
	case text == l.header || strings.Join(cells, "") == "":
		return redirect{}, false
	case strings.Join(cells[min(len(cells), len(l.columns)):], "") != "":
		return brokenLine(line, text, "has too many cells. A value that holds the separator needs quotes"), true
	}
	var values [cloudflareColumns]string
	for i, column := range l.columns[:min(len(cells), len(l.columns))] {
		if column >= 0 {
			values[column] = cells[i]
		}
	}
	r := redirect{
		line: line, from: values[cloudflareSource], to: values[cloudflareTarget],
		status: cmp.Or(values[cloudflareStatus], "301"),
	}
	if bareHost.MatchString(r.from) {
		r.from += "/"
	}
	if strings.Contains(r.from, "*") {
		r.rejectSource(sourceIsPattern)
	}
	flag := func(column int, header string) bool {
		value, ok := parseFlag(cmp.Or(values[column], "false"))
		if !ok {
			r.reject(header, values[column], "is neither true nor false")
		}
		return value
	}
	r.forwardQuery = flag(cloudflareQuery, "Preserve query string")
	if flag(cloudflareSubdomains, "Include subdomains") {
		r.warnings = append(r.warnings, "Cloudflare also redirected this path on subdomains. The link has one domain.")
	}
	if flag(cloudflareSubpaths, "Subpath matching") {
		r.warnings = append(r.warnings,
			"Cloudflare also redirected the paths below this one. The link answers only at its own address.")
	}
	return r, true
}
