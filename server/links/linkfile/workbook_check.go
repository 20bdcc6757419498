package linkfile

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// richText is a shared text, or one within a cell.
type richText struct {
	Text string   `xml:"t"`
	Runs []string `xml:"r>t"`
}

func (t richText) size() int { return len(t.Text) + len(strings.Join(t.Runs, "")) }

// checkTexts notes the size of each shared text.
func (w *workbook) checkTexts(a *archive, part string) error {
	if part == "" {
		return nil
	}
	// excelize loads this part in one call that cannot be stopped, so all of its XML counts.
	if err := w.kept.charge(int(a.parts[part].UncompressedSize64)); err != nil {
		return err
	}
	return a.read(part, func(r *partReader) error {
		return r.each(func(token xml.Token) error {
			start, ok := token.(xml.StartElement)
			if !ok || start.Name.Local != "si" {
				return nil
			}
			var text richText
			if err := r.decodeText(&text, &start); err != nil {
				return err
			}
			w.textSize = append(w.textSize, int32(text.size()))
			return w.kept.charge(sharedTextOverhead)
		})
	})
}

// sheetChecker refuses a sheet that excelize would misread or spend too much on. On the way it notes what excelize's
// stream of rows leaves out: formats, formulas and hyperlinks. Asking excelize for those would load the whole sheet,
// and search all hyperlinks for each cell.
type sheetChecker struct {
	*workbook
	sheet  *sheet
	reader *partReader
	links  *linkCollector
	text   cellBudget
	// rowStart is the offset of the last row in the XML, and rowSize the size of its text.
	rowStart          int64
	rowSize           int
	inRow, inCell     bool
	pastRows          bool
	at                position
	kind, style, raw  string
	hasValue, isEmpty bool
	formula           *formula
}

func (w *workbook) checkSheet(a *archive, s *sheet) error {
	s.formats = map[position]int32{}
	c := &sheetChecker{workbook: w, sheet: s, links: newLinkCollector(&w.linkBytes)}
	c.text.limit = w.kept.limit
	err := a.read(s.part, func(r *partReader) error {
		c.reader = r
		return r.each(c.visit)
	})
	if err != nil {
		return err
	}
	return c.links.finish(a, s)
}

func (c *sheetChecker) visit(token xml.Token) error {
	size := c.reader.decoder.InputOffset() - c.rowStart
	if !c.pastRows && (size > maxPartBytes || size > maxRowXMLBytes && c.at.line > 0) {
		return errRowTooLarge
	}
	switch element := token.(type) {
	case xml.StartElement:
		return c.start(element)
	case xml.EndElement:
		switch element.Name.Local {
		case "sheetData":
			if c.inRow {
				return c.misplaced()
			}
			c.pastRows = true
		case "row":
			c.inRow = false
		case "c":
			return c.endCell()
		}
	}
	return nil
}

func (c *sheetChecker) start(element xml.StartElement) error {
	switch name := element.Name.Local; {
	case c.pastRows && name == "hyperlink":
		c.links.addCellLink(element)
	case c.pastRows: // The anchor of a button also has an element named row.
	case name == "row":
		return c.startRow(element)
	case name == "c":
		return c.startCell(element)
	case c.inCell && name == "f":
		c.formula = &formula{}
		return c.reader.decodeText(c.formula, &element)
	case c.inCell && (name == "v" || name == "is"):
		return c.readValue(element)
	}
	return nil
}

func (c *sheetChecker) misplaced() error {
	return fmt.Errorf("%w: row %d of %s is out of order", errMalformed, c.at.line, quote(c.sheet.name))
}

func (c *sheetChecker) startRow(element xml.StartElement) error {
	line, err := strconv.Atoi(cmp.Or(attribute(element, "r"), strconv.Itoa(int(c.at.line)+1)))
	if err != nil || c.inRow || line <= int(c.at.line) || line > excelize.TotalRows {
		return c.misplaced()
	}
	c.at = at(line, -1)
	c.inRow, c.rowSize, c.rowStart = true, 0, c.reader.decoder.InputOffset()
	return nil
}

func (c *sheetChecker) startCell(element xml.StartElement) error {
	column := int(c.at.column) + 1
	if name := attribute(element, "r"); name != "" {
		number, _, err := excelize.CellNameToCoordinates(name)
		if err != nil || number <= column {
			return c.misplaced()
		}
		column = number - 1
	}
	if !c.inRow || c.inCell {
		return c.misplaced()
	}
	c.at.column = int32(column)
	c.kind, c.style = attribute(element, "t"), attribute(element, "s")
	c.inCell, c.hasValue, c.isEmpty, c.formula = true, false, true, nil
	return c.text.charge(cellOverhead)
}

func (c *sheetChecker) readValue(element xml.StartElement) error {
	var text richText
	var into any = &text
	if element.Name.Local == "v" {
		into = &text.Text
	}
	if err := c.reader.decodeText(into, &element); err != nil {
		return err
	}
	size := text.size()
	if c.kind == "s" && size > 0 {
		n, err := strconv.Atoi(strings.TrimSpace(text.Text))
		if err != nil || n < 0 || n >= len(c.textSize) {
			return fmt.Errorf("%w: there is no text %s", errMalformed, quote(text.Text))
		}
		size = int(c.textSize[n])
	}
	// A formula's result may be an empty text, but not an empty number.
	c.hasValue, c.isEmpty = size > 0 || c.kind == "str" || c.kind == "s" || c.kind == "inlineStr", size == 0
	c.raw = text.Text
	c.rowSize += size
	if err := c.text.charge(size); err != nil {
		return err
	}
	if c.rowSize > maxRowBytes {
		return errRowTooLarge
	}
	return nil
}

func (c *sheetChecker) endCell() error {
	if !c.inCell {
		return nil
	}
	c.inCell = false
	if !c.isEmpty {
		c.sheet.values++
	}
	if c.isEmpty && c.formula == nil {
		return nil
	}
	c.sheet.lines, c.sheet.width = int(c.at.line), max(c.sheet.width, int(c.at.column)+1)
	if c.formula != nil {
		c.links.addFormula(c.at, *c.formula)
	}
	format := c.formats.of(c.kind, c.style, c.raw)
	// XlsxWriter stores 0 as the result of every formula.
	if !c.hasValue || c.uncalculated && c.formula != nil && c.raw == "0" {
		format = noStoredValue
	}
	if format == plainValue {
		return nil
	}
	c.sheet.formats[c.at] = format
	return c.kept.charge(keptOverhead)
}
