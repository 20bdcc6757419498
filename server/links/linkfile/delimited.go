package linkfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
)

// wholeLines in place of a separator makes each line one cell.
const wholeLines = '\n'

// splitter cuts text into rows of cells. encoding/csv does not fit: it has no limit on
// a row's size, does not end lines at a bare CR, and reads all rows after an unclosed quote as one cell.
type splitter struct {
	separator byte
	// verbatim gives quotes no meaning.
	verbatim bool

	row      entry
	lines    int  // Line ends passed.
	skipping bool // Within the rest of a line that is too long.
	text     []byte
	ends     []int
}

// split returns the rows of r that are not blank.
func split(r io.Reader, s splitter) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		scanner := bufio.NewScanner(fullReader{r})
		scanner.Buffer(make([]byte, 64<<10), 2*maxRowBytes)
		scanner.Split(s.scan)
		for scanner.Scan() {
			if (s.row.problem != "" || !blank(s.row.cells)) && !yield(s.row, nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(entry{}, err)
		}
	}
}

// fullReader makes every read a full one, so that a long row is not scanned again for each small piece of it.
type fullReader struct{ io.Reader }

func (f fullReader) Read(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = f.Reader.Read(p[n:])
		n += more
	}
	if n > 0 && errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

func blank(cells []string) bool {
	for _, cell := range cells {
		if strings.Trim(cell, " \t\u00a0\ufeff\x1a") != "" { // DOS ends a file with 1A.
			return false
		}
	}
	return true
}

// scan is a bufio.SplitFunc that leaves its result in s.row.
func (s *splitter) scan(data []byte, atEOF bool) (int, []byte, error) {
	if len(data) == 0 {
		return 0, nil, nil
	}
	s.row = entry{line: s.lines + 1}
	var end int
	if s.skipping {
		end = bytes.IndexAny(data, "\r\n")
	} else {
		// Once data is longer than any row, an open quote counts as unclosed.
		final := atEOF || len(data) > maxRowBytes+1
		end = s.readRow(data[:min(len(data), maxRowBytes+1)], final)
		if end < 0 {
			return 0, nil, nil
		}
		if end > maxRowBytes {
			s.row = entry{line: s.row.line, problem: rowTooLong}
			s.skipping = true
			s.lines += countLines(data[:maxRowBytes])
			return maxRowBytes, data[:0], nil
		}
	}
	if end < 0 {
		return len(data), data[:0], nil
	}
	next := min(end+1, len(data))
	if next == len(data) && !atEOF {
		return 0, nil, nil // The line end may be half of a CRLF.
	}
	if bytes.HasPrefix(data[end:], []byte("\r\n")) {
		next++
	}
	s.lines += countLines(data[:next])
	s.skipping = false
	return next, data[:0], nil
}

func countLines(text []byte) int {
	n := bytes.Count(text, []byte("\n"))
	if returns := bytes.Count(text, []byte("\r")); returns > 0 {
		n += returns - bytes.Count(text, []byte("\r\n"))
	}
	return n
}

// readRow reads one row and returns where its line end is, or -1 if it needs more than data.
func (s *splitter) readRow(data []byte, final bool) int {
	s.text, s.ends = s.text[:0], s.ends[:0]
	at := 0
	for {
		size := s.cell(data[at:], final)
		at += size
		if size < 0 || at == len(data) && !final {
			return -1
		}
		if len(s.ends) < maxColumns {
			s.ends = append(s.ends, len(s.text))
		} else if len(s.text) > s.ends[maxColumns-1] {
			s.row.problem = tooManyColumns
		}
		if at == len(data) || data[at] == '\n' || data[at] == '\r' {
			break
		}
		at++
	}
	text, start := string(s.text), 0
	s.row.cells = make([]string, len(s.ends))
	for i, end := range s.ends {
		s.row.cells[i] = text[start:end]
		start = end
	}
	return at
}

func (s *splitter) endsCell(b byte) bool { return b == s.separator || b == '\n' || b == '\r' }

// cell adds the first cell of data to s.text and returns its size in data, or -1 if it needs more.
func (s *splitter) cell(data []byte, final bool) int {
	open := skipSpaces(data, 0)
	quoted := !s.verbatim && open < len(data) && data[open] == '"'
	if quoted {
		closing := closingQuote(data, open+1)
		end := skipSpaces(data, min(closing+1, len(data)))
		if end == len(data) && !final {
			return -1
		}
		if closing < len(data) && (end == len(data) || s.endsCell(data[end])) {
			for i := open + 1; i < closing; i++ {
				s.text = append(s.text, data[i])
				if data[i] == '"' {
					i++
				}
			}
			return end
		}
	}
	// A quote that does not enclose the cell is text, as in: "Best" offers
	end := 0
	for end < len(data) && !s.endsCell(data[end]) {
		end++
	}
	if quoted && bytes.Count(data[:end], []byte(`"`))%2 == 1 {
		s.row.problem = `A quote is not closed. Within quotes, write " as "".`
	}
	s.text = append(s.text, data[:end]...)
	return end
}

func skipSpaces(data []byte, at int) int {
	for at < len(data) && data[at] == ' ' {
		at++
	}
	return at
}

// closingQuote returns the place of the first quote that is not doubled, or len(data).
func closingQuote(data []byte, at int) int {
	for {
		i := bytes.IndexByte(data[at:], '"')
		if i < 0 {
			return len(data)
		}
		at += i + 1
		if at == len(data) || data[at] != '"' {
			return at - 1
		}
		at++
	}
}

// lines returns each line of r that is not blank as an entry of one cell. A line that is too long has a problem and
// no cell.
func lines(r io.Reader) iter.Seq2[entry, error] {
	return split(r, splitter{separator: wholeLines, verbatim: true})
}
