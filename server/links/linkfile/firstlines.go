package linkfile

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// How much of a text is looked at to tell its syntax.
const (
	maxFirstLines     = 200
	maxFirstLineBytes = 2000
)

// firstLines is the start of a text: trimmed lines, without blank ones and # comments.
type firstLines []string

func readFirstLines(head []byte) firstLines {
	var all firstLines
	for line := range bytes.FieldsFuncSeq(head, isLineEnd) {
		text := trim(string(line[:min(len(line), maxFirstLineBytes)]))
		if text != "" && text[0] != '#' {
			all = append(all, text)
		}
		if len(all) == maxFirstLines {
			break
		}
	}
	return all
}

// configLines returns no lines for a table with headers, whose cells may quote any syntax.
func configLines(head []byte) firstLines {
	all := readFirstLines(head)
	if len(all) > 0 && !hasAddress.MatchString(all[0]) && countKnown(looseCells(all[0])) > 1 {
		return nil
	}
	return all
}

// hasAddress keeps the words of a rule such as "Redirect<tab>/link" from counting as headers.
var hasAddress = regexp.MustCompile(`://|(^|\s)"?[/^~]\S`)

// looseCells splits a line at every separator that a table can have.
func looseCells(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;|\t", r) })
}

func (l firstLines) count(is func(string) bool) (n int) {
	for _, line := range l {
		if is(line) {
			n++
		}
	}
	return n
}

func (l firstLines) some(is func(string) bool) bool { return slices.ContainsFunc(l, is) }

func (l firstLines) most(is func(string) bool) bool { return 2*l.count(is) > len(l) }
