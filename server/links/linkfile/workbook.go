package linkfile

import (
	"errors"
	"iter"
	"slices"

	"github.com/linnetlinks/linnet/server/links/linkfile/workbook"
)

type workbookFormat struct{}

func (workbookFormat) recognises(in *input) bool {
	return startsWith("PK\x03\x04")(in.head) || startsWith("PK\x05\x06")(in.head)
}

func (workbookFormat) open(in *input) (*source, error) {
	book, err := workbook.Open(in.ctx, in.file, in.options.TempDir, in.options.Limits.CellBytes)
	if err != nil {
		return nil, err
	}
	src, err := chooseSheet(book.Sheets, in.options.Columns)
	if err != nil {
		return nil, errors.Join(err, book.Close())
	}
	src.close = book.Close
	return src, nil
}

// chooseSheet picks the first sheet that has links, preferring one with known headers.
// It warns about the other sheets that have links.
func chooseSheet(sheets []*workbook.Sheet, mapping []Field) (*source, error) {
	var best *source
	var bestName string
	var withLinks []string
	bestScore := 0
	for _, s := range sheets {
		asText, err := findLayout(sheetEntries(s, nil))
		if err != nil {
			return nil, err
		}
		plan := planColumns(s, asText, mapping)
		rows := func() iter.Seq2[entry, error] { return sheetEntries(s, plan) }
		l, err := findLayout(rows())
		if err != nil {
			return nil, err
		}
		score := min(1, l.above+len(l.data)) + min(2, l.known)
		if slices.ContainsFunc(l.data, func(e entry) bool { return slices.ContainsFunc(e.cells, isURL) }) {
			score += 3
			withLinks = append(withLinks, s.Name)
		}
		if score > bestScore {
			best, bestName, bestScore = l.source("XLSX", rows, true), s.Name, score
			best.warnings = append(best.warnings, plan.warnings...)
		}
	}
	if best == nil {
		return nil, invalid("The workbook is empty.")
	}
	for _, name := range withLinks {
		if name != bestName {
			best.warnings = append(best.warnings, "Only the sheet "+quote(bestName)+" is read. "+
				"To import "+quote(name)+", save it as a file of its own.")
		}
	}
	return best, nil
}

// sheetEntries returns the rows of a sheet that are not blank. Without a plan, each cell is its text.
func sheetEntries(s *workbook.Sheet, plan *columnPlan) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		for row, err := range s.Rows() {
			e := entry{line: row.Line, cells: make([]string, len(row.Cells))}
			for i, cell := range row.Cells {
				e.cells[i] = cell.Text
			}
			e.limitColumns()
			if plan != nil && e.problem == "" {
				plan.apply(&e, row.Cells)
			}
			for len(e.cells) > 0 && e.cells[len(e.cells)-1] == "" {
				e.cells = e.cells[:len(e.cells)-1]
			}
			if (err != nil || e.problem != "" || !blank(e.cells)) && !yield(e, err) {
				return
			}
		}
	}
}
