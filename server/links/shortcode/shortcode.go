// Package shortcode generates codes, validates aliases and imported codes, and
// decides which stored code an address refers to. An address is the path of a
// short URL without its first slash, as a visitor sent it.
package shortcode

import (
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// maxBytes is longer than any code, so longer addresses need no lookup.
const maxBytes = 1024

// CouldBeCode reports whether the address is worth looking up as it is.
func CouldBeCode(address string) bool {
	last, _ := utf8.DecodeLastRuneInString(trimPunctuation(address))
	return hasFamily(address) && !forbiddenInCode(last)
}

func hasFamily(address string) bool {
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
// the text case-folded and without trailing punctuation. The default domain's name
// is "". Families are stored, so the result must not change.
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

// AppendGroup appends the group of the address's family to buf, without allocating if the address is ASCII.
func AppendGroup(buf []byte, domain, address string) []byte {
	if !text.IsASCII(address) {
		return append(buf, Group(Family(domain, address))...)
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

// MaxCaseVariants is how many codes of one family an account can get. A code of six letters has that many
// spellings. It is not a limit for all accounts together, or one of them could use it up to keep the others out.
const MaxCaseVariants = 64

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

// How well a code matches an address, from worst to best.
const (
	noMatch = iota
	twinInAnyCase
	twinTrimmed
	twinExact
	inAnyCase
	trimmedMatch
	exactMatch
)

// Match returns the index of the code that an address refers to, among the codes
// of its group, or -1. It prefers, in this order:
//
//  1. the code that equals the address,
//  2. the code that equals the address without its trailing punctuation,
//  3. the code of its own family that matches in any letter case,
//  4. a twin that matches in one of those ways, apart from its selectors.
func Match[T any](address string, group []T, spelling func(*T) Spelling) int {
	ascii := text.IsASCII(address)
	if !ascii {
		address = norm.NFC.String(address)
	}
	best, bestRank := -1, noMatch
	for i := range group {
		code := spelling(&group[i])
		rank := rankOf(code, address, ascii)
		if rank == exactMatch {
			return i
		}
		// The order in which twins are loaded must decide nothing.
		if rank > bestRank || rank == bestRank && best >= 0 && code.Text < spelling(&group[best]).Text {
			best, bestRank = i, rank
		}
	}
	return best
}

func rankOf(code Spelling, address string, ascii bool) int {
	switch {
	case code.Text == address:
		return exactMatch
	case code.Text == trimPunctuation(address):
		return trimmedMatch
	case code.AnyCase && (ascii || Family("", code.Text) == Family("", address)):
		return inAnyCase
	case ascii:
		return noMatch
	case withoutSelectors(code.Text) == withoutSelectors(address):
		return twinExact
	case withoutSelectors(code.Text) == withoutSelectors(trimPunctuation(address)):
		return twinTrimmed
	case code.AnyCase:
		return twinInAnyCase
	default:
		return noMatch
	}
}

// ExactTexts returns the texts that a code must have to match one of the addresses, unless it matches in any case
// or is a twin.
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
