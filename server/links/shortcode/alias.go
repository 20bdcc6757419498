package shortcode

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

const maxAliasLength = 100

// ParseAlias returns the alias in NFC, or a fault that says what is wrong with
// it. It never trims or replaces characters: people print aliases, and
// must get what they asked for.
func ParseAlias(alias string) (Spelling, error) {
	invalid := func(format string, args ...any) (Spelling, error) {
		return Spelling{}, fault.At("alias", fault.Invalid, format, args...)
	}
	if !utf8.ValidString(alias) {
		return invalid("The alias is not valid UTF-8.")
	}
	alias = norm.NFC.String(alias)
	if n := utf8.RuneCountInString(alias); n < 1 || n > maxAliasLength {
		return invalid("An alias has 1 to %d characters; this one has %d.", maxAliasLength, n)
	}
	previous := rune(0)
	for _, r := range alias {
		switch {
		case allowedInAlias(r, previous):
			previous = r
		case unicode.IsSpace(r):
			return invalid("An alias cannot contain spaces. Try - or _ instead.")
		default:
			return invalid("An alias cannot contain %+q. Use letters, digits, emoji or - _ . ~ /", r)
		}
	}
	if strings.HasPrefix(alias, ".") || strings.HasSuffix(alias, ".") {
		return invalid("An alias cannot start or end with a dot.")
	}
	segments := strings.Split(alias, "/")
	for _, segment := range segments {
		if segment == "" {
			return invalid("An alias cannot start or end with a slash, or have two in a row.")
		}
		if strings.Trim(segment, ".") == "" {
			return invalid("An alias cannot have only dots between two slashes.")
		}
	}
	if Reserved(segments[0]) {
		return Spelling{}, fault.At("alias", fault.Reserved, "“%s” is one of Linnet's own addresses.", segments[0])
	}
	return Spelling{Text: alias, AnyCase: true}, nil
}

func allowedInAlias(r, previous rune) bool {
	switch {
	case unicode.In(r, unicode.Letter, unicode.Mark, unicode.Nd, emoji), strings.ContainsRune("-_.~/", r):
		return true
	case r == '\u200d', isFlagTag(r):
		// Invisible alone, these join emoji into families, professions and flags.
		return unicode.In(previous, emoji, unicode.Variation_Selector) || previous >= '\U000e0020'
	default:
		return false
	}
}

func isFlagTag(r rune) bool { return '\U000e0020' <= r && r <= '\U000e007f' }

// emoji covers the blocks that emoji are drawn from, with the code points that
// Unicode keeps free for future ones.
var emoji = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x00a9, Hi: 0x00ae, Stride: 5},
		{Lo: 0x203c, Hi: 0x2049, Stride: 13},
		{Lo: 0x2122, Hi: 0x2122, Stride: 1},
		{Lo: 0x2194, Hi: 0x21aa, Stride: 1},
		{Lo: 0x231a, Hi: 0x23fa, Stride: 1},
		{Lo: 0x24c2, Hi: 0x24c2, Stride: 1},
		{Lo: 0x25aa, Hi: 0x27bf, Stride: 1},
		{Lo: 0x2934, Hi: 0x2935, Stride: 1},
		{Lo: 0x2b05, Hi: 0x2b55, Stride: 1},
		{Lo: 0x3030, Hi: 0x303d, Stride: 13},
		{Lo: 0x3297, Hi: 0x3299, Stride: 2},
	},
	R32: []unicode.Range32{{Lo: 0x1f000, Hi: 0x1faff, Stride: 1}},
}
