package linkfile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// findOldAddresses maps the column that gives the codes. If that is not clear, it returns the ambiguity.
func (m *mapper) findOldAddresses() *ambiguity {
	d := m.destination
	others := m.where(func(c *candidate) bool { return c.isFree() && c.holdsAddresses() })
	slices.SortStableFunc(others, func(a, b *candidate) int { return cmp.Compare(a.side, b.side) })
	var old *candidate
	if len(others) > 0 && others[0].side < d.side && (others[0].side != sideUnknown || others[0].hint.namesAddress()) {
		old = others[0]
	}
	m.dropFalseCodes(old != nil)
	if named := m.where((*candidate).givesCodes); len(named) > 0 {
		switch {
		case len(named) == 1 && contradicts(named[0], d):
			return &ambiguity{swap: named[0]}
		case old != nil && old.side == sideOld && d.side >= sideNew && old.couldBeOld():
			return &ambiguity{unused: []*candidate{old}}
		// A database's ids are numbers, or are long. Other keys may be codes, even of links that name another.
		case m.columns[0].header == idHeader && m.columns[0].holdsWords() && m.columns[0].brief > 0:
			return &ambiguity{unused: m.columns[:1]}
		default:
			return nil
		}
	}
	// Beside a plain "url", a "source" may only say where the link was found.
	if old != nil && (d.side > sideUnknown || old.holdsPaths() || old.side == sideShort || old.hint.saysOld()) {
		if contradicts(old, d) {
			return &ambiguity{swap: old}
		}
		old.field = old.oldField()
		return nil
	}
	if knownHeaders[normalise(d.header)].field == FieldURL || d.side > sideUnknown {
		return m.findUnnamed(slices.DeleteFunc(others, func(c *candidate) bool { return !c.couldBeOld() }))
	}
	others = slices.DeleteFunc(others, func(c *candidate) bool { return c.most(c.images) })
	if len(others) == 0 {
		return m.findWords()
	}
	if len(others) > 1 {
		return &ambiguity{swap: others[0], unused: others[1:]}
	}
	return m.orderPair(others[0])
}

// dropFalseCodes unmaps columns such as a "keyword" of search terms, or a "link" that holds labels.
func (m *mapper) dropFalseCodes(hasOld bool) {
	for _, c := range m.where((*candidate).givesCodes) {
		unfit := c.values == 0 || c.most(c.shapes[shapeText]) || 2*len(c.distinct) <= c.values
		if hasOld && unfit && !c.holdsAddresses() {
			c.field = ""
		}
	}
	// A column without values gives no codes, so it must not hide one that does.
	empty := func(c *candidate) bool { return c.givesCodes() && c.values == 0 }
	paths := m.where(func(c *candidate) bool { return c.isFree() && c.couldBeOld() })
	if len(paths) > 0 && len(m.where(empty)) == len(m.where((*candidate).givesCodes)) {
		for _, c := range m.where(empty) {
			c.field = ""
		}
	}
}

// contradicts takes two columns whose headers say that old leads to destination, and reports whether their values
// suggest the opposite.
func contradicts(old, destination *candidate) bool {
	if !old.holdsURLs() || old.looksShort() && old.onShortener >= destination.onShortener {
		return false
	}
	switch {
	case old.side == sideShort || knownHeaders[normalise(old.header)].field == FieldShortURL:
		return len(old.hosts) > 2 && !old.most(old.short) && destination.looksShort() ||
			len(old.hosts) > 1 && destination.holdsPaths()
	case destination.holdsWords() && !destination.repeats():
		return len(old.hosts) > 1
	case old.side == sideOld:
		return destination.looksShort() && (len(old.hosts) > 2 || destination.most(destination.onShortener))
	case destination.holdsPaths():
		return len(old.hosts) > 1 && !destination.repeats()
	default:
		return destination.looksShort() && (len(old.hosts) > 1 || destination.side < sideDestination)
	}
}

// findUnnamed is for a file whose headers name the destination, and no old address.
func (m *mapper) findUnnamed(others []*candidate) *ambiguity {
	if len(others) == 0 {
		return m.findWords()
	}
	c, d := others[0], m.destination
	if len(others) == 1 && c.most(c.rooted) && (d.side > sideUnknown || len(d.hosts) > 1) {
		c.field = FieldCode
		return nil
	}
	if d.side <= sideOriginal && d.couldBeOld() {
		return &ambiguity{swap: c, unused: others[1:]}
	}
	return &ambiguity{unused: others}
}

