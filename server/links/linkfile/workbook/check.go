package workbook

import (
	"cmp"
	"fmt"
	"io"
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

// storedCell is a cell as the file has it.
type storedCell struct {
	Name    string     `xml:"r,attr"`
	Kind    string     `xml:"t,attr"`
	Style   int        `xml:"s,attr"`
	Value   string     `xml:"v"`
	Inline  richText   `xml:"is"`
	Formula *formula   `xml:"f"`
	Unknown []struct{} `xml:",any"` // excelize would take a value from within these.
}

func (w *Workbook) check(file *io.SectionReader) (*archive, error) {
	a, err := w.openArchive(file)
	if err != nil {
		return nil, err
	}
	err = a.readIndex()
	if err == nil && a.styles != "" {
		err = w.formats.read(a)
	}
	if err == nil && a.texts != "" {
		err = a.scan(a.texts, w.measureText)
	}
	for _, s := range w.Sheets {
		if err == nil {
			err = s.check(a)
		}
	}
	return a, err
}

func (w *Workbook) measureText(e element) error {
	if e.Name.Local != "si" {
		return nil
	}
	var text richText
	err := e.decode(&text)
	w.textSizes = append(w.textSizes, int32(text.size()))
	return cmp.Or(err, w.kept.charge(itemOverhead))
}

// sheetChecker refuses a sheet that excelize would misread or spend too much on. On the way it notes what the stream of
// rows leaves out: formats, formulas and hyperlinks. For any of those, excelize would load the whole sheet.
type sheetChecker struct {
	*Sheet
	line, column, rowSize, rowWidth int
	// targets are by the id of a hyperlink, and formulas by the id under which cells share them.
	targets  map[string]string
	formulas map[string]hyperlink
}

func (s *Sheet) check(a *archive) error {
	s.formats, s.links = map[position]format{}, map[position]hyperlink{}
	c := &sheetChecker{Sheet: s, targets: map[string]string{}, formulas: map[string]hyperlink{}}
	if err := c.readTargets(a); err != nil {
		return err
	}
	others := 0
	return a.scan(s.part, func(e element) error {
		switch e.Name.Local {
		case "row":
			return c.startRow(e)
		case "c":
			return c.readCell(e)
		case "hyperlink":
			return c.addHyperlink(e)
		default:
			return countUpTo(&others, maxOtherElements)
		}
	})
}

func (c *sheetChecker) misplaced() error {
	return fmt.Errorf("row %d of %q is out of order", c.line, c.Name)
}

func (c *sheetChecker) startRow(e element) error {
	line, err := strconv.Atoi(cmp.Or(e.attribute("r"), strconv.Itoa(c.line+1)))
	if err != nil || line <= c.line {
		return c.misplaced()
	}
	c.line, c.column, c.rowSize, c.rowWidth = line, -1, 0, 0
	return nil
}

func (c *sheetChecker) readCell(e element) error {
	var cell storedCell
	err := e.decode(&cell)
	number := c.column + 2
	if err == nil && cell.Name != "" {
		number, _, err = excelize.CellNameToCoordinates(cell.Name)
	}
	if err != nil {
		return err
	}
	inSheet := c.line >= 1 && c.line <= excelize.TotalRows && number <= excelize.MaxColumns
	if !inSheet || number-1 <= c.column || len(cell.Unknown) > 0 {
		return c.misplaced()
	}
	c.column = number - 1
	size, err := c.book.sizeOf(cell)
	if err != nil || size == 0 && cell.Formula == nil {
		return err
	}
	c.rowSize += size
	if c.rowSize > maxRowBytes {
		return errRowTooLarge
	}
	// A shared text counts for each cell that shows it, and a row for its empty cells too.
	if err := c.book.unpacked.charge(size + number - c.rowWidth); err != nil {
		return err
	}
	c.rowWidth, c.Width = number, max(c.Width, number)
	c.lines, c.values = c.line, c.values+min(1, size)
	if cell.Formula != nil {
		c.addFormula(*cell.Formula)
	}
	if f := c.book.formats.of(cell); f != plain {
		c.formats[at(c.line, c.column)] = f
		return c.book.kept.charge(itemOverhead)
	}
	return nil
}

func (w *Workbook) sizeOf(cell storedCell) (int, error) {
	if cell.Kind != "s" || cell.Value == "" {
		return len(cell.Value) + cell.Inline.size(), nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(cell.Value))
	if err != nil || n < 0 || n >= len(w.textSizes) {
		return 0, fmt.Errorf("there is no text %q", cell.Value)
	}
	return int(w.textSizes[n]), nil
}
