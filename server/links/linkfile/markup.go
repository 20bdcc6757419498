package linkfile

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"
	"slices"
)

// markup steps through the tags of a sheet or of the shared strings. It checks
// little, as the archive has checksums. encoding/xml allocates for every token,
// which made it most of the time that a workbook took, and has no bound on one.
type markup struct {
	scanner *bufio.Scanner
	// These describe the last tag, and hold until the next.
	before, name, attributes, cdata []byte
	opens, closes                   bool

	text []byte
}

func newMarkup(part io.Reader) *markup {
	m := &markup{scanner: bufio.NewScanner(filling{part})}
	m.scanner.Buffer(make([]byte, 64<<10), 2*maxRowBytes)
	m.scanner.Split(m.scan)
	return m
}

// scan is a bufio.SplitFunc for a tag and the text before it.
func (m *markup) scan(data []byte, atEOF bool) (int, []byte, error) {
	start := bytes.IndexByte(data, '<')
	if start < 0 {
		return 0, nil, nil
	}
	m.before, m.name, m.cdata, m.opens, m.closes = data[:start], nil, nil, false, false
	rest := data[start+1:]
	var size int
	if comment, ok := bytes.CutPrefix(rest, []byte("!--")); ok {
		_, rest, ok = bytes.Cut(comment, []byte("-->"))
		size = consumed(data, rest, ok)
	} else if section, ok := bytes.CutPrefix(rest, []byte("![CDATA[")); ok {
		m.cdata, rest, ok = bytes.Cut(section, []byte("]]>"))
		size = consumed(data, rest, ok)
	} else if end := tagEnd(rest); end >= 0 {
		m.parse(rest[:end])
		size = start + end + 2
	}
	switch {
	case size > 0:
		return size, data[:0], nil
	case atEOF:
		return 0, nil, io.ErrUnexpectedEOF
	default:
		return 0, nil, nil
	}
}

func consumed(data, rest []byte, found bool) int {
	if !found {
		return 0
	}
	return len(data) - len(rest)
}

// tagEnd finds the first > outside quotes.
func tagEnd(data []byte) int {
	var quote byte
	for i, b := range data {
		switch {
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '"' || b == '\'':
			quote = b
		case b == '>':
			return i
		}
	}
	return -1
}

func (m *markup) parse(tag []byte) {
	tag, closing := bytes.CutPrefix(tag, []byte("/"))
	tag, empty := bytes.CutSuffix(tag, []byte("/"))
	m.opens, m.closes = !closing, closing || empty
	start, end := 0, 0
	for ; end < len(tag) && tag[end] > ' '; end++ {
		if tag[end] == ':' {
			start = end + 1
		}
	}
	m.name, m.attributes = tag[start:end], tag[end:]
}

func (m *markup) is(name string) bool { return string(m.name) == name }

// step moves to the next tag, or returns io.EOF.
func (m *markup) step() error {
	if m.scanner.Scan() {
		return nil
	}
	switch err := m.scanner.Err(); {
	case err == nil:
		return io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return errTooLarge
	default:
		return err
	}
}

// next moves to the next element that has one of the names.
func (m *markup) next(names ...string) error {
	for {
		if err := m.step(); err != nil || m.opens && slices.ContainsFunc(names, m.is) {
			return err
		}
	}
}

// attribute returns a value as it is written, which will do for numbers and references.
func (m *markup) attribute(name byte) string {
	for rest := m.attributes; ; {
		key, value, _ := bytes.Cut(rest, []byte("="))
		value = bytes.TrimSpace(value)
		if len(value) == 0 {
			return ""
		}
		value, rest, _ = bytes.Cut(value[1:], value[:1])
		key = bytes.TrimSpace(key)
		if len(key) == 1 && key[0] == name {
			return string(value)
		}
	}
}

// value reads to the end of a cell or a shared string, and returns its text without formulas and phonetic guides.
func (m *markup) value(element string) (string, error) {
	m.text = m.text[:0]
	var wanted, phonetic bool
	for !m.closes || !m.is(element) {
		if err := m.step(); errors.Is(err, io.EOF) {
			return "", io.ErrUnexpectedEOF
		} else if err != nil {
			return "", err
		}
		if wanted {
			if bytes.IndexByte(m.before, '&') >= 0 {
				m.before = []byte(html.UnescapeString(string(m.before)))
			}
			m.text = append(append(m.text, m.before...), m.cdata...)
			if len(m.text) > maxRowBytes {
				return "", errTooLarge
			}
		}
		if m.is("rPh") {
			phonetic = !m.closes
		}
		if m.name != nil {
			wanted = !phonetic && !m.closes && (m.is("v") || m.is("t"))
		}
	}
	if bytes.IndexByte(m.text, 0) >= 0 {
		return "", errMalformed
	}
	return string(m.text), nil
}
