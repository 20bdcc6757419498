package linkfile

import (
	"bytes"
	"regexp"
	"slices"
)

// refusal is a kind of file that people upload by mistake.
type refusal struct {
	matches func(head []byte) bool
	// message names the kind, and says what to do.
	message string
}

// refusals is the format of the files that are recognised only to be refused by name.
type refusals []refusal

var refusedBinary = refusals{
	{startsWith("\xd0\xcf\x11\xe0"),
		"The file is an old .xls workbook, or one with a password. Save it as .xlsx without a password, or as CSV."},
	{startsWith("\x1f\x8b"),
		"The file is compressed with gzip. Unpack it first; if it is a Linnet backup, use linnet restore."},
	{startsWith("SQLite format 3"), "The file is an SQLite database. Export its table of links as CSV."},
	{startsWith("%PDF-"), "The file is a PDF. Export the links as CSV, .xlsx or JSON."},
}

var refusedText = refusals{
	{regexp.MustCompile(`^(?i)<(\?xml|!doctype|html|table)`).Match,
		"The file is HTML or XML. Export the links as CSV, .xlsx or JSON."},
	{wrappedJSON.Match, "The file has a comment or a code fence around its JSON. Remove those lines."},
}

func startsWith(prefix string) func([]byte) bool {
	return func(head []byte) bool { return bytes.HasPrefix(head, []byte(prefix)) }
}

func (r refusals) find(in *input) int {
	return slices.IndexFunc(r, func(kind refusal) bool { return kind.matches(in.head) })
}

func (r refusals) recognises(in *input) bool { return r.find(in) >= 0 }

func (r refusals) open(in *input) (*source, error) { return nil, invalid("%s", r[r.find(in)].message) }
