package linkfile

import (
	"hash/maphash"
	"regexp"
	"strings"
	"time"
	"unicode"
)

const (
	// profileValues is how many of a column's values tell what it is. Empty cells do not count.
	profileValues = 1000
	// profileBytes is how much of a value is looked at.
	profileBytes = 2048
)

// shape is what a value looks like.
type shape int

const (
	shapeText shape = iota
	// shapeURL has a scheme or starts with a host.
	shapeURL
	// shapePath is like /menu, docs/menu or menu.html.
	shapePath
	// shapeWord could be a code.
	shapeWord
	shapeNumber
	shapeDate
	shapeFlag
	shapeCount // The number of shapes.
)

var (
	rootedPath     = regexp.MustCompile(`^(\^/?|/)(\S|$)`)
	redirectStatus = regexp.MustCompile(`^(?i)(30[12378](\.0+)?|permanent|temporary)$`)
	otherStatus    = regexp.MustCompile(`^(200|30[04]|4[015]\d|50\d)(\.0+)?$`)
	slugLike       = regexp.MustCompile(`^[a-z\d][\w-]{0,31}$`)
	imageName      = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|svg|webp|avif|ico)($|\?)`)
)

func shapeOf(value string) shape {
	switch {
	case strings.HasPrefix(value, "https://"):
		return shapeURL
	case rootedPath.MatchString(value):
		return shapePath
	case numberLike.MatchString(value) && !isDate(value):
		return shapeNumber
	case strings.ContainsFunc(value, unicode.IsDigit) && isDate(value):
		return shapeDate
	case oneOf(value, "true", "false", "yes", "no"):
		return shapeFlag
	case strings.ContainsAny(value, "./") && !strings.ContainsAny(value, " {[\"") && isRelative(value):
		return shapePath
	case isURL(value):
		return shapeURL
	case isCodeLike(value):
		return shapeWord
	default:
		return shapeText
	}
}

// profile is what the first values of a column look like.
type profile struct {
	// relative is about all values: one of them would need a base URL as a destination.
	relative bool
	values   int
	shapes   [shapeCount]int
	// distinct has a hash of each value, and hosts of each URL's host without "www.".
	distinct, hosts map[uint64]bool
	// rooted counts paths that start with a slash, and brief the words that are no longer than codes usually are.
	rooted, brief int
	// slugs counts the words that are written as codes are, and unlike names: "menu" and "aB3", but not "Menu".
	slugs int
	// goLinks counts values such as go/menu, and withScheme those such as https://example.com.
	goLinks, withScheme int
	// withPath counts URLs that could be old addresses, and short the addresses that have one brief segment.
	withPath, short, onShortener, images int
	redirects, otherStatuses             int
	// pastDates counts dates that have passed and need no date order.
	pastDates int
	// counts is the number of whole numbers, and falls how many are no larger than the one before.
	counts, falls int
	lastCount     int64
}

var profileSeed = maphash.MakeSeed()

// publicShorteners are hosts that are known to serve short links.
var publicShorteners = strings.Fields("bit.ly j.mp tinyurl.com t.co goo.gl ow.ly is.gd buff.ly rebrand.ly rb.gy " +
	"cutt.ly t.ly dub.sh kutt.it tiny.cc shorturl.at")

func (p *profile) add(cell string) {
	value := trim(cell)
	p.relative = p.relative || isRelative(value)
	if p.values == profileValues || value == "" || isNullWord(value) {
		return
	}
	if p.values == 0 {
		p.distinct, p.hosts = map[uint64]bool{}, map[uint64]bool{}
	}
	p.values++
	p.distinct[maphash.String(profileSeed, value)] = true
	value = value[:min(len(value), profileBytes)]
	s := shapeOf(value)
	p.shapes[s]++
	p.redirects += oneIf(redirectStatus.MatchString(value))
	p.otherStatuses += oneIf(otherStatus.MatchString(value))
	p.goLinks += oneIf(isGoLink(value))
	switch s {
	case shapeURL:
		p.addURL(value)
	case shapePath:
		p.rooted += oneIf(rootedPath.MatchString(value))
		p.images += oneIf(imageName.MatchString(value))
		p.short += oneIf(isShortPath(strings.Trim(value, "/")))
	case shapeWord:
		p.brief += oneIf(len([]rune(value)) <= 16)
		p.slugs += oneIf(slugLike.MatchString(value))
	case shapeDate:
		t, err := parseTime(value, unknownOrder, time.UTC)
		p.pastDates += oneIf(err == nil && t.Before(time.Now()))
	case shapeNumber:
		p.addNumber(value)
	default:
	}
}

func (p *profile) addURL(value string) {
	short := parseShortURL(value)
	if short.Domain == "" { // A host alone, or an address such as mailto:.
		short = Code{Domain: value}
	}
	host := strings.TrimPrefix(short.Domain, "www.")
	p.hosts[maphash.String(profileSeed, host)] = true
	p.withScheme += oneIf(strings.Contains(value, "://"))
	p.onShortener += oneIf(oneOf(host, publicShorteners...))
	p.images += oneIf(imageName.MatchString(value))
	if short.Text != "" && !strings.ContainsAny(value, "?#") {
		p.withPath++
		p.short += oneIf(isShortPath(short.Text))
	}
}

func isShortPath(path string) bool { return len(path) <= 32 && !strings.ContainsAny(path, "/.?") }

func (p *profile) addNumber(value string) {
	n, err := parseCount(value)
	if err != nil || n >= 1e8 { // More is a Unix time or an id.
		return
	}
	p.falls += oneIf(p.counts > 0 && n <= p.lastCount)
	p.counts++
	p.lastCount = n
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// most reports whether n is at least half of the values, and nearlyAll whether it is nine in ten.
func (p *profile) most(n int) bool      { return n > 0 && 2*n >= p.values }
func (p *profile) nearlyAll(n int) bool { return n > 0 && 10*n >= 9*p.values }

// holdsAddresses allows for many broken values, whose rows are then reported.
func (p *profile) holdsAddresses() bool { return 3*(p.shapes[shapeURL]+p.shapes[shapePath]) > p.values }

func (p *profile) holdsURLs() bool {
	return p.holdsAddresses() && p.shapes[shapeURL] >= p.shapes[shapePath]
}

func (p *profile) holdsPaths() bool { return p.holdsAddresses() && !p.holdsURLs() }

// holdsWords allows for codes that are numbers.
func (p *profile) holdsWords() bool {
	words := p.shapes[shapeWord]
	return words > 0 && p.most(words+p.shapes[shapeNumber]) && !p.holdsAddresses() && !p.holdsStatuses()
}

func (p *profile) holdsNumbers() bool { return p.nearlyAll(p.shapes[shapeNumber]) }

func (p *profile) holdsStatuses() bool {
	return p.most(p.redirects) && p.redirects+p.otherStatuses == p.values
}

// mostlyStatuses allows for pages that are gone, and for a few bad values.
func (p *profile) mostlyStatuses() bool {
	return p.redirects > 0 && 3*(p.redirects+p.otherStatuses) >= 2*p.values
}

// repeats reports whether too many values are the same for each to be a link's address.
func (p *profile) repeats() bool { return 4*len(p.distinct) <= 3*p.values }

// looksShort reports whether the values are like one shortener's URLs.
func (p *profile) looksShort() bool { return len(p.hosts) == 1 && p.nearlyAll(p.short) && !p.repeats() }

// couldBeOld reports whether the values could be the addresses that visitors come to.
func (p *profile) couldBeOld() bool {
	if !p.holdsAddresses() || p.most(p.images) || 2*len(p.distinct) <= p.values {
		return false
	}
	return p.holdsPaths() || p.most(p.withPath) && len(p.hosts) <= max(3, p.values/4)
}

// looksOlderThan reports whether anything about two columns of addresses says that p leads to other. There can be
// such signs both ways.
func (p *profile) looksOlderThan(other *profile) bool {
	switch {
	case other.repeats() && !p.repeats():
		return true
	case p.holdsPaths():
		return other.shapes[shapeURL] > 0 && p.shapes[shapeURL] == 0
	case other.holdsPaths():
		return false
	default:
		return len(p.hosts) == 1 && len(other.hosts) > 1 || p.looksShort() && !other.looksShort() ||
			p.nearlyAll(p.withPath) && !other.most(other.withPath) ||
			p.nearlyAll(p.onShortener) && other.onShortener == 0
	}
}
