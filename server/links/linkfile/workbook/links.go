package workbook

import (
	"cmp"
	"io"
	"iter"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// hyperlink is a cell's link to a target, or a formula that calls HYPERLINK. They are read here because
// excelize.GetCellHyperLink drops a target's fragment, and searches all hyperlinks for each cell.
type hyperlink struct {
	target, formula string
	// origin is the cell for which the formula was written. Other cells may share it.
	origin position
}

type formula struct {
	Text   string `xml:",chardata"`
	Shared string `xml:"si,attr"`
}

// Links returns the line and the column, counted from 0, of each cell that has a hyperlink, in no order.
func (s *Sheet) Links() iter.Seq2[int, int] {
	return func(yield func(line, column int) bool) {
		for p := range s.links {
			if !yield(int(p.line), int(p.column)) {
				return
			}
		}
	}
}

// fits counts a hyperlink. A sheet has all of its hyperlinks or none.
func (c *sheetChecker) fits(size int) bool {
	c.book.links.used += int64(itemOverhead + size)
	if c.book.links.exceeded() {
		c.TooManyLinks, c.links = true, nil
	}
	return !c.TooManyLinks
}

func (c *sheetChecker) readTargets(a *archive) error {
	folder, name := path.Split(c.part)
	name = folder + "_rels/" + name + ".rels"
	if a.parts[name] == nil {
		return nil
	}
	return a.scan(name, func(e element) error {
		id, target := e.attribute("Id"), e.attribute("Target")
		if !c.fits(len(id) + len(target)) {
			return io.EOF
		}
		c.targets[id] = target
		return nil
	})
}

func (c *sheetChecker) addHyperlink(e element) error {
	if e.attribute("id") == "" { // It leads to a place in the workbook.
		return nil
	}
	target, fragment := c.targets[e.attribute("id")], e.attribute("location")
	if fragment != "" && target != "" && !strings.Contains(target, "#") {
		target += "#" + fragment
	}
	first, last, _ := strings.Cut(e.attribute("ref"), ":")
	left, top, err := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(cmp.Or(last, first))
	right, bottom = min(right, c.Width), min(bottom, c.lines)
	for line := top; line <= bottom && left <= right && !c.TooManyLinks; line++ {
		for column := left; column <= right && c.fits(len(target)); column++ {
			c.links[at(line, column-1)] = hyperlink{target: target}
		}
	}
	return cmp.Or(err, lastErr)
}

func (c *sheetChecker) addFormula(f formula) {
	link, isLink := c.formulas[f.Shared]
	if f.Text != "" {
		link = hyperlink{formula: f.Text, origin: at(c.line, c.column)}
		isLink = strings.Contains(strings.ToUpper(f.Text), "HYPERLINK(")
	}
	if isLink && c.fits(len(link.formula)+len(f.Shared)) {
		c.links[at(c.line, c.column)] = link
		if f.Shared != "" {
			c.formulas[f.Shared] = link
		}
	}
}

var (
	hyperlinkCall = regexp.MustCompile(`^(?i)\s*=?\s*HYPERLINK\(`)
	// term is a text, or a reference to a cell, and what follows it.
	term = regexp.MustCompile(`^\s*(?:"((?:[^"]|"")*)"|\$?([A-Z]{1,3})(\$?)(\d+))\s*([&,;)])`)
)

// resolve returns the target for a cell, or "" if it is not known. Of formulas it works out a HYPERLINK whose target
// joins texts and cells of the same row. excelize could calculate any, but with no bound on time or memory.
func (l hyperlink) resolve(cell position, raw []string) string {
	call := hyperlinkCall.FindString(l.formula)
	if call == "" {
		return l.target
	}
	var target strings.Builder
	for rest := l.formula[len(call):]; target.Len() < maxTargetBytes; {
		m := term.FindStringSubmatch(rest)
		if m == nil {
			return ""
		}
		text, columnName, isFixed, line, next := strings.ReplaceAll(m[1], `""`, `"`), m[2], m[3] != "", m[4], m[5]
		if columnName != "" {
			column, err := excelize.ColumnNameToNumber(columnName)
			inRow := line == strconv.Itoa(int(l.origin.line)) && (!isFixed || cell.line == l.origin.line)
			if err != nil || !inRow || cell.column != l.origin.column || column > len(raw) || raw[column-1] == "" {
				return ""
			}
			text = raw[column-1]
		}
		target.WriteString(text)
		if next != "&" {
			return target.String()
		}
		rest = rest[len(m[0]):]
	}
	return ""
}
