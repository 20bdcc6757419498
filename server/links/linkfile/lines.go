package linkfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
)

// lines returns each line of r that is not blank as an entry of one cell. A line that is too long has a problem and
// no cell.
func lines(r io.Reader) iter.Seq2[entry, error] {
	reader := &lineReader{in: bufio.NewReader(r)}
	return nonBlankEntries(func() (entry, error) {
		line, err := reader.next()
		return line.entry(), err
	})
}

// nonBlankEntries calls next until it fails or returns io.EOF.
func nonBlankEntries(next func() (entry, error)) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		for {
			e, err := next()
			if err == nil && e.problem == "" && blank(e.cells) {
				continue
			}
			if errors.Is(err, io.EOF) || !yield(e, err) || err != nil {
				return
			}
		}
	}
}

func blank(cells []string) bool {
	for _, cell := range cells {
		if strings.Trim(cell, " \t\u00a0\ufeff\x1a") != "" { // DOS ends a file with 1A.
			return false
		}
	}
	return true
}

type textLine struct {
	number    int
	text, end string
}

func (l textLine) tooLong() bool { return len(l.text) > maxRowBytes }

func (l textLine) entry() entry {
	if l.tooLong() {
		return entry{line: l.number, problem: rowTooLong}
	}
	return entry{line: l.number, cells: []string{l.text}}
}

// lineReader ends lines at LF, CRLF or CR. Of a line that is too long, it keeps just enough to show that.
type lineReader struct {
	in     *bufio.Reader
	number int
	buffer []byte
}

func (r *lineReader) next() (textLine, error) {
	r.buffer = r.buffer[:0]
	end := ""
	for end == "" {
		b, err := r.in.ReadByte()
		if errors.Is(err, io.EOF) && len(r.buffer) > 0 {
			break
		}
		switch {
		case err != nil:
			return textLine{}, err
		case b == '\n':
			end = "\n"
		case b == '\r':
			end = r.finishCR()
		case len(r.buffer) <= maxRowBytes:
			r.buffer = append(r.buffer, b)
		}
	}
	r.number++
	return textLine{number: r.number, text: string(r.buffer), end: end}, nil
}

// finishCR reads the LF of a CRLF, and returns the line end. An error is left for the next read to meet.
func (r *lineReader) finishCR() string {
	if next, _ := r.in.Peek(1); string(next) != "\n" {
		return "\r"
	}
	_, _ = r.in.Discard(1)
	return "\r\n"
}

func countLines(text []byte) int {
	n := bytes.Count(text, []byte("\n"))
	if returns := bytes.Count(text, []byte("\r")); returns > 0 {
		n += returns - bytes.Count(text, []byte("\r\n"))
	}
	return n
}

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' }
