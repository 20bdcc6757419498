// Package text checks and compares what people type. Letter case is folded
// here and not in SQL, so that both database engines give the same answers.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

var caseFolder = cases.Fold()

// Fold returns the form that all letter cases and Unicode compositions of s
// share. Stored keys depend on it, so it must not change.
func Fold(s string) string {
	if IsASCII(s) {
		return strings.ToLower(s)
	}
	// ToLower is for Cherokee, where folding swaps the two cases.
	folded := strings.ToLower(caseFolder.String(norm.NFC.String(s)))
	// Turkish İ folds to i with a second dot, which nobody types.
	return norm.NFC.String(strings.ReplaceAll(folded, "i\u0307", "i"))
}

// IsASCII reports whether s has only ASCII bytes.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Storable reports whether both engines accept s as text.
func Storable(s string) bool {
	return utf8.ValidString(s) && strings.IndexByte(s, 0) < 0
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")

// SingleLine returns s as one trimmed line of at most limit characters. A fault
// is attached to field, and its message calls the value noun.
func SingleLine(field, noun, s string, limit int) (string, error) {
	return check(field, noun, strings.TrimSpace(lineBreaks.Replace(s)), limit)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Lines is SingleLine for a text that keeps its tabs and lines. Every line end becomes a line feed.
func Lines(field, noun, s string, limit int) (string, error) {
	return check(field, noun, strings.TrimSpace(lineEnds.Replace(s)), limit)
}

// IsControl reports whether r is a control character other than a tab or a line end.
func IsControl(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r' }

// WithoutControls replaces each run of control characters with a space, and drops those at the ends. A stranger's text
// can then neither start a line nor send escape codes to a terminal.
func WithoutControls(s string) string {
	return strings.Join(strings.FieldsFunc(s, unicode.IsControl), " ")
}

func check(field, noun, s string, limit int) (string, error) {
	if !utf8.ValidString(s) {
		return "", fault.At(field, fault.Invalid, "The %s is not valid UTF-8.", noun)
	}
	if strings.ContainsFunc(s, IsControl) {
		return "", fault.At(field, fault.Invalid, "The %s contains a control character.", noun)
	}
	if n := utf8.RuneCountInString(s); n > limit {
		return "", fault.At(field, fault.Invalid, "The %s has %d characters; the limit is %d.", noun, n, limit)
	}
	return s, nil
}
