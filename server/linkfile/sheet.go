package linkfile

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// partReader streams a sheet or the shared strings.
type partReader struct {
	*xml.Decoder
	input *bufio.Reader
	// left is how much XML may be read until the next row or string starts.
	left int
	text []byte
}

// maxElementBytes leaves room for the markup around a row of the largest size.
const maxElementBytes = 4 * maxRowBytes

func newPartReader(part io.Reader) *partReader {
	p := &partReader{left: maxElementBytes}
	p.input = bufio.NewReaderSize(readerFunc(func(b []byte) (int, error) {
		if p.left < 0 {
			return 0, errTooLarge
		}
		n, err := part.Read(b)
		p.left -= n
		return n, err
	}), 64<<10)
	p.Decoder = xml.NewDecoder(p.input)
	return p
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// next returns the next element of one of the names, or io.EOF.
func (p *partReader) next(names ...string) (xml.StartElement, error) {
	for {
		token, err := p.token()
		if err != nil {
			return xml.StartElement{}, err
		}
		if start, ok := token.(xml.StartElement); ok {
			for _, name := range names {
				if start.Name.Local == name {
					return start, nil
				}
			}
			p.left = maxElementBytes
		}
	}
}

func (p *partReader) token() (xml.Token, error) {
	token, err := p.RawToken()
	if err != nil && strings.HasPrefix(err.Error(), "xml: ") { // An unknown version or encoding has no type of its own.
		err = fmt.Errorf("%w: %s", errMalformed, quote(err.Error()))
	}
	return token, err
}

// value returns the text of a cell or a shared string, without formulas and phonetic guides.
func (p *partReader) value(element string) (string, error) {
	p.text = p.text[:0]
	var wanted, phonetic bool
	for {
		token, err := p.token()
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return "", err
		}
		switch t := token.(type) {
		case xml.StartElement:
			phonetic = phonetic || t.Name.Local == "rPh"
			wanted = !phonetic && (t.Name.Local == "v" || t.Name.Local == "t")
		case xml.CharData:
			if wanted {
				p.text = append(p.text, t...)
			}
		case xml.EndElement:
			if t.Name.Local == element {
				return string(p.text), nil
			}
			wanted, phonetic = false, phonetic && t.Name.Local != "rPh"
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// rows returns the rows of a sheet that are not blank.
func (w *workbook) rows(name string) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		if err := w.readRows(name, yield); err != nil {
			yield(entry{}, explainWorkbook(err))
		}
	}
}

func (w *workbook) readRows(name string, yield func(entry, error) bool) error {
	part, err := w.openPart(name)
	if err != nil {
		return err
	}
	defer part.Close()
	p := newPartReader(part)
	var row entry
	var column, size int
	for {
		element, err := p.next("row", "c")
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if element.Name.Local != "c" {
			if (row.problem != "" || !blank(row.cells)) && !yield(row, nil) || err != nil {
				return nil
			}
			line, _ := strconv.Atoi(attribute(element, "r"))
			row = entry{line: max(min(line, 1<<30), row.line+1), cells: make([]string, 0, len(row.cells))}
			column, size, p.left = 0, 0, maxElementBytes
			continue
		}
		cell, err := w.cell(p, element)
		if err != nil {
			return err
		}
		column = max(column+1, columnNumber(attribute(element, "r")))
		switch size += len(cell); {
		case cell == "":
		case size > maxRowBytes:
			row.problem = rowTooLong
		case column > maxColumns:
			row.problem = tooManyColumns
		default:
			row.line = max(1, row.line)
			row.cells = append(append(row.cells, make([]string, column-1-len(row.cells))...), cell)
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
func (w *workbook) cell(p *partReader, element xml.StartElement) (string, error) {
	value, err := p.value("c")
	if err != nil || value == "" {
		return "", err
	}
	switch attribute(element, "t") {
	case "s":
		value, err = w.strings.get(value)
		return unescapeCell(value), err
	case "b":
		return strconv.FormatBool(value == "1"), nil
	case "", "n":
		style, _ := strconv.Atoi(attribute(element, "s"))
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

// unescapeCell reads the form in which workbooks keep what XML cannot hold.
func unescapeCell(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return cellEscape.ReplaceAllStringFunc(s, func(escape string) string {
		r, _ := strconv.ParseUint(escape[2:6], 16, 16) // The pattern allows nothing else.
		return string(rune(r))
	})
}
