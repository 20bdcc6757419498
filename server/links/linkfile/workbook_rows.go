package linkfile

import (
	"fmt"
	"iter"
)

// sheet is a worksheet, with what was noted while it was checked.
type sheet struct {
	name, part string
	// id is its name in the copy that excelize reads.
	id string
	// lines and width reach to the last cells that are used, and values is how many cells are not empty.
	lines, width, values int
	formats              map[position]int32
	links                map[position]hyperlink
	// linksDropped says that there were too many hyperlinks to read.
	linksDropped bool
}

// position has a line counted from 1, and a column counted from 0.
type position struct{ line, column int32 }

func at(line, column int) position { return position{int32(line), int32(column)} }

// rows returns the rows of a sheet that are not blank. Without a plan, each cell is its text.
func (w *workbook) rows(s *sheet, plan *columnPlan) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		if err := w.readRows(s, plan, yield); err != nil {
			yield(entry{}, explainWorkbook(err))
		}
	}
}

func (w *workbook) readRows(s *sheet, plan *columnPlan, yield func(entry, error) bool) error {
	rows, err := w.file.Rows(s.id)
	if err != nil {
		return err
	}
	defer rows.Close()
	values := 0
	text := cellBudget{limit: w.kept.limit} // Hyperlinks can add to the text that was checked.
	for line := 1; line <= s.lines && rows.Next(); line++ {
		if err := w.ctx.Err(); err != nil {
			return err
		}
		raw, err := rows.Columns()
		if err != nil {
			return fmt.Errorf("%w: %w", errMalformed, err)
		}
		for _, cell := range raw {
			values += min(1, len(cell))
		}
		row, err := w.row(s, line, raw)
		if err != nil {
			return err
		}
		if plan != nil && row.problem == "" {
			plan.apply(&row, raw)
		}
		for _, cell := range row.cells {
			if err := text.charge(len(cell)); err != nil {
				return err
			}
		}
		for len(row.cells) > 0 && row.cells[len(row.cells)-1] == "" {
			row.cells = row.cells[:len(row.cells)-1]
		}
		if (row.problem != "" || !blank(row.cells)) && !yield(row, nil) {
			return nil
		}
	}
	// excelize leaves out a cell that it fails to read, without an error.
	if values < s.values {
		return fmt.Errorf("%w: some cells of %s cannot be read", errMalformed, quote(s.name))
	}
	return nil
}

func (w *workbook) row(s *sheet, line int, raw []string) (row entry, err error) {
	row = entry{line: line, cells: make([]string, min(len(raw), maxColumns))}
	if !blank(raw[len(row.cells):]) {
		row.problem = tooManyColumns
	}
	for i := range row.cells {
		row.cells[i] = raw[i]
		format, ok := s.formats[at(line, i)]
		if !ok {
			continue
		}
		row.cells[i], err = w.formats.text(raw[i], format)
		if err != nil {
			return entry{}, err
		}
	}
	return row, nil
}
