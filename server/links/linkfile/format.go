package linkfile

import (
	"bytes"
	"context"
	"io"
	"iter"
)

// format reads one kind of file.
type format interface {
	// recognises looks at input.head alone.
	recognises(in *input) bool
	// open returns the file's rows, or a fault that says what to do with a file that cannot be read.
	open(in *input) (*source, error)
}

// The formats, in the order in which they are tried. A text that none recognises is read as a table.
var (
	binaryFormats = []format{workbookFormat{}, refusedBinary}
	textFormats   = []format{
		refusedText, jsonFormat{}, yourlsDumpFormat{}, apacheFormat{}, nginxFormat{}, netlifyFormat{},
		cloudflareFormat{}, refusedSyntax,
	}
)

// input is a file whose format is being looked for.
type input struct {
	ctx     context.Context
	file    *io.SectionReader
	options Options
	// head is the file's start: some bytes for a binary format, and up to a row's limit of trimmed UTF-8 for a text.
	head []byte
	// text is not set for a binary format.
	text textFile
}

// source is the rows of a file, whatever its format.
type source struct {
	// product is set by a format that only one product writes. Otherwise the headers may tell.
	product string
	syntax  string
	// entries can be read any number of times. For JSON, the first time finds the headers.
	entries iter.Seq2[entry, error]
	headers []string
	// mapping is set where the headers do not decide it: for fixed columns, or a table without headers.
	mapping []Field
	// separator is set for delimited text.
	separator string
	// encoding is set for any text.
	encoding string
	// disabledGroups has the ids of the groups of rows that the file says are switched off.
	disabledGroups map[string]bool
	// verbatim is set where no spreadsheet has touched the values, so none is escaped as a formula or a word for null.
	verbatim bool
	warnings []string
	close    func() error
}

// entry is a row of raw cells, before they are mapped to fields.
type entry struct {
	line     int
	cells    []string
	problem  string
	warnings []string
	// anyCase says that the source matched the row's codes in any letter case.
	anyCase bool
}

const binaryHeadBytes = 512

// openSource finds the file's format, and opens the file with it.
func openSource(ctx context.Context, file *io.SectionReader, o Options) (*source, error) {
	head, err := readHead(fromStart(file), binaryHeadBytes)
	if err != nil {
		return nil, err
	}
	in := &input{ctx: ctx, file: file, options: o, head: head}
	for _, f := range binaryFormats {
		if f.recognises(in) {
			return f.open(in)
		}
	}
	in.text, err = newTextFile(file, o.Encoding)
	if err != nil {
		return nil, err
	}
	src, err := openText(in)
	if err != nil {
		return nil, err
	}
	src.encoding = in.text.encodingName
	if in.text.assumed {
		src.warnings = append(src.warnings, assumedEncoding)
	}
	return src, nil
}

func openText(in *input) (*source, error) {
	head, err := readHead(in.text.open(), maxRowBytes)
	if err != nil {
		return nil, err
	}
	in.head = bytes.TrimSpace(head)
	if len(in.head) == 0 {
		return nil, invalid("The file is empty.")
	}
	if isBinary(in.head) {
		return nil, invalid("The file is neither text nor an .xlsx workbook. Save it as CSV in UTF-8.")
	}
	for _, f := range textFormats {
		if f.recognises(in) {
			return f.open(in)
		}
	}
	return openDelimited(in.text, len(in.options.Columns))
}

// isBinary allows a text a few stray control characters, which only their rows need to report.
func isBinary(head []byte) bool {
	head = head[:min(len(head), 4096)]
	controls := 0
	for _, b := range head {
		if b < '\t' {
			controls++
		}
	}
	return controls > 4+len(head)/50
}

func fromStart(file *io.SectionReader) io.Reader { return io.NewSectionReader(file, 0, file.Size()) }

func readHead(r io.Reader, size int64) ([]byte, error) { return io.ReadAll(io.LimitReader(r, size)) }
