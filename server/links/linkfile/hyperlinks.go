package linkfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/server/links/linkfile/workbook"
)

// columnPlan says in which columns of a sheet a hyperlink stands for its label. A hyperlink behind a title or a code
// never replaces it.
type columnPlan struct {
	header entry
	// fields are what the columns were mapped to, or else what their headers say.
	fields   []Field
	explicit bool
	// isAddress is set for the columns whose labels are replaced.
	isAddress []bool
	// copied is a column whose hyperlinks become a further column, because the sheet has no other addresses, or -1.
	copied   int
	warnings []string
}

var hasScheme = regexp.MustCompile(`^\s*(?i)([a-z][a-z0-9+.-]*://|(mailto|tel|sms):)\S`).MatchString

// planColumns goes by the first rows, read as text. The mapping never changes how many columns there are.
func planColumns(s *workbook.Sheet, l layout, mapping []Field) *columnPlan {
	width := min(s.Width, maxColumns)
	p := &columnPlan{header: l.header, copied: -1}
	p.fields, p.isAddress = make([]Field, width), make([]bool, width)
	lastLink := make([]int, width) // The line of each column's last hyperlink.
	for line, column := range s.Links() {
		if column < width {
			lastLink[column] = max(lastLink[column], line)
		}
		if l.known < 2 && line == l.header.line { // A row of labels looks like a header.
			p.header = entry{}
		}
	}
	columns := make([]Column, width)
	for i, header := range p.header.cells {
		columns[i].Header = header
	}
	copy(p.fields, mapHeaders(columns, false))
	named := slices.Contains(p.fields, FieldURL)
	hasAddresses := false
	var labelled []int // The columns that have hyperlinks, but are not read as addresses.
	for i, field := range p.fields {
		p.isAddress[i] = field == FieldURL || field == FieldFallbackURL ||
			field == "" && !named && mostlyAddresses(l.data, i)
		hasAddresses = hasAddresses || p.isAddress[i] && field != FieldFallbackURL
		if lastLink[i] > p.header.line && !p.isAddress[i] {
			labelled = append(labelled, i)
		}
	}
	if !hasAddresses && len(labelled) > 0 && width < maxColumns {
		// The link behind a code is more likely its short URL.
		i := slices.IndexFunc(labelled, func(i int) bool { return !p.fields[i].givesCodes() })
		p.copied = labelled[max(0, i)]
	}
	if len(mapping) > 0 {
		p.explicit = true
		clear(p.fields)
		copy(p.fields, mapping)
		for i, field := range p.fields {
			p.isAddress[i] = field == FieldURL || field == FieldFallbackURL
		}
	}
	for _, i := range labelled {
		if i != p.copied && !p.explicit && !named {
			p.warnings = append(p.warnings, fmt.Sprintf("The hyperlinks in column %s were not read. "+
				"If they are the destinations, map that column as the destination.", p.name(i)))
		}
	}
	if s.TooManyLinks {
		p.warnings = append(p.warnings, "The workbook has more than the limit of 32 MiB of hyperlinks, so cells were "+
			"read as their text. If a label stands for a destination, split the workbook.")
	}
	return p
}

func mostlyAddresses(rows []entry, column int) bool {
	addresses := 0
	for _, row := range rows {
		if column < len(row.cells) && isURL(row.cells[column]) {
			addresses++
		}
	}
	return 3*addresses > len(rows)
}

func (p *columnPlan) name(column int) string {
	if column < len(p.header.cells) && p.header.cells[column] != "" {
		return quote(p.header.cells[column])
	}
	return fmt.Sprint(column + 1)
}

// apply puts hyperlinks in the place of labels, and reports formulas that have no value.
func (p *columnPlan) apply(row *entry, cells []workbook.Cell) {
	filled := len(row.cells)
	if p.copied >= 0 && filled > 0 {
		row.cells = append(row.cells, make([]string, len(p.fields)+1-filled)...)
		if row.line == p.header.line {
			row.cells[len(p.fields)] = "Destination URL"
		}
	}
	if row.line <= p.header.line {
		return
	}
	for i, cell := range cells[:min(filled, len(p.fields))] {
		if cell.Linked && p.isAddress[i] && (cell.Text != "" || cell.Uncalculated) {
			row.cells[i] = p.address(row, i, cell.Target)
			continue
		}
		if i == p.copied && hasScheme(cell.Target) {
			row.cells[len(p.fields)] = cell.Target
		}
		if cell.Uncalculated {
			p.reportFormula(row, i)
		}
	}
}

// address returns the address of a cell that has a hyperlink.
func (p *columnPlan) address(row *entry, column int, target string) string {
	text := row.cells[column]
	describe := func(what string) string {
		return fmt.Sprintf("The value %s of column %s %s.", quote(text), p.name(column), what)
	}
	switch {
	case text != "" && sameAddress(text, target):
	case p.fields[column] == "" && target != "" && slices.Contains(row.cells, target): // A short URL, then.
	case hasScheme(text):
		if target != "" {
			row.warnings = append(row.warnings, describe("was read, and not its hyperlink to "+quote(target)))
		}
	case target == "":
		row.problem = cmp.Or(row.problem,
			describe("has a hyperlink that cannot be worked out. Put the address in the cell"))
	case hasScheme(target):
		return target
	default:
		row.problem = cmp.Or(row.problem, describe("has a hyperlink to "+quote(target)+", which is not a full URL"))
	}
	return text
}

// sameAddress reports whether target is the link that a spreadsheet makes by itself when text is typed.
func sameAddress(text, target string) bool {
	text, target = strings.TrimSuffix(trim(text), "/"), strings.TrimSuffix(target, "/")
	return text == target || "http://"+text == target
}

// reportFormula makes the row invalid, unless the link is certainly the same without the cell.
func (p *columnPlan) reportFormula(row *entry, column int) {
	message := fmt.Sprintf("Column %s has a formula with no stored value. "+
		"Open the workbook in a spreadsheet program, and save it.", p.name(column))
	field := p.fields[column]
	spare := (field == "" || field == FieldShortURL) && slices.Contains(p.fields, FieldCode)
	switch {
	case field == "" && p.explicit:
	case spare, field == FieldTitle, field == FieldNotes, field == FieldTags:
		row.warnings = append(row.warnings, message)
	default:
		row.problem = cmp.Or(row.problem, message)
	}
}
