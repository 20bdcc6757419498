package linkfile

import (
	"github.com/linnetlinks/linnet/server/platform/text"
)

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
	unrecognised := named == nil && d.side == sideUnknown && !d.hint.has([]string{"url", "link"})
	m.unknownHeaders = unrecognised || !text.IsASCII(d.header)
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
