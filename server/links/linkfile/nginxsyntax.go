package linkfile

import (
	"iter"
	"regexp"
	"strings"
)

// nginxStatement is the words before a semicolon or a brace.
type nginxStatement struct {
	line  int
	words []string
	// end is ';', '{' or '}', or 0 where that is missing.
	end     byte
	problem string
}

// nginxToken is a comment, a quoted word whose quote may stay open, the end of a statement, or a word.
var nginxToken = regexp.MustCompile(
	`^\s*(#.*|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|[;{}]|(?:\\.|\$\{|[^\s;{])+)`)

var nginxUnescape = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`)

// nginxSplitter joins the words of lines into statements.
type nginxSplitter struct {
	yield   func(nginxStatement, error) bool
	stopped bool
	pending nginxStatement
	size    int
	// quote is the one that an earlier line left open.
	quote string
}

func nginxStatements(text textFile) iter.Seq2[nginxStatement, error] {
	return func(yield func(nginxStatement, error) bool) {
		s := nginxSplitter{yield: yield}
		for e, err := range lines(text.open()) {
			switch {
			case err != nil:
				yield(nginxStatement{}, err)
				return
			case e.problem != "":
				s.finish(0)
				s.pending = nginxStatement{line: e.line, problem: e.problem}
				s.finish(0)
			default:
				s.read(e.line, trim(e.cells[0]))
			}
			if s.stopped {
				return
			}
		}
		s.finish(0)
	}
}

func (s *nginxSplitter) read(line int, text string) {
	// An entry of a map that lacks its semicolon or its closing quote must not take the next one with it.
	if len(s.pending.words) > 0 && isNginxKey(s.pending.words[0]) && !strings.HasPrefix(text, ";") &&
		(len(s.pending.words) > 1 || s.quote != "") {
		s.finish(0)
	}
	text, s.quote = s.quote+text, ""
	for {
		m := nginxToken.FindStringSubmatch(text)
		if m == nil || m[1][0] == '#' {
			return
		}
		word := m[1]
		text = text[len(m[0]):]
		switch word[0] {
		case '}':
			s.finish(0)
			s.finish('}')
		case ';', '{':
			s.finish(word[0])
		case '"', '\'':
			inner, closed := strings.CutSuffix(word[1:], word[:1])
			if !closed {
				s.quote = word[:1]
			}
			s.add(line, inner)
		default:
			s.add(line, word)
		}
	}
}

func (s *nginxSplitter) add(line int, word string) {
	if s.pending.line == 0 {
		s.pending.line = line
	}
	s.size += len(word) + 1
	if s.size > maxRowBytes {
		s.pending.problem = rowTooLong
		return
	}
	s.pending.words = append(s.pending.words, nginxUnescape.Replace(word))
}

func (s *nginxSplitter) finish(end byte) {
	s.pending.end = end
	if !s.stopped && (s.pending.line > 0 || end == '{' || end == '}') {
		s.stopped = !s.yield(s.pending, nil)
	}
	s.pending, s.size, s.quote = nginxStatement{}, 0, ""
}

// isNginxKey tells the key of a map's entry from the name of a directive.
func isNginxKey(word string) bool { return strings.ContainsAny(word, "/~") }
