// Package shortcode makes codes, checks aliases, and decides which stored code
// an address means.
package shortcode

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// maxBytes is longer than any code, so longer addresses need no lookup.
const maxBytes = 1024

// CouldBeCode reports whether the address could mean a code at all.
func CouldBeCode(address string) bool {
	return len(address) <= maxBytes && trim(address) != "" && text.Storable(address) && !strings.Contains(address, afterDomain)
}

// trim drops the punctuation that sticks to a link at the end of a sentence.
func trim(address string) string {
	for address != "" && strings.IndexByte("/.,)]!;:", address[len(address)-1]) >= 0 {
		address = address[:len(address)-1]
	}
	return address
}

// afterDomain ends the domain's name in a family. No address contains it.
const afterDomain = "\n"

// Family returns what an address has in common with every code on the domain that
// it could mean. One lookup by family therefore finds all the candidates. The
// default domain's name is "".
func Family(domain, address string) string {
	if domain != "" {
		domain += afterDomain
	}
	return domain + text.Fold(trim(address))
}

// DomainOf returns the name of a family's domain.
func DomainOf(family string) string { return family[:max(0, strings.Index(family, afterDomain))] }

// AppendFamily appends the family to buf, without allocating if the address is ASCII.
func AppendFamily(buf []byte, domain, address string) []byte {
	if !text.IsASCII(address) {
		return append(buf, Family(domain, address)...)
	}
	if domain != "" {
		buf = append(append(buf, domain...), afterDomain...)
	}
	for _, c := range []byte(trim(address)) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		buf = append(buf, c)
	}
	return buf
}

// Spelling is a code as it is stored.
type Spelling struct {
	Text    string
	AnyCase bool
}

// Match returns the index of the member of the address's family that it means,
// or -1: the exact code, else the code without trailing punctuation, else the
// one that matches in any letter case.
func Match[T any](address string, family []T, spelling func(*T) Spelling) int {
	composed := address
	if !text.IsASCII(address) {
		composed = norm.NFC.String(address)
	}
	trimmed, anyCase := -1, -1
	for i := range family {
		switch code := spelling(&family[i]); {
		case code.Text == composed:
			return i
		case code.Text == trim(composed):
			trimmed = i
		case code.AnyCase:
			anyCase = i
		}
	}
	if trimmed >= 0 {
		return trimmed
	}
	return anyCase
}

// Conflicts reports whether adding the new code beside an old one of its family
// would take over an address that reaches the old one.
func Conflicts(added, old Spelling) bool {
	return old.AnyCase || old.Text == added.Text || old.Text == trim(added.Text)
}

// Coexist reports whether two codes of a family can both be reached, which is
// enough for one owner's imported codes.
func Coexist(a, b Spelling) bool { return a.Text != b.Text && (!a.AnyCase || !b.AnyCase) }

// Reserved reports whether the code begins with one of Linnet's own routes. The
// list never grows, so that no release can shadow somebody's alias.
func Reserved(code string) bool {
	first, _, _ := strings.Cut(Family("", code), "/")
	switch first {
	case "app", "api", "graphql", "l", "-", "robots.txt", "favicon.ico":
		return true
	default:
		return false
	}
}
