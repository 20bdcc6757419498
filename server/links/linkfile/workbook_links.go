package linkfile

import (
	"cmp"
	"encoding/xml"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxLinkBytes bounds the hyperlinks of a workbook, which are kept in memory. Each also counts for keptOverhead.
const maxLinkBytes = 32 << 20

// maxTargetBytes bounds what a formula puts together. No destination may be as long.
const maxTargetBytes = 64 << 10

// hyperlink is a cell's link to a target, or a formula that calls HYPERLINK.
type hyperlink struct {
	target, formula string
	// origin is the cell for which the formula was written. Other cells may share it.
	origin position
}

// formula is a cell's element f.
type formula struct {
	Text   string `xml:",chardata"`
	Shared string `xml:"si,attr"`
}

// cellLink is an element hyperlink. Its target is in another part, except for the fragment.
type cellLink struct{ cells, id, fragment string }

// linkCollector gathers the hyperlinks of one sheet.
type linkCollector struct {
	used      *int
	dropped   bool
	links     map[position]hyperlink
	shared    map[string]hyperlink
	cellLinks []cellLink
}

func newLinkCollector(used *int) *linkCollector {
	return &linkCollector{used: used, links: map[position]hyperlink{}, shared: map[string]hyperlink{}}
}

func (c *linkCollector) fits(size int) bool {
	*c.used += size
	c.dropped = *c.used > maxLinkBytes
	return !c.dropped
}

func (c *linkCollector) addFormula(cell position, f formula) {
	link := hyperlink{formula: f.Text, origin: cell}
	if f.Text == "" {
		link = c.shared[f.Shared]
	}
	callsHyperlink := f.Text == "" && link.formula != "" || strings.Contains(strings.ToUpper(f.Text), "HYPERLINK(")
	if !callsHyperlink || !c.fits(keptOverhead+len(link.formula)+len(f.Shared)) {
		return
	}
	c.links[cell] = link
	if f.Shared != "" {
		c.shared[f.Shared] = link
	}
}

func (c *linkCollector) addCellLink(element xml.StartElement) {
	link := cellLink{attribute(element, "ref"), attribute(element, "id"), attribute(element, "location")}
	leavesWorkbook := link.id != ""
	if leavesWorkbook && c.fits(keptOverhead+len(link.cells)+len(link.id)+len(link.fragment)) {
		c.cellLinks = append(c.cellLinks, link)
	}
}

// finish looks up the targets, and gives the sheet all of its hyperlinks or none.
func (c *linkCollector) finish(a *archive, s *sheet) error {
	targets, err := c.readTargets(a, s)
	if err != nil {
		return err
	}
	for _, link := range c.cellLinks {
		if c.dropped {
			break
		}
		target := targets[link.id]
		if link.fragment != "" && target != "" && !strings.Contains(target, "#") {
			target += "#" + link.fragment
		}
		first, last, _ := strings.Cut(link.cells, ":")
		left, top, err := excelize.CellNameToCoordinates(first)
		right, bottom, lastErr := excelize.CellNameToCoordinates(cmp.Or(last, first))
		if err != nil || lastErr != nil {
			return errMalformed
		}
		for line := top; line <= min(bottom, s.lines) && left <= min(right, s.width) && !c.dropped; line++ {
			for column := left; column <= min(right, s.width) && c.fits(keptOverhead+len(target)); column++ {
				c.links[at(line, column-1)] = hyperlink{target: target}
			}
		}
	}
	s.linksDropped = c.dropped
	if !c.dropped {
		s.links = c.links
	}
	return nil
}

func (c *linkCollector) readTargets(a *archive, s *sheet) (map[string]string, error) {
	targets := map[string]string{}
	if len(c.cellLinks) == 0 || c.dropped {
		return targets, nil
	}
	for _, link := range c.cellLinks {
		targets[link.id] = ""
	}
	size := 0
	folder, name := path.Split(s.part)
	return targets, a.read(folder+"_rels/"+name+".rels", func(r *partReader) error {
		return r.each(func(token xml.Token) error {
			element, _ := token.(xml.StartElement)
			id, target := attribute(element, "Id"), attribute(element, "Target")
			if _, wanted := targets[id]; wanted && !c.dropped {
				targets[id] = target
				size += len(target)
				c.dropped = size > maxLinkBytes
			}
			return nil
		})
	})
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
		text, columnName, isFixed, line, next := m[1], m[2], m[3] != "", m[4], m[5]
		text = strings.ReplaceAll(text, `""`, `"`)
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
