package linkfile

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
)

// workbook reads .xlsx files. excelize would hold the whole file in memory,
// and skip a damaged part without an error.
type workbook struct {
	parts   map[string]*zip.File
	strings *sharedStrings
	// budget is unused. Each pass takes a copy.
	budget cellBudget
	// dateStyles says for each cell style whether it shows a date.
	dateStyles []bool
	from1904   bool
}

type sheet struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
	part  string
}

type workbookFormat struct{}

func (workbookFormat) recognises(in *input) bool { return startsWith("PK\x03\x04")(in.head) }

func (workbookFormat) open(in *input) (*source, error) {
	budget := cellBudget{ctx: in.ctx, limit: in.options.Limits.CellBytes}
	w := &workbook{parts: map[string]*zip.File{}, strings: &sharedStrings{}, budget: budget}
	src, err := w.open(in.file)
	if err != nil {
		return nil, errors.Join(explainWorkbook(err), w.strings.close())
	}
	src.close = w.strings.close
	return src, nil
}

var errMalformed = errors.New("a part is malformed")

// damagedWorkbookErrors are caused by the file's content, and not by a failure to read it.
var damagedWorkbookErrors = []error{
	errMalformed, zip.ErrFormat, zip.ErrChecksum, zip.ErrAlgorithm, io.ErrUnexpectedEOF, io.EOF,
}

func explainWorkbook(err error) error {
	_, badData := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, errTooLarge):
		return invalid("The workbook has a row larger than 1 MiB. Save the sheet as CSV.")
	case errors.Is(err, errTooManyParts):
		return invalid("The workbook has too many sheets, parts or styles. Save the sheet as CSV.")
	case badData, slices.ContainsFunc(damagedWorkbookErrors, func(known error) bool { return errors.Is(err, known) }):
		return invalid("The workbook is damaged (%s). Save it again, or as CSV.", shorten(err.Error(), 200))
	default:
		return err
	}
}

// limitedReaderAt limits the total bytes read, so that archive/zip cannot load a huge directory into memory.
type limitedReaderAt struct {
	io.ReaderAt
	left int64
}

func (r *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= int64(len(p))
	if r.left < 0 {
		return 0, errTooManyParts
	}
	if offset < 0 {
		return 0, errMalformed
	}
	return r.ReaderAt.ReadAt(p, offset)
}

func (w *workbook) open(file *io.SectionReader) (*source, error) {
	input := &limitedReaderAt{file, maxRowBytes}
	archive, err := zip.NewReader(input, file.Size())
	if err != nil {
		return nil, err
	}
	input.left = 1 << 62
	var unpacked uint64 // archive/zip fails a part that is larger than it says.
	for _, part := range archive.File {
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		unpacked += min(part.UncompressedSize64, maxUnpackedBytes+1)
		if unpacked > maxUnpackedBytes {
			return nil, invalid("The workbook unpacks to more than the limit of 1 GiB. Save the sheet as CSV.")
		}
	}
	if w.parts["xl/workbook.xml"] == nil {
		return nil, invalid("The file is a ZIP archive, but no .xlsx workbook. " +
			"Unpack it, or save the sheet as .xlsx or CSV.")
	}
	sheets, err := w.readIndex()
	if err != nil {
		return nil, err
	}
	return w.chooseSheet(sheets)
}

// readIndex loads what the sheets share, and returns those that are visible.
func (w *workbook) readIndex() ([]sheet, error) {
	var book struct {
		Properties struct {
			From1904 string `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []sheet `xml:"sheets>sheet"`
	}
	var relations struct {
		List []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := errors.Join(w.decode("xl/workbook.xml", &book), w.decode("xl/_rels/workbook.xml.rels", &relations))
	if err != nil {
		return nil, err
	}
	w.from1904, _ = parseFlag(book.Properties.From1904)
	worksheets, shared := map[string]string{}, map[string]string{}
	for _, relation := range relations.List {
		part, absolute := strings.CutPrefix(strings.ToLower(relation.Target), "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		if kind := path.Base(relation.Type); kind == "worksheet" {
			worksheets[relation.ID] = part
		} else if w.parts[part] != nil {
			shared[kind] = part
		}
	}
	var sheets []sheet
	listed := map[string]bool{}
	for _, s := range book.Sheets {
		s.part = worksheets[s.ID]
		if s.part != "" && !listed[s.part] && (s.State == "" || s.State == "visible") {
			sheets = append(sheets, s)
			listed[s.part] = true
		}
	}
	return sheets, errors.Join(w.readStyles(shared["styles"]), w.readStrings(shared["sharedStrings"]))
}

func (w *workbook) openPart(name string) (io.ReadCloser, error) {
	if w.parts[name] == nil {
		return nil, fmt.Errorf("%w: %s is missing", errMalformed, quote(name))
	}
	return w.parts[name].Open()
}

func (w *workbook) decode(name string, into any) error {
	part, err := w.openPart(name)
	if err != nil {
		return err
	}
	defer part.Close()
	err = xml.NewTokenDecoder(newLimitedTokens(part)).Decode(into)
	switch {
	case err == nil:
		// The archive checks a part's checksum at its end.
		_, err = io.Copy(io.Discard, io.LimitReader(part, maxPartBytes))
		return err
	case errors.Is(err, errTooManyParts):
		return err
	default:
		return cmp.Or(w.budget.ctx.Err(), fmt.Errorf("%w: %s", errMalformed, quote(name)))
	}
}

var (
	// literals are the parts of a number format that are shown as they are, or are colours and locales.
	literals   = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	dateFormat = regexp.MustCompile(`(?i)[dy]`)
)

func (w *workbook) readStyles(name string) error {
	if name == "" {
		return nil
	}
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []format `xml:"numFmts>numFmt"`
		Cells   []format `xml:"cellXfs>xf"`
	}
	if err := w.decode(name, &styles); err != nil {
		return err
	}
	isDate := map[int]bool{14: true, 15: true, 16: true, 17: true, 22: true} // Built in.
	for _, f := range styles.Formats {
		isDate[f.ID] = dateFormat.MatchString(literals.ReplaceAllString(f.Code, ""))
	}
	for _, style := range styles.Cells {
		w.dateStyles = append(w.dateStyles, isDate[style.ID])
	}
	return nil
}

// chooseSheet picks the first sheet that has links, preferring one with known headers.
// It warns about the other sheets that have links.
func (w *workbook) chooseSheet(sheets []sheet) (*source, error) {
	var best *source
	var bestName string
	var withLinks []string
	bestScore := 0
	sampling := w.budget
	for _, s := range sheets[:min(len(sheets), maxColumns)] {
		rows := func() iter.Seq2[entry, error] { return w.rows(s.part, new(w.budget)) }
		l, err := findLayout(w.rows(s.part, &sampling))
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
