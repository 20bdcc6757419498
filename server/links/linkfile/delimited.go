package linkfile

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
)

// wholeLines in place of a separator makes each line one cell. No text has this character.
const wholeLines = '\uffff'

const quoteNotClosed = `A quote is not closed. Within quotes, write " as "".`

var newline = regexp.MustCompile(`\n`)

// delimitedReader hands encoding/csv one line at a time. Left to itself, that has no limit on a row's size, does not
// end lines at a bare CR, and cannot go back to the rows after a quote that is never closed.
type delimitedReader struct {
	in  *lineReader
	csv *csv.Reader
	// cellPattern matches a cell that starts with a quote and is well formed, or else any other cell.
	cellPattern *regexp.Regexp

	// ahead holds the lines that were read and belong to no finished row.
	ahead []textLine
	// given and givenBytes count what csv has had of them, which is never more than maxLines.
	given, givenBytes, maxLines int
	unread                      strings.Reader
}

// split returns the rows of r that are not blank.
func split(r io.Reader, separator rune) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		d := &delimitedReader{in: &lineReader{in: bufio.NewReader(r)}, cellPattern: regexp.MustCompile(
			fmt.Sprintf(` *("(?:[^"]|"")*(?:"|$)) *(?:[%[1]c]|$)|([^%[1]c]*)(?:[%[1]c]|$)`, separator))}
		d.csv = csv.NewReader(d)
		d.csv.Comma, d.csv.FieldsPerRecord = separator, -1
		nonBlankEntries(d.next)(yield)
	}
}

func (d *delimitedReader) next() (entry, error) {
	first, err := d.line(0)
	if err != nil {
		return entry{}, err
	}
	if first.text == "" || first.tooLong() {
		d.ahead = d.ahead[1:]
		return first.entry(), nil
	}
	e := entry{line: first.number}
	cells, err := d.parse(maxRowBytes, false)
	if isQuoteError(err) {
		d.ahead[0].text = d.requote(first.text)
		cells, err = d.parse(maxRowBytes, false)
	}
	if isQuoteError(err) {
		// The row ends with the line on which the quote opens.
		e.problem = quoteNotClosed
		cells, err = d.parse(1+strings.Count(strings.Join(cells, ""), "\n"), true)
	}
	if err != nil {
		return entry{}, err
	}
	d.restoreLineEnds(cells)
	d.ahead = d.ahead[d.given:]
	e.cells = cells
	e.limitColumns()
	return e, nil
}

// parse reads one row from the first of the lines ahead. With an error, it returns the cells before the bad one.
func (d *delimitedReader) parse(maxLines int, lazyQuotes bool) ([]string, error) {
	d.given, d.givenBytes, d.maxLines = 0, 0, maxLines
	d.csv.LazyQuotes = lazyQuotes
	return d.csv.Read()
}

func isQuoteError(err error) bool {
	return errors.Is(err, csv.ErrQuote) || errors.Is(err, csv.ErrBareQuote)
}

// Read is called by csv, which asks for a further line only within a quoted cell.
func (d *delimitedReader) Read(p []byte) (int, error) {
	if d.unread.Len() == 0 {
		line, err := d.line(d.given)
		if err != nil {
			return 0, err
		}
		d.givenBytes += len(line.text) + 1
		if d.given == d.maxLines || d.given > 0 && d.givenBytes > maxRowBytes {
			return 0, io.EOF
		}
		d.given++
		d.unread.Reset(line.text + "\n")
	}
	return d.unread.Read(p)
}

// line returns the line ahead with index i, which is at most one past those that were read.
func (d *delimitedReader) line(i int) (textLine, error) {
	if i == len(d.ahead) {
		line, err := d.in.next()
		if err != nil {
			return textLine{}, err
		}
		d.ahead = append(d.ahead, line)
	}
	return d.ahead[i], nil
}

// requote makes valid CSV of what people type: spaces around a quoted cell, and quotes that are text, as in
// "Best" offers.
func (d *delimitedReader) requote(line string) string {
	var cells []string
	for _, match := range d.cellPattern.FindAllStringSubmatch(line, maxColumns+1) {
		quoted, plain := match[1], match[2]
		open := strings.HasPrefix(strings.TrimLeft(plain, " "), `"`) && strings.Count(plain, `"`)%2 == 1
		if quoted == "" && !open {
			plain = `"` + strings.ReplaceAll(plain, `"`, `""`) + `"`
		}
		cells = append(cells, quoted+plain)
	}
	return strings.Join(cells, string(d.csv.Comma))
}

// restoreLineEnds puts the file's own line ends back into cells of several lines.
func (d *delimitedReader) restoreLineEnds(cells []string) {
	inner := d.ahead[:d.given-1]
	for i, cell := range cells {
		if strings.Contains(cell, "\n") {
			cells[i] = newline.ReplaceAllStringFunc(cell, func(string) (end string) {
				if len(inner) > 0 {
					end, inner = inner[0].end, inner[1:]
				}
				return end
			})
		}
	}
}
