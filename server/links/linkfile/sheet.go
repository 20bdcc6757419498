package linkfile

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// rows returns the rows of a sheet that are not blank.
func (w *workbook) rows(name string, budget *cellBudget) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		if err := w.readRows(name, budget, yield); err != nil {
			yield(entry{}, explainWorkbook(err))
		}
	}
}

func (w *workbook) readRows(name string, budget *cellBudget, yield func(entry, error) bool) error {
	part, err := w.openPart(name)
	if err != nil {
		return err
	}
	defer part.Close()
	m := newXMLScanner(part)
	var row entry
	var column, size int
	for {
		err := m.next("row", "c")
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		atEnd := err != nil
		if atEnd || m.is("row") {
			hasContent := row.problem != "" || !blank(row.cells)
			if hasContent && !yield(row, nil) {
				return nil
			}
			if atEnd {
				return nil
			}
			line, _ := strconv.Atoi(m.attribute('r'))
			row = entry{line: max(min(line, 1<<30), row.line+1), cells: make([]string, 0, len(row.cells))}
			column, size = 0, 0
			continue
		}
		column = max(column+1, columnNumber(m.attribute('r')))
		cell, err := w.cell(m)
		if err != nil {
			return err
		}
		if err := budget.charge(cell); err != nil {
			return err
		}
		size += len(cell)
		switch {
		case cell == "":
		case size > maxRowBytes:
			row.problem = rowTooLong
		case column > maxColumns:
			row.problem = tooManyColumns
		default:
			row.line = max(1, row.line)
			emptyCells := make([]string, column-1-len(row.cells))
			row.cells = append(row.cells, emptyCells...)
			row.cells = append(row.cells, cell)
		}
	}
}

// columnNumber returns 28 for AB7.
func columnNumber(reference string) (n int) {
	for i := 0; i < min(len(reference), 4) && 'A' <= reference[i] && reference[i] <= 'Z'; i++ {
		n = n*26 + int(reference[i]-'A') + 1
	}
	return n
}

// cell returns a cell as text, a date in ISO form and without a zone.
func (w *workbook) cell(m *xmlScanner) (string, error) {
	kind, styleNumber := m.attribute('t'), m.attribute('s')
	value, err := m.value("c")
	if err != nil || value == "" {
		return "", err
	}
	switch kind {
	case "s":
		value, err = w.strings.get(value)
		return unescapeCell(value), err
	case "b":
		return strconv.FormatBool(value == "1"), nil
	case "", "n":
		style, _ := strconv.Atoi(cmp.Or(styleNumber, "0"))
		return w.number(value, style >= 0 && style < len(w.dateStyles) && w.dateStyles[style]), nil
	default:
		return unescapeCell(value), nil
	}
}

func (w *workbook) number(value string, isDate bool) string {
	n, err := strconv.ParseFloat(value, 64)
	switch {
	case err != nil:
		return value
	case isDate && n >= 1 && n <= lastSerial:
		if w.from1904 {
			n += 1462
		}
		return fromSerial(n).Format(time.DateTime + ".999")
	case strings.ContainsAny(value, ".Ee") && n < 1e15 && n > -1e15:
		return strconv.FormatFloat(n, 'f', -1, 64)
	default:
		return value
	}
}

var cellEscape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescapeCell decodes escapes such as _x000D_, which stand for characters that XML cannot hold.
func unescapeCell(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return cellEscape.ReplaceAllStringFunc(s, func(escape string) string {
		r, _ := strconv.ParseUint(escape[2:6], 16, 16) // The pattern allows nothing else.
		return string(rune(r))
	})
}
