package linkfile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// candidate is a column whose field is being decided.
type candidate struct {
	*profile
	index  int
	header string
	hint   hint
	side   side
	field  Field
}

func (c *candidate) String() string {
	if c.header == "" {
		return fmt.Sprint("column ", c.index+1)
	}
	return "column " + quote(c.header)
}

func (c *candidate) givesCodes() bool { return c.field == FieldCode || c.field == FieldShortURL }

// oldField is the field that the column has if its values are the old addresses.
func (c *candidate) oldField() Field {
	if c.holdsURLs() {
		return FieldShortURL
	}
	return FieldCode
}

// isFree reports whether the column may yet be an end of the redirect. A title is often a URL, but never a path.
func (c *candidate) isFree() bool {
	return c.field == "" && !c.hint.has(asideWords) || c.field == FieldTitle && c.nearlyAll(c.rooted)
}

// mapper decides what the columns are. Headers propose, and the values confirm, correct or complete that.
type mapper struct {
	columns     []*candidate
	headerless  bool
	destination *candidate
	// foreign says that the headers are missing, or are not in words that are known.
	foreign  bool
	warnings []string
}

// detectColumns returns the likeliest mapping, and sets f.Question if another is plausible.
func (f *File) detectColumns() ([]Field, error) {
	byHeaders := mapHeaders(f.Columns, f.exact)
	if f.exact {
		return byHeaders, nil
	}
	m := &mapper{headerless: f.source.headers == nil}
	for i, column := range f.Columns {
		h := hintOf(column.Header)
		m.columns = append(m.columns, &candidate{
			profile: &f.profiles[i], index: i, header: column.Header, hint: h, side: h.side(), field: byHeaders[i],
		})
	}
	m.findStatus()
	m.findGoLinks()
	m.findDestination()
	if m.destination == nil {
		return m.mapping(), nil
	}
	open := m.findOldAddresses()
	// "Old URL" and "New slug" could be a page that moved, or a URL that was shortened.
	renamed := m.where(func(c *candidate) bool { return c.givesCodes() && slices.Contains(c.hint, "new") })
	if open == nil && m.destination.side == sideOld && len(renamed) > 0 {
		open = &doubt{swap: renamed[0]}
	}
	if m.foreign {
		m.findDetails()
	}
	f.Warnings = append(f.Warnings, m.warnings...)
	if open == nil {
		return m.mapping(), nil
	}
	f.Question = m.ask(open)
	return f.Question.Choices[0].Columns, f.addExamples()
}

func (m *mapper) mapping() []Field {
	mapping := make([]Field, len(m.columns))
	for i, c := range m.columns {
		mapping[i] = c.field
	}
	return mapping
}

func (m *mapper) where(is func(*candidate) bool) []*candidate {
	return slices.DeleteFunc(slices.Clone(m.columns), func(c *candidate) bool { return !is(c) })
}

func (m *mapper) with(field Field) *candidate {
	i := slices.IndexFunc(m.columns, func(c *candidate) bool { return c.field == field })
	if i < 0 {
		return nil
	}
	return m.columns[i]
}

// findStatus finds the column of HTTP statuses, also under a header such as "code" or "type".
func (m *mapper) findStatus() {
	fits := func(c *candidate) bool { return c.holdsStatuses() || c.field != FieldStatus && c.mostlyStatuses() }
	for _, c := range m.where(fits) {
		// 301 and 302 can be codes or ids, if each occurs once and nothing else tells the rows apart.
		others := m.where(func(o *candidate) bool { return o != c && (o.holdsAddresses() || o.givesCodes()) })
		named := len(others) > 1 || len(m.where((*candidate).holdsWords)) > 0 && c.field == ""
		switch {
		case c.field != "" && c.field != FieldCode && c.field != FieldStatus, slices.Contains(c.hint, "id"):
		case c.field != FieldStatus && len(c.distinct) == c.values && !named:
		case m.with(FieldRedirectStatus) == nil:
			c.field = FieldRedirectStatus
		default:
			c.field = ""
		}
	}
}

