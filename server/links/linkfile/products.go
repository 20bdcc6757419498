package linkfile

import (
	"slices"
	"strings"
)

const linnet = "Linnet"

// product is a program whose export can be recognised. Headers are in normalised form.
type product struct {
	name string
	// signatures are sets of headers. A file is the product's if it has all the headers of one set.
	signatures []string
	// jsonOnly is set where a spreadsheet could have the same headers by chance.
	jsonOnly bool
	// positions names the columns of a file without headers, or returns nil if the rows are not the product's.
	positions func(rows []entry) []string
	// fields is set where headers do not mean what they usually do. Of several for one field, the first one wins.
	fields []productField
	// adjust makes the row's link do what it did in the product, and otherwise warns or rejects it.
	adjust func(r productRow)
	// warnings are the differences that concern every link.
	warnings []string
}

type productField struct {
	header string
	field  Field
}

// products is in the order in which they are tried.
var products = []product{
	{name: linnet, signatures: []string{"linnet", "codedetails"}},
	{name: "Bitly", signatures: []string{"engagements", "bitlink"}},
	{name: "Rebrandly", signatures: []string{"slashtag"}},
	wordPressCSV,
	wordPressJSON,
	yourls,
	yourlsWithoutHeader,
	shlink,
	{name: "Kutt", signatures: []string{"address target"}},
	{name: "Chhoto", signatures: []string{"shortlink longlink"}},
	dubAPI,
	dubCSV,
	sink,
	golink,
	vercel,
	sitePairs,
	anyTable,
}

// origin is the product that a file comes from. It has no name if none is known.
type origin struct {
	product
	// columns has the position of each header.
	columns map[string]int
	// disabledGroups is the source's.
	disabledGroups map[string]bool
}

// originOf recognises the product of a source that has been read once.
func originOf(src *source) (origin, error) {
	if src.product != "" {
		return origin{product: product{name: src.product}}, nil
	}
	var rows []entry
	if src.headers == nil {
		sample, err := firstRows(src)
		if err != nil {
			return origin{}, err
		}
		rows = sample
	}
	for _, p := range products {
		headers := src.headers
		if len(rows) > 0 && p.positions != nil {
			headers = p.positions(rows)
		}
		o := origin{product: p, columns: map[string]int{}, disabledGroups: src.disabledGroups}
		for i, header := range slices.Backward(headers) {
			o.columns[normalise(header)] = i
		}
		if slices.ContainsFunc(p.signatures, o.hasAll) && (!p.jsonOnly || strings.HasPrefix(src.syntax, "JSON")) {
			return o, nil
		}
	}
	return origin{}, nil
}

// firstRows returns the first readable rows, with only the start of each cell.
func firstRows(src *source) (rows []entry, _ error) {
	seen := 0
	for e, err := range src.entries {
		if err != nil {
			return nil, err
		}
		if e.problem == "" {
			var cells []string
			for _, cell := range e.cells {
				cells = append(cells, shorten(trim(cell), 100))
			}
			rows = append(rows, entry{cells: cells})
		}
		seen++
		if seen == sampleRows {
			break
		}
	}
	return rows, nil
}

func (o origin) hasAll(headers string) bool {
	for header := range strings.FieldsSeq(headers) {
		if _, found := o.columns[header]; !found {
			return false
		}
	}
	return true
}

// mapping places the product's fields among the file's columns.
func (o origin) mapping(width int) []Field {
	mapping := make([]Field, width)
	for _, f := range o.fields {
		i, found := o.columns[f.header]
		if found && i < width && !slices.Contains(mapping, f.field) {
			mapping[i] = f.field
		}
	}
	return mapping
}
