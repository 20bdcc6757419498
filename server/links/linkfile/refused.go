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
	{startsWith("PGDMP"), "The file is a PostgreSQL dump. Restore it, and export its table of links as CSV."},
	{startsWith("\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\x00", "MM\x00*"), isImage},
	{hasAt(8, "WEBPVP8", "heic\x00", "avif\x00"), isImage},
	{startsWith("7z\xbc\xaf", "Rar!\x1a", "\xfd7zXZ", "\x28\xb5\x2f\xfd"), isArchive},
	{hasAt(4, "1AY&SY"), isArchive},                     // bzip2
	{hasAt(257, "ustar\x00", "ustar  \x00"), isArchive}, // tar
}

const (
	isImage   = "The file is an image. Import the links as text: CSV, .xlsx or JSON."
	isArchive = "The file is an archive. Unpack it, and import the file that holds the links."
	isMarkup  = "The file is HTML or XML. Export the links as CSV, .xlsx or JSON."
)

var refusedText = refusals{
	{startsWithPattern(`^(?i)<!doctype netscape-bookmark`),
		"The file is a browser's bookmarks. Copy their addresses into a list, one URL a line."},
	{startsWithPattern(`^(?s)(<[?!].*)?<(configuration|system\.webServer|rewrite|rewriteMaps?|rules)[\s>]`),
		"The file is an IIS web.config. Write its redirects " + useTable},
	{startsWith("<?php", "#!/"),
		"The file is PHP or another script. Have it write its redirects as JSON, or " + useTable},
	{startsWith(`{\rtf`), "The file is rich text (RTF). Save it as plain text."},
	{regexp.MustCompile(`^(?i)<(\?xml|!doctype|html|table)`).Match, isMarkup},
	{wrappedJSON.Match, "The file has a comment or a code fence around its JSON. Remove those lines."},
}

func startsWith(prefixes ...string) func([]byte) bool { return hasAt(0, prefixes...) }

func hasAt(offset int, signatures ...string) func([]byte) bool {
	return func(head []byte) bool {
		rest := head[min(offset, len(head)):]
		return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(rest, []byte(s)) })
	}
}

func (r refusals) find(in *input) int {
	return slices.IndexFunc(r, func(kind refusal) bool { return kind.matches(in.head) })
}

func (r refusals) recognises(in *input) bool { return r.find(in) >= 0 }

func (r refusals) open(in *input) (*source, error) { return nil, invalid("%s", r[r.find(in)].message) }