// findGoLinks takes go/menu for a host and a code. Sites also keep links in a folder "go", so it is a code as a whole
// under a header that names codes or a site's old addresses.
func (m *mapper) findGoLinks() {
	for _, c := range m.where(func(c *candidate) bool { return c.nearlyAll(c.goLinks) && c.side <= sideUnknown }) {
		switch {
		case c.field == FieldCode && c.header != keyHeader, c.side == sideOld:
			m.warnings = append(m.warnings, fmt.Sprintf(
				"The codes in %s keep their “go/”. If that is a host, map the column as shortUrl.", c))
		case c.isFree(), c.givesCodes(), c.field == FieldTitle:
			c.field = FieldShortURL
			m.warnings = append(m.warnings, fmt.Sprintf(
				"The “go/” in %s was read as a host. If it is part of the codes, map the column as code.", c))
		}
	}
}

// findDestination leaves m.destination nil if no column could be it.
func (m *mapper) findDestination() {
	named := m.with(FieldURL)
	m.destination = named
	hasCodes := len(m.where((*candidate).givesCodes)) > 0
	for _, c := range m.columns {
		// Without a clearer header, "link" is mapped as the short URL beside "url", whatever they hold.
		free := c.isFree() && c.field == "" || c.field == FieldShortURL && c.side == sideUnknown && c.holdsURLs()
		if !free || !c.holdsAddresses() || c.most(c.images) && c.side <= sideUnknown {
			continue
		}
		if m.destination == nil || m.beats(c, hasCodes) {
			m.destination = c
		}
	}
	d := m.destination
	if d == nil {
		olds := m.where(func(c *candidate) bool { return c.side == sideOld && c.hint.namesAddress() })
		if len(olds) == 0 {
			return
		}
		d = olds[0]
	}
	// What "old" leads to is the destination, even if its values are missing or are bare names of pages.
	renamed := m.where(func(c *candidate) bool {
		return c.isFree() && c.side >= sideNew && c.hint.namesAddress() && (c.values == 0 || c.holdsWords())
	})
	if d.side == sideOld && len(renamed) > 0 {
		d = renamed[0]
		m.destination = d
	}
	// Old addresses alone are no links. A lone column of URLs is, whatever its header.
	if d != named && d.side <= sideUnknown && !d.holdsURLs() && len(m.where((*candidate).holdsAddresses)) < 2 {
		m.destination = nil
		return
	}
	if named != nil {
		named.field = ""
	}
	d.field = FieldURL
	m.foreign = named == nil && d.side == sideUnknown && !d.hint.has([]string{"url", "link"}) || !text.IsASCII(d.header)
}

// beats reports whether c is more likely the destination than the best column so far.
func (m *mapper) beats(c *candidate, hasCodes bool) bool {
	best := m.destination
	switch {
	case best.field == FieldURL && best.values > 0 && !best.holdsAddresses():
		return c.holdsURLs() && c.side >= sideUnknown && best.shapes[shapeURL] == 0 &&
			(c.side >= best.side || best.repeats() || best.shapes[shapeText] > 0)
	case best.field == FieldURL && best.side == sideUnknown && best.holdsPaths():
		return c.side > sideUnknown || c.side == sideUnknown && c.holdsURLs()
	case best.field == FieldURL && hasCodes:
		return c.side > best.side && knownHeaders[normalise(c.header)].field == FieldURL
	case best.field == FieldURL:
		return c.side > best.side && c.hint.namesAddress()
	case c.side != best.side:
		return c.side > best.side
	default:
		// Of the first two that headers do not tell apart, the second is taken. findOldAddresses checks that.
		first := m.where(func(o *candidate) bool { return o.isFree() && o.holdsAddresses() && o.side == c.side })
		return len(first) > 0 && first[0] == best && (c.holdsURLs() || best.holdsPaths())
	}
}

