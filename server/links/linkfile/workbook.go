package linkfile

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/linnetlinks/linnet/server/platform/scratch"
)

// workbook reads .xlsx files with excelize. That library passes over damage in silence and does not bound its memory,
// so it is given a copy that has only the parts we need, after each has been checked.
type workbook struct {
	ctx      context.Context
	options  Options
	file     *excelize.File
	formats  *numberFormats
	textSize []int32 // By shared text.
	// uncalculated says that the program that wrote the file left its formulas to be calculated on opening.
	uncalculated bool
	// kept counts what stays in memory for all sheets together, and linkBytes the hyperlinks among it.
	kept      cellBudget
	linkBytes int
}

type workbookFormat struct{}

func (workbookFormat) recognises(in *input) bool {
	return startsWith("PK\x03\x04")(in.head) || startsWith("PK\x05\x06")(in.head)
}

func (workbookFormat) open(in *input) (*source, error) {
	folder, removeFolder, err := scratch.Folder(cmp.Or(in.options.TempDir, os.TempDir()))
	if err != nil {
		return nil, err
	}
	w := &workbook{ctx: in.ctx, options: in.options, kept: cellBudget{limit: in.options.Limits.CellBytes}}
	closeAll := func() error {
		defer removeFolder()
		if w.file == nil {
			return nil
		}
		return w.file.Close()
	}
	src, err := w.open(in.file, folder)
	if err != nil {
		return nil, errors.Join(explainWorkbook(err), closeAll())
	}
	src.close = closeAll
	return src, nil
}

func (w *workbook) open(file *io.SectionReader, folder string) (*source, error) {
	a, err := openArchive(w.ctx, file)
	if err != nil {
		return nil, err
	}
	index, err := a.readIndex()
	if err != nil {
		return nil, err
	}
	w.uncalculated = index.uncalculated
	w.formats, err = readNumberFormats(a, index)
	if err != nil {
		return nil, err
	}
	if err := w.checkTexts(a, index.texts); err != nil {
		return nil, err
	}
	for _, s := range index.sheets {
		if err := w.checkSheet(a, s); err != nil {
			return nil, err
		}
	}
	name := filepath.Join(folder, "checked.xlsx")
	if err := a.writeCopy(name, index); err != nil {
		return nil, err
	}
	w.file, err = excelize.OpenFile(name, excelize.Options{
		RawCellValue:      true,
		UnzipSizeLimit:    maxUnpackedBytes + maxRowBytes, // The copy has an index of its own.
		UnzipXMLSizeLimit: 1,                              // Sheets and texts always go to temporary files.
		TmpDir:            folder,
	})
	if err != nil {
		return nil, err
	}
	return w.chooseSheet(index.sheets)
}

// chooseSheet picks the first sheet that has links, preferring one with known headers.
// It warns about the other sheets that have links.
func (w *workbook) chooseSheet(sheets []*sheet) (*source, error) {
	var best *source
	var bestName string
	var withLinks []string
	bestScore := 0
	for _, s := range sheets {
		asText, err := findLayout(w.rows(s, nil))
		if err != nil {
			return nil, err
		}
		plan := planColumns(s, asText, w.options.Columns)
		rows := func() iter.Seq2[entry, error] { return w.rows(s, plan) }
		l, err := findLayout(rows())
		if err != nil {
			return nil, err
		}
		score := min(1, l.above+len(l.data)) + min(2, l.known)
		if slices.ContainsFunc(l.data, func(e entry) bool { return slices.ContainsFunc(e.cells, isURL) }) {
			score += 3
			withLinks = append(withLinks, s.name)
		}
		if score > bestScore {
			best, bestName, bestScore = l.source("XLSX", rows, true), s.name, score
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

var (
	errMalformed    = errors.New("a part is malformed")
	errRowTooLarge  = errors.New("a row is too large")
	errTooManyParts = errors.New("there are too many sheets, parts or styles")
)

// damagedWorkbookErrors are caused by the file's content, and not by a failure to read it.
var damagedWorkbookErrors = []error{
	errMalformed, zip.ErrFormat, zip.ErrChecksum, zip.ErrAlgorithm, io.ErrUnexpectedEOF, io.EOF,
}

func explainWorkbook(err error) error {
	_, badData := errors.AsType[flate.CorruptInputError](err)
	_, badXML := errors.AsType[*xml.SyntaxError](err)
	isKnown := slices.ContainsFunc(damagedWorkbookErrors, func(known error) bool { return errors.Is(err, known) })
	switch {
	case errors.Is(err, errRowTooLarge):
		return invalid("The workbook has a row larger than 1 MiB. Save the sheet as CSV.")
	case errors.Is(err, errTooManyParts):
		return invalid("The workbook has too many sheets, parts or styles. Save the sheet as CSV.")
	case badData, badXML, isKnown:
		return invalid("The workbook is damaged (%s). Save it again, or as CSV.", shorten(err.Error(), 200))
	default:
		return err
	}
}
