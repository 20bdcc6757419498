package linkfile

import (
	"context"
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

// What a workbook's items count for apart from their text, so that empty ones are bounded too.
const (
	cellOverhead = 4
	// keptOverhead is for an item that stays in memory: a hyperlink, or the format of a cell.
	keptOverhead       = 64
	sharedTextOverhead = 128
)

// cellBudget counts the text that a workbook produces. A few compressed bytes can stand for gigabytes of it.
type cellBudget struct{ limit, used int64 }

func (b *cellBudget) charge(size int) error {
	b.used += int64(size)
	if b.limit > 0 && b.used > b.limit {
		return invalid("The workbook's cells hold more than the limit of %d MiB of text. Split it.", b.limit>>20)
	}
	return nil
}
