// Package shortcode generates codes, validates aliases and imported codes, and
// decides which stored code an address refers to. An address is the path of a
// short URL without its first slash, as a visitor sent it.
package shortcode

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// maxBytes is longer than any code, so longer addresses need no lookup.
const maxBytes = 1024

// CouldBeCode reports whether the address is worth looking up.
func CouldBeCode(address string) bool {
	return len(address) <= maxBytes && trimPunctuation(address) != "" &&
		text.Storable(address) && !strings.Contains(address, domainSeparator)
}

// trimPunctuation drops the punctuation that sticks to a link at the end of a sentence.
func trimPunctuation(address string) string {
	for address != "" && strings.IndexByte("/.,)]!;:", address[len(address)-1]) >= 0 {
		address = address[:len(address)-1]
	}
	return address
}

// domainSeparator separates the domain's name from the rest of a family. No code contains it.
const domainSeparator = "\n"

// Family returns the lookup key of an address or a code: the domain's name, and
// the text case-folded and without trailing punctuation. An address has the same
// family as every code that it could match, so one lookup finds all the candidates.
// The default domain's name is "".
func Family(domain, address string) string {
	if domain != "" {
		domain += domainSeparator
	}
	return domain + text.Fold(trimPunctuation(address))
}

// DomainOf returns the name of a family's domain.
func DomainOf(family string) string {
	if domain, _, found := strings.Cut(family, domainSeparator); found {
		return domain
	}
	return ""
}

// AppendFamily appends the family to buf, without allocating if the address is ASCII.
func AppendFamily(buf []byte, domain, address string) []byte {
	if !text.IsASCII(address) {
		return append(buf, Family(domain, address)...)
	}
	if domain != "" {
		buf = append(append(buf, domain...), domainSeparator...)
	}
	for _, c := range []byte(trimPunctuation(address)) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		buf = append(buf, c)
	}
	return buf
}

// MaxVariants is how many codes of one family an account can get. All the codes of six letters and digits have no
// more. It is not a limit for all accounts together, or one of them could use it up to keep the others out.
const MaxVariants = 64

// ACMEChallenge reports whether a family is where certificate authorities look for proof of owning a domain. Whoever
// could redirect it would get a certificate, so it is never served.
func ACMEChallenge(family string) bool {
	code := family[strings.Index(family, domainSeparator)+1:]
	return strings.HasPrefix(path.Clean("/"+code)+"/", "/.well-known/acme-challenge/")
}

// Spelling is a code as it is stored.
type Spelling struct {
	Text    string
	AnyCase bool
}

// Match returns the index of the code that an address refers to, among the codes
// of its family, or -1. It prefers, in this order:
//
//  1. the code that equals the address,
//  2. the code that equals the address without its trailing punctuation,
//  3. the code that matches in any letter case.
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
		case code.Text == trimPunctuation(composed):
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

// ExactTexts returns the texts that a code must have to match one of the addresses, unless it matches in any case.
func ExactTexts(addresses ...string) []string {
	texts := make([]string, 0, 2*len(addresses))
	for _, address := range addresses {
		composed := norm.NFC.String(address)
		texts = append(texts, composed, trimPunctuation(composed))
	}
	return texts
}

// Conflicts reports whether adding the new code beside an old one of its family
// would take over an address that reaches the old one.
func Conflicts(added, old Spelling) bool {
	return old.AnyCase || old.Text == added.Text || old.Text == trimPunctuation(added.Text)
}

// Coexist reports whether two codes of a family can both be reached. This is
// weaker than the absence of a conflict, and is enough for one owner's imported codes.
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
