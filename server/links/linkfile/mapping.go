package linkfile

import (
	"fmt"
	"slices"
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

func (c *candidate) givesCodes() bool { return c.field.givesCodes() }

// oldField is the field that the column has if its values are the old addresses.
func (c *candidate) oldField() Field {
	if c.holdsURLs() {
		return FieldShortURL
	}
	return FieldCode
}

// isFree reports whether the column may yet be an end of the redirect. A title is often a URL, but never a path.
func (c *candidate) isFree() bool {
	return c.field == "" && !c.hint.has(unrelatedWords) || c.field == FieldTitle && c.nearlyAll(c.rooted)
}

// mapper decides what the columns are. Headers propose, and the values confirm, correct or complete that.
type mapper struct {
	columns     []*candidate
	headerless  bool
	destination *candidate
	// unknownHeaders says that the headers are missing, or are not in words that are known.
	unknownHeaders bool
	warnings       []string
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
		open = &ambiguity{swap: renamed[0]}
	}
	if m.unknownHeaders {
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
