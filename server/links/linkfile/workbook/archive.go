package workbook

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
)

// archive is the ZIP file that holds a workbook.
type archive struct {
	book  *Workbook
	parts map[string]*zip.File // By name in lower case.
	// texts and styles name the parts that the sheets share, if there are any.
	texts, styles string
}

// otherArchives are recognised by a part that only they have.
var otherArchives = []struct{ part, message string }{
	{"content.xml", "The file is an OpenDocument file, such as .ods. Save the sheet as .xlsx or CSV."},
	{"index/document.iwa", "The file is an Apple .numbers or .pages document. Export it as Excel or CSV."},
	{"word/document.xml", "The file is a Word document (.docx). Copy its table of links into a spreadsheet."},
	{"xl/workbook.bin", "The file is a binary .xlsb workbook. Save it as .xlsx or CSV."},
}

// limitedReaderAt keeps archive/zip from loading a huge directory into memory.
type limitedReaderAt struct {
	io.ReaderAt
	left int64
}

func (r *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= int64(len(p))
	if r.left < 0 {
		return 0, errTooManyParts
	}
	return r.ReaderAt.ReadAt(p, offset)
}

func (w *Workbook) openArchive(file *io.SectionReader) (*archive, error) {
	input := &limitedReaderAt{file, maxDirectoryBytes}
	directory, err := zip.NewReader(input, file.Size())
	if err != nil {
		return nil, err
	}
	input.left = math.MaxInt64
	a := &archive{book: w, parts: map[string]*zip.File{}}
	var unpacked uint64 // archive/zip fails a part that is larger than it says.
	for _, part := range directory.File {
		a.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		unpacked += min(part.UncompressedSize64, maxUnpackedBytes+1)
	}
	if unpacked > maxUnpackedBytes {
		return nil, invalid("The workbook unpacks to more than the limit of 1 GiB. Save the sheet as CSV.")
	}
	if a.parts["xl/workbook.xml"] != nil {
		return a, nil
	}
	for _, other := range otherArchives {
		if a.parts[other.part] != nil {
			return nil, invalid("%s", other.message)
		}
	}
	return nil, invalid("The file is a ZIP archive, but no .xlsx workbook. Unpack it, and import the file inside.")
}

// readIndex finds the visible worksheets, and the parts that they share.
func (a *archive) readIndex() error {
	w, listed := a.book, 0
	worksheets := map[string]string{} // By id. Anything else has an empty name.
	err := a.scan("xl/_rels/workbook.xml.rels", func(e element) error {
		part, absolute := strings.CutPrefix(strings.ToLower(e.attribute("Target")), "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		worksheets[e.attribute("Id")] = ""
		switch kind := path.Base(e.attribute("Type")); {
		case kind == "worksheet":
			worksheets[e.attribute("Id")] = part
		case kind == "sharedStrings" && a.parts[part] != nil:
			a.texts = part
		case kind == "styles" && a.parts[part] != nil:
			a.styles = part
		}
		return countUpTo(&listed, maxListed)
	})
	if err != nil {
		return err
	}
	listed = 0
	seen := map[string]bool{"": true, a.texts: true}
	return a.scan("xl/workbook.xml", func(e element) error {
		switch e.Name.Local {
		case "workbookPr":
			w.formats.from1904 = w.formats.from1904 || e.flag("date1904")
		case "calcPr":
			w.formats.calculatesOnLoad = e.flag("fullCalcOnLoad")
		case "sheet":
			part, known := worksheets[e.attribute("id")]
			if !known {
				return fmt.Errorf("the sheet %q is missing", e.attribute("name"))
			}
			if !seen[part] && cmp.Or(e.attribute("state"), "visible") == "visible" && len(w.Sheets) < maxSheets {
				id := strconv.Itoa(len(w.Sheets))
				w.Sheets = append(w.Sheets, &Sheet{Name: e.attribute("name"), book: w, part: part, id: id})
				seen[part] = true
			}
			return countUpTo(&listed, maxListed)
		}
		return nil
	})
}

func countUpTo(count *int, limit int) error {
	*count++
	if *count > limit {
		return errTooManyParts
	}
	return nil
}

// writeCopy writes the sheets and their texts under the names at which excelize looks for them. It would load every
// other part into memory, pictures included.
func (a *archive) writeCopy(name string, sheets []*Sheet) error {
	const (
		schemas  = "http://schemas.openxmlformats.org/"
		kinds    = schemas + "officeDocument/2006/relationships"
		relation = `<Relationship Id="%s" Type="` + kinds + `/%s" Target="%s"/>`
		list     = `<Relationships xmlns="` + schemas + `package/2006/relationships">%s</Relationships>`
		book     = `<workbook xmlns="` + schemas + `spreadsheetml/2006/main" xmlns:r="` + kinds + `">` +
			`<sheets>%s</sheets></workbook>`
	)
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	out := zip.NewWriter(file)
	var names, relations strings.Builder
	for _, s := range sheets {
		part := "xl/worksheets/sheet" + s.id + ".xml"
		fmt.Fprintf(&names, `<sheet name="%[1]s" r:id="%[1]s"/>`, s.id)
		fmt.Fprintf(&relations, relation, s.id, "worksheet", "/"+part)
		err = errors.Join(err, copyPart(out, part, *a.parts[s.part]))
	}
	if a.texts != "" {
		err = errors.Join(err, copyPart(out, "xl/sharedStrings.xml", *a.parts[a.texts]))
	}
	return errors.Join(err,
		writePart(out, "_rels/.rels", list, fmt.Sprintf(relation, "book", "officeDocument", "xl/workbook.xml")),
		writePart(out, "xl/_rels/workbook.xml.rels", list, relations.String()),
		writePart(out, "xl/workbook.xml", book, names.String()),
		out.Close(), file.Close())
}

func writePart(out *zip.Writer, name, template, content string) error {
	to, err := out.Create(name)
	if err == nil {
		_, err = fmt.Fprintf(to, template, content)
	}
	return err
}

func copyPart(out *zip.Writer, name string, part zip.File) error {
	part.Name, part.Extra = name, nil
	return out.Copy(&part)
}