// orderPair is for two columns of addresses that headers say nothing about. Tables have the old address first, so
// any sign of that will do. The other order needs values that can hardly mean anything else.
func (m *mapper) orderPair(other *candidate) *ambiguity {
	first, second := other, m.destination
	if first.index > second.index {
		first, second = second, first
	}
	forward, backward := first.looksOlderThan(second.profile), second.looksOlderThan(first.profile)
	// Cloudflare's lists have no scheme in their old addresses.
	forward = forward || !backward && first.holdsURLs() && first.withScheme == 0 && second.nearlyAll(second.withScheme)
	switch {
	case first.holdsPaths() && second.holdsURLs(),
		!backward && (forward || m.headerless && first.holdsPaths()):
		m.setPair(first, second)
	case !forward && second.looksShort() && (second.nearlyAll(second.onShortener) || first.withPath == 0),
		!forward && first.holdsURLs() && second.holdsPaths() &&
			(len(first.hosts) > 1 && second.nearlyAll(second.short) || second.rooted == 0 && len(first.hosts) > 2):
		m.setPair(second, first)
	// Old addresses are on a few hosts, and the destinations of a shortener on many.
	case !forward && m.headerless && second.looksShort() && len(first.hosts) > 2 && first.most(len(first.hosts)):
		m.setPair(second, first)
		m.warnings = append(m.warnings, fmt.Sprintf("Going by its values, %s was read as the short URLs.", second))
	default:
		m.setPair(first, second)
		return &ambiguity{swap: first}
	}
	return nil
}

func (m *mapper) setPair(old, destination *candidate) {
	old.field, destination.field = old.oldField(), FieldURL
	m.destination = destination
}

// findWords looks for bare codes, in a file that has no other column of addresses.
func (m *mapper) findWords() *ambiguity {
	d := m.destination
	if m.headerless && m.findCodeBesideURL() {
		return nil
	}
	var unused []*candidate
	for _, c := range m.where(func(c *candidate) bool { return c.holdsWords() || c.holdsNumbers() }) {
		slugs := c.nearlyAll(c.slugs + c.shapes[shapeNumber])
		switch {
		case c.repeats():
		// A "name" is a title in a list of bookmarks, and a code in a list of short links.
		case c.field == FieldTitle && slices.Equal(c.hint, hint{"name"}) && slugs:
			unused = append(unused, c)
		case !c.isFree():
		// Beside a plain "url" and other columns, a "source" is that of a campaign.
		case slices.Equal(c.hint, hint{"source"}) && d.side == sideUnknown:
			if len(m.columns) == 2 || m.with(FieldRedirectStatus) != nil {
				unused = append(unused, c)
			}
		case c.side < d.side && c.side != sideUnknown && c.hint.namesAddress():
			c.field = FieldCode
			return nil
		case !c.holdsWords():
			unused = append(unused, m.offerNumbers(c)...)
		case m.unknownHeaders, !text.IsASCII(c.header), c.side == sideShort, c.hint.namesAddress(),
			c.hint.has(addressWords) && c.hint.has(codeWords), slugs && (c.index == 0 || len(m.columns) == 2),
			len(c.hint) == 1 && c.hint.has(codeWords) && c.nearlyAll(c.brief+c.shapes[shapeNumber]):
			unused = append(unused, c)
		}
	}
	if unused == nil {
		return nil
	}
	return &ambiguity{unused: unused}
}

// offerNumbers returns a column of ids if it is worth a question. Most tables number their rows, so in one that
// looks less like a shortener's, a warning will do.
func (m *mapper) offerNumbers(c *candidate) []*candidate {
	named := c.hint.has(codeWords) && (len(c.hint) == 1 || c.hint.has(addressWords)) || c.side == sideShort
	switch {
	case m.headerless, !named && (!m.unknownHeaders || c.index > 0):
	case len(m.columns) == 2 || m.with(FieldClicks) != nil || m.with(FieldRedirectStatus) != nil:
		return []*candidate{c}
	default:
		m.warnings = append(m.warnings, fmt.Sprintf(
			"The numbers in %s were left out. If they are codes, map the columns.", c))
	}
	return nil
}

// findCodeBesideURL is for a file without headers. A code stands before its URL, or after it, where it can be a number.
func (m *mapper) findCodeBesideURL() bool {
	var warning []string
	for _, c := range m.where((*candidate).isFree) {
		before, after := c.index == m.destination.index-1, c.index == m.destination.index+1
		numbered := c.most(c.shapes[shapeNumber]) && !c.repeats()
		switch {
		case c.holdsWords() && (before || after):
			c.field = FieldCode
			return true
		case numbered && after:
			c.field = FieldCode
			m.warnings = append(m.warnings, fmt.Sprintf(
				"The numbers in %s were read as codes. If they are clicks, add a header or map the columns.", c))
			return true
		case numbered && before:
			warning = []string{fmt.Sprintf(
				"The numbers in %s were left out. If they are codes, add a header or map the columns.", c)}
		}
	}
	m.warnings = append(m.warnings, warning...)
	return false
}
