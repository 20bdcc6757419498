package linkfile

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
)

// Limits bound the work that a file can cause. They are checked while it is read. Zero is no limit.
type Limits struct {
	// Rows bounds File.Total. Beyond it, Open returns ErrTooManyRows.
	Rows int
	// CellBytes bounds the text of a workbook's cells. A text that is stored once counts for each cell that shows it.
	CellBytes int64
}

// ErrTooManyRows says that a file has more rows than Limits.Rows.
var ErrTooManyRows = errors.New("the file has too many rows")

// contextReaderAt fails once its context has ended. Every format is read through one, so no loop outlasts its caller.
type contextReaderAt struct {
	ctx  context.Context
	file io.ReaderAt
}

func (r contextReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.file.ReadAt(p, offset)
}

// cellOverhead is what a cell counts for apart from its text, so that empty ones are bounded too.
const cellOverhead = 4

// cellBudget counts the text that one pass over a workbook produces. A few compressed bytes can stand for gigabytes of
// it, so it also watches the context.
type cellBudget struct {
	ctx         context.Context
	limit, used int64
}

func (b *cellBudget) charge(text string) error {
	b.used += int64(len(text)) + cellOverhead
	if b.limit > 0 && b.used > b.limit {
		return invalid("The workbook's cells hold more than the limit of %d MiB of text. Split it.", b.limit>>20)
	}
	return b.ctx.Err()
}

// The limits on the parts of a workbook that are decoded into memory.
const (
	maxPartBytes  = 16 << 20
	maxTokenBytes = 256 << 10
	maxDepth      = 32
	// maxSheets also bounds the list of the parts that belong to the workbook.
	maxSheets = 10_000
	maxStyles = 200_000
)

var errTooManyParts = errors.New("there are too many sheets, parts or styles")

// limitedTokens reads XML within those limits, of which encoding/xml has none.
type limitedTokens struct {
	decoder               *xml.Decoder
	input                 *io.LimitedReader
	depth, sheets, styles int
}

func newLimitedTokens(part io.Reader) *limitedTokens {
	input := &io.LimitedReader{R: part}
	return &limitedTokens{decoder: xml.NewDecoder(input), input: input}
}

// Token implements xml.TokenReader.
func (t *limitedTokens) Token() (xml.Token, error) {
	t.input.N = maxTokenBytes
	token, err := t.decoder.RawToken()
	switch element := token.(type) {
	case xml.StartElement:
		t.depth++
		switch element.Name.Local {
		case "sheet", "Relationship":
			t.sheets++
		case "xf", "numFmt":
			t.styles++
		}
	case xml.EndElement:
		t.depth--
	}
	tooLong := t.input.N == 0 || t.decoder.InputOffset() > maxPartBytes
	if tooLong || t.depth > maxDepth || t.sheets > maxSheets || t.styles > maxStyles {
		return nil, errTooManyParts
	}
	return token, err
}