// findOldAddresses maps the column that gives the codes, or returns what keeps it from that.
func (m *mapper) findOldAddresses() *doubt {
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
			return &doubt{swap: named[0]}
		case old != nil && old.side == sideOld && d.side >= sideNew && old.couldBeOld():
			return &doubt{unused: []*candidate{old}}
		// A database's ids are numbers, or are long. Other keys may be codes, even of links that name another.
		case m.columns[0].header == idHeader && m.columns[0].holdsWords() && m.columns[0].brief > 0:
			return &doubt{unused: m.columns[:1]}
		default:
			return nil
		}
	}
	// Beside a plain "url", a "source" may only say where the link was found.
	if old != nil && (d.side > sideUnknown || old.holdsPaths() || old.side == sideShort || old.hint.saysOld()) {
		if contradicts(old, d) {
			return &doubt{swap: old}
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
		return &doubt{swap: others[0], unused: others[1:]}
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

// contradicts reports whether the values speak against headers that have old lead to destination.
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
func (m *mapper) findUnnamed(others []*candidate) *doubt {
	if len(others) == 0 {
		return m.findWords()
	}
	c, d := others[0], m.destination
	if len(others) == 1 && c.most(c.rooted) && (d.side > sideUnknown || len(d.hosts) > 1) {
		c.field = FieldCode
		return nil
	}
	if d.side <= sideOriginal && d.couldBeOld() {
		return &doubt{swap: c, unused: others[1:]}
	}
	return &doubt{unused: others}
}

// orderPair is for two columns of addresses that headers say nothing about. Tables have the old address first, so
// any sign of that will do. The other order needs values that can hardly mean anything else.
func (m *mapper) orderPair(other *candidate) *doubt {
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
		return &doubt{swap: first}
	}
	return nil
}

func (m *mapper) setPair(old, destination *candidate) {
	old.field, destination.field = old.oldField(), FieldURL
	m.destination = destination
}

// findWords looks for bare codes, in a file that has no other column of addresses.
func (m *mapper) findWords() *doubt {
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
		case m.foreign, !text.IsASCII(c.header), c.side == sideShort, c.hint.namesAddress(),
			c.hint.has(addressWords) && c.hint.has(codeWords), slugs && (c.index == 0 || len(m.columns) == 2),
			len(c.hint) == 1 && c.hint.has(codeWords) && c.nearlyAll(c.brief+c.shapes[shapeNumber]):
			unused = append(unused, c)
		}
	}
	if unused == nil {
		return nil
	}
	return &doubt{unused: unused}
}

// offerNumbers returns a column of ids if it is worth a question. Most tables number their rows, so in one that
// looks less like a shortener's, a warning will do.
func (m *mapper) offerNumbers(c *candidate) []*candidate {
	named := c.hint.has(codeWords) && (len(c.hint) == 1 || c.hint.has(addressWords)) || c.side == sideShort
	switch {
	case m.headerless, !named && (!m.foreign || c.index > 0):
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

// findDetails maps a title, a count and a date that no header names. The link works the same if one is mistaken.
func (m *mapper) findDetails() {
	free := func(is func(*candidate) bool) []*candidate {
		return m.where(func(c *candidate) bool { return c.field == "" && is(c) })
	}
	titles := free(func(c *candidate) bool {
		return c.most(c.shapes[shapeText]) || m.headerless && c.most(c.shapes[shapeText]+c.shapes[shapeWord])
	})
	if len(titles) > 0 && m.with(FieldTitle) == nil {
		titles[0].field = FieldTitle
	}
	take := func(field Field, noun string, found []*candidate) {
		if len(found) == 1 && m.with(field) == nil {
			found[0].field = field
			m.warnings = append(m.warnings, fmt.Sprintf("Going by its values, %s was read as %s.", found[0], noun))
		}
	}
	// Ids only rise, and flags have no more than two values.
	take(FieldClicks, "clicks", free(func(c *candidate) bool {
		isFlag := len(c.distinct) <= 2 && c.lastCount <= 1 && c.values > 2
		return c.counts == c.values && c.falls > 0 && c.index > m.destination.index && !isFlag
	}))
	take(FieldCreatedAt, "the time of creation", free(func(c *candidate) bool {
		return c.values > 0 && c.pastDates == c.values
	}))
}
