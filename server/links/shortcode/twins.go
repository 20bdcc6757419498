package shortcode

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// Keyboards and apps add or drop U+FE0F after an emoji, which nobody can see. Families that differ only in that are
// twins, and form a group. Stored families keep their selectors, because nodes of v1.0.0 read and write them so. A
// group is therefore found by listing the families that it can have, and that list must be short.

// EmojiSelector is the character by which twins differ.
const EmojiSelector = "\ufe0f"

const (
	textSelector = "\ufe0e"
	keycap       = '\u20e3'
	// maxFreePlaces is how many emoji of a code can each have a selector or not. In a code with more, all the emoji
	// of one kind have it or none has, which is what keyboards and apps produce.
	maxFreePlaces = 4
)

// Group returns the name that a family shares with its twins. Without emoji, that is the family itself.
func Group(family string) string {
	bare := strings.ReplaceAll(family, EmojiSelector, "")
	if bare != family && slices.Contains(FamiliesIn(bare), family) {
		return bare
	}
	return family
}

// FamiliesIn returns all the families that have this group, of which there are at most 16.
func FamiliesIn(group string) []string {
	// A twin that ends in a plus would take over the address of another code's preview.
	if text.IsASCII(group) || strings.Contains(group, EmojiSelector) || strings.HasSuffix(group, "+") {
		return []string{group}
	}
	places := selectorPlaces(group)
	used := 0
	for i := range places {
		if len(places) <= maxFreePlaces {
			places[i].kind = 1 << i
		}
		used |= places[i].kind
	}
	var families []string
	for kinds := range used + 1 {
		if kinds&^used == 0 {
			families = append(families, withSelectors(group, places, kinds))
		}
	}
	return families
}

// place is where a selector can stand. Places of one kind, which is a bit, get their selectors together.
type place struct{ offset, kind int }

const (
	// needsSelector is for a character that is drawn as text without one, such as ❤.
	needsSelector = 1 << iota
	// Some keyboards also put one after an older emoji, such as ⭐, and some after every emoji.
	olderEmoji
	newerEmoji
)

func selectorPlaces(bare string) (places []place) {
	for start, r := range bare {
		end := start + utf8.RuneLen(r)
		next, _ := utf8.DecodeRuneInString(bare[end:])
		switch {
		case next == keycap, r == 'ℹ', r == 'ⓜ': // The last is Ⓜ, case-folded.
			places = append(places, place{end, needsSelector})
		case !unicode.Is(emoji, r), unicode.Is(unicode.Regional_Indicator, r), isSkinTone(r), isSkinTone(next):
		case isDrawnAsText(r):
			places = append(places, place{end, needsSelector})
		case r <= 0xffff:
			places = append(places, place{end, olderEmoji})
		default:
			places = append(places, place{end, newerEmoji})
		}
	}
	return places
}

// isDrawnAsText reports whether an emoji needs a selector to be drawn as one. Unicode makes the others wide, but a few
// Japanese signs are wide anyway, and the table of widths does not know the newest emoji, none of which needs one.
func isDrawnAsText(r rune) bool {
	const firstNewBlock = 0x1f700
	isWide := width.LookupRune(r).Kind() == width.EastAsianWide
	return !isWide && r < firstNewBlock || strings.ContainsRune("〰〽㊗㊙🈂🈷", r)
}

func isSkinTone(r rune) bool { return 0x1f3fb <= r && r <= 0x1f3ff }

func withSelectors(bare string, places []place, kinds int) string {
	var b strings.Builder
	written := 0
	for _, p := range places {
		if p.kind&kinds != 0 {
			b.WriteString(bare[written:p.offset])
			b.WriteString(EmojiSelector)
			written = p.offset
		}
	}
	b.WriteString(bare[written:])
	return b.String()
}

var selectorRemover = strings.NewReplacer(EmojiSelector, "", textSelector, "")

func withoutSelectors(s string) string { return selectorRemover.Replace(s) }
