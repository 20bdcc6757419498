package linkfile

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"
	"slices"
)

// xmlScanner steps through the tags of a sheet or of the shared strings. It checks
// little, as the archive has checksums. encoding/xml allocates for every token,
// which would take most of the time to read a workbook, and has no limit on a token's size.
type xmlScanner struct {
	scanner *bufio.Scanner
	// These describe the last tag, and hold until the next.
	before, name, attributes, cdata []byte
	opens, closes                   bool

	text []byte
}

func newXMLScanner(part io.Reader) *xmlScanner {
	m := &xmlScanner{scanner: bufio.NewScanner(fullReader{part})}
	m.scanner.Buffer(make([]byte, 64<<10), 2*maxRowBytes)
	m.scanner.Split(m.scan)
	return m
}

// scan is a bufio.SplitFunc for a tag and the text before it.
func (m *xmlScanner) scan(data []byte, atEOF bool) (int, []byte, error) {
	start := bytes.IndexByte(data, '<')
	if start < 0 {
		return 0, nil, nil
	}
	m.before = data[:start]
	m.name, m.cdata = nil, nil
	m.opens, m.closes = false, false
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

func (m *xmlScanner) parse(tag []byte) {
	tag, closing := bytes.CutPrefix(tag, []byte("/"))
	tag, empty := bytes.CutSuffix(tag, []byte("/"))
	m.opens = !closing
	m.closes = closing || empty
	start, end := 0, 0
	for ; end < len(tag) && tag[end] > ' '; end++ {
		if tag[end] == ':' {
			start = end + 1
		}
	}
	m.name, m.attributes = tag[start:end], tag[end:]
}

func (m *xmlScanner) is(name string) bool { return string(m.name) == name }

// step moves to the next tag, or returns io.EOF.
func (m *xmlScanner) step() error {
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
func (m *xmlScanner) next(names ...string) error {
	for {
		if err := m.step(); err != nil {
			return err
		}
		if m.opens && slices.ContainsFunc(names, m.is) {
			return nil
		}
	}
}

// attribute returns a value without unescaping it, which is enough for numbers and references.
func (m *xmlScanner) attribute(name byte) string {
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
func (m *xmlScanner) value(element string) (string, error) {
	m.text = m.text[:0]
	var wanted, phonetic bool
	for !m.closes || !m.is(element) {
		err := m.step()
		if errors.Is(err, io.EOF) {
			return "", io.ErrUnexpectedEOF
		}
		if err != nil {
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
