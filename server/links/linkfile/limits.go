package linkfile

import (
	"context"
	"errors"
	"io"
	"slices"
)

// Limits bound the work that a file can cause. They are checked while it is read. Zero is no limit.
type Limits struct {
	// Rows bounds File.Total. Beyond it, Open returns ErrTooManyRows.
	Rows int
	// CellBytes bounds a workbook's unpacked sheets. A text that is stored once counts for each cell that shows it.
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

// limitColumns cuts a row to maxColumns, and makes it invalid if that loses a value.
func (e *entry) limitColumns() {
	if len(e.cells) <= maxColumns {
		return
	}
	if !blank(e.cells[maxColumns:]) {
		e.problem = tooManyColumns
	}
	e.cells = slices.Clone(e.cells[:maxColumns])
}
