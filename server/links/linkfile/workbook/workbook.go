// Package workbook reads the rows of .xlsx files with excelize, in bounded memory and without losing a cell in silence.
//
// excelize ends a damaged sheet as if it were complete, and has no limit on a row's size. So Open first checks each
// sheet (check.go), and gives it a copy that has only what was checked (archive.go).
package workbook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/scratch"
)

// Workbook is an open file.
type Workbook struct {
	// Sheets are the visible worksheets.
	Sheets []*Sheet

	ctx          context.Context
	file         *excelize.File
	removeFolder func()
	formats      numberFormats
	textSizes    []int32 // By shared text.
	// unpacked counts what has to be read, kept what stays in memory, and links the hyperlinks.
	unpacked, kept, links budget
}

// Sheet is a worksheet.
type Sheet struct {
	Name string
	// Width reaches to the last column that is used.
	Width int
	// TooManyLinks says that the sheet is read without its hyperlinks.
	TooManyLinks bool

	book *Workbook
	// part is its name in the file, and id its name in the copy.
	part, id string
	// lines reaches to the last row that is used, and values counts the cells that are not empty.
	lines, values int
	// formats has the cells whose text is not their raw value.
	formats map[position]format
	links   map[position]hyperlink
}

// position has a line counted from 1, and a column counted from 0.
type position struct{ line, column int32 }

func at(line, column int) position { return position{int32(line), int32(column)} }

// Row is a row of a sheet. Its Line is counted from 1.
type Row struct {
	Line  int
	Cells []Cell
}

// Cell is one value of a row.
type Cell struct {
	// Text has a date in ISO form, a code such as 007 as it is shown, and any other number unrounded.
	Text string
	// Target is where a Linked cell leads. It is empty if that cannot be worked out.
	Target string
	Linked bool
	// Uncalculated is set for a formula that has no stored value.
	Uncalculated bool
}

// Open checks a workbook, and unpacks it in tempDir. It returns a fault if the file is damaged, or stands for more than
// maxBytes, where zero is no limit. All reading, also that of Sheet.Rows, fails once ctx has ended.
func Open(ctx context.Context, file *io.SectionReader, tempDir string, maxBytes int64) (*Workbook, error) {
	w := &Workbook{ctx: ctx, unpacked: budget{limit: maxBytes}, kept: budget{limit: maxBytes}}
	w.links.limit = maxLinkBytes
	a, err := w.check(file)
	if err != nil {
		return nil, w.explain(err)
	}
	folder, removeFolder, err := scratch.Folder(cmp.Or(tempDir, os.TempDir()))
	if err != nil {
		return nil, err
	}
	w.removeFolder = removeFolder
	name := filepath.Join(folder, "checked.xlsx")
	if err := a.writeCopy(name, w.Sheets); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	w.file, err = excelize.OpenFile(name, excelize.Options{
		RawCellValue:      true,
		UnzipSizeLimit:    maxUnpackedBytes + maxRowBytes, // The copy has an index of its own.
		UnzipXMLSizeLimit: 1,                              // Sheets and texts always go to temporary files.
		TmpDir:            folder,
	})
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close removes the temporary files.
func (w *Workbook) Close() error {
	defer w.removeFolder()
	if w.file == nil {
		return nil
	}
	return w.file.Close()
}

// Rows streams the sheet from its start. An error ends the sequence.
func (s *Sheet) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if err := s.readRows(yield); err != nil {
			yield(Row{}, err)
		}
	}
}

func (s *Sheet) readRows(yield func(Row, error) bool) error {
	rows, err := s.book.file.Rows(s.id)
	if err != nil {
		return err
	}
	defer rows.Close()
	values, targets := 0, budget{limit: s.book.unpacked.limit}
	for line := 1; line <= s.lines && rows.Next(); line++ {
		raw, err := rows.Columns()
		if err := cmp.Or(s.book.ctx.Err(), err); err != nil {
			return s.book.explain(err)
		}
		row, size := Row{line, make([]Cell, len(raw))}, 0
		for column, text := range raw {
			values += min(1, len(text))
			row.Cells[column], err = s.cell(at(line, column), raw)
			if err != nil {
				return err
			}
			size += len(row.Cells[column].Target)
			if size > maxRowBytes {
				return errRowTooLarge
			}
		}
		if err := targets.charge(size); err != nil {
			return err
		}
		if !yield(row, nil) {
			return nil
		}
	}
	// excelize leaves out a cell that it fails to read, without an error.
	if values < s.values {
		return s.book.explain(fmt.Errorf("some cells of %q cannot be read", s.Name))
	}
	return nil
}

func (s *Sheet) cell(p position, raw []string) (Cell, error) {
	text, err := s.book.formats.text(raw[p.column], s.formats[p])
	link, linked := s.links[p]
	return Cell{text, link.resolve(p, raw), linked, s.formats[p] == uncalculated}, err
}

// explain reports as damage an error that came from reading the file's content.
func (w *Workbook) explain(err error) error {
	if w.ctx.Err() != nil || fault.As(err) != nil {
		return cmp.Or(w.ctx.Err(), err)
	}
	return invalid("The workbook is damaged (%.200s). Save it again, or as CSV.", strings.ToValidUTF8(err.Error(), "?"))
}

func invalid(format string, args ...any) error {
	return fault.At("file", fault.Invalid, format, args...)
}
