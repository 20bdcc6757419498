package linkfile

import (
	"bufio"
	"io"
	"strings"
)

// The kinds of token. Punctuation is its own kind.
const (
	sqlEnd    = 0
	sqlWord   = 'w'
	sqlName   = '`'
	sqlString = '\''
)

// sqlScanner reads MySQL's tokens one by one, so that a line can have any length.
type sqlScanner struct {
	r *bufio.Reader
	// err is io.EOF at the end of the file.
	err      error
	lineEnds int

	kind byte
	line int
	// text is cut off just past the limit of a row, and is valid until the next token.
	text []byte
}

func newSQLScanner(r io.Reader) *sqlScanner { return &sqlScanner{r: bufio.NewReaderSize(r, 64<<10)} }

// peek returns the next byte, or 0 at the end.
func (s *sqlScanner) peek() byte {
	if s.err != nil {
		return 0
	}
	next, err := s.r.Peek(1)
	if err != nil {
		s.err = err
		return 0
	}
	return next[0]
}

// take consumes the next byte, or returns 0 at the end.
func (s *sqlScanner) take() byte {
	if s.err != nil {
		return 0
	}
	var b byte
	b, s.err = s.r.ReadByte()
	if b == '\n' || b == '\r' && s.peek() != '\n' {
		s.lineEnds++
	}
	return b
}

func (s *sqlScanner) keep(b byte) {
	if len(s.text) <= maxRowBytes {
		s.text = append(s.text, b)
	}
}

// next moves to the next token, past spaces and comments.
func (s *sqlScanner) next() {
	s.text = s.text[:0]
	for {
		s.line = s.lineEnds + 1
		b := s.take()
		switch {
		case s.err != nil && b == 0:
			s.kind = sqlEnd
			return
		case b <= ' ':
		case b == '#', b == '-' && s.peek() == '-':
			for s.err == nil && s.line > s.lineEnds {
				s.take()
			}
		case b == '/' && s.peek() == '*':
			s.take()
			for s.err == nil && (s.take() != '*' || s.peek() != '/') {
				continue
			}
			s.take()
		case b == '\'', b == '"', b == '`':
			s.readQuoted(b)
			return
		case isSQLWordByte(b):
			s.kind = sqlWord
			s.keep(b)
			for isSQLWordByte(s.peek()) {
				s.keep(s.take())
			}
			return
		default:
			s.kind = b
			s.keep(b)
			return
		}
	}
}

func isSQLWordByte(b byte) bool {
	return b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '_' || b == '$' || b >= 0x80
}

var sqlEscapes = map[byte]string{
	'0': "\x00", 'b': "\b", 'n': "\n", 'r': "\r", 't': "\t", 'Z': "\x1a", '%': `\%`, '_': `\_`,
}

func (s *sqlScanner) readQuoted(mark byte) {
	s.kind = sqlString
	if mark == '`' {
		s.kind = sqlName
	}
	for {
		b := s.take()
		switch {
		case s.err != nil:
			s.kind = sqlEnd
			return
		case b == mark && s.peek() != mark:
			return
		case b == mark:
			s.keep(s.take())
		case b == '\\' && mark != '`':
			b = s.take()
			meaning, special := sqlEscapes[b]
			if !special {
				s.keep(b)
			}
			for i := range len(meaning) {
				s.keep(meaning[i])
			}
		default:
			s.keep(b)
		}
	}
}

// is reports whether the token is one of these keywords.
func (s *sqlScanner) is(keywords ...string) bool {
	if s.kind != sqlWord {
		return false
	}
	for _, keyword := range keywords {
		if len(s.text) == len(keyword) && strings.EqualFold(string(s.text), keyword) {
			return true
		}
	}
	return false
}

// name returns the token as the name of a table or a column.
func (s *sqlScanner) name() string { return strings.ToLower(shorten(string(s.text), 200)) }

// tableName moves past the keywords before a table's name, and past the name with its database.
func (s *sqlScanner) tableName() string {
	for s.is("INTO", "IGNORE", "DELAYED", "LOW_PRIORITY", "HIGH_PRIORITY", "IF", "NOT", "EXISTS") {
		s.next()
	}
	for {
		name := s.name()
		s.next()
		if s.kind != '.' {
			return name
		}
		s.next()
	}
}

// columnNames moves past the list in brackets of an INSERT or a CREATE TABLE.
func (s *sqlScanner) columnNames() []string {
	var names []string
	for depth, starts := 1, true; depth > 0 && s.kind != sqlEnd; {
		s.next()
		isIndex := s.is("PRIMARY", "KEY", "UNIQUE", "INDEX", "FULLTEXT", "SPATIAL", "CONSTRAINT", "FOREIGN", "CHECK")
		if starts && !isIndex && len(names) <= maxColumns {
			names = append(names, s.name())
		}
		switch s.kind {
		case '(':
			depth++
		case ')':
			depth--
		}
		starts = depth == 1 && s.kind == ','
	}
	s.next()
	return names
}
