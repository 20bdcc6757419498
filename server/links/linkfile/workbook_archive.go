package linkfile

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strconv"
	"strings"
)

// archive is the ZIP archive that holds a workbook.
type archive struct {
	ctx   context.Context
	parts map[string]*zip.File // By name in lower case.
}

// otherArchives are recognised by a part that only they have.
var otherArchives = []struct{ part, message string }{
	{"content.xml", "The file is an OpenDocument file, such as .ods. Save the sheet as .xlsx or CSV."},
	{"index/document.iwa", "The file is an Apple .numbers or .pages document. Export it as Excel or CSV."},
	{"word/document.xml", "The file is a Word document (.docx). Copy its table of links into a spreadsheet."},
	{"xl/workbook.bin", "The file is a binary .xlsb workbook. Save it as .xlsx or CSV."},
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

func openArchive(ctx context.Context, file *io.SectionReader) (*archive, error) {
	input := &limitedReaderAt{file, maxRowBytes}
	directory, err := zip.NewReader(input, file.Size())
	if err != nil {
		return nil, err
	}
	input.left = 1 << 62
	a := &archive{ctx: ctx, parts: map[string]*zip.File{}}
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

// workbookIndex names the parts that matter for reading cells.
type workbookIndex struct {
	// sheets are the visible worksheets.
	sheets                 []*sheet
	texts, styles          string
	from1904, uncalculated bool
}

func (a *archive) readIndex() (workbookIndex, error) {
	var book struct {
		Properties struct {
			From1904 string `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad string `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var relations struct {
		List []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := errors.Join(a.decode("xl/workbook.xml", &book), a.decode("xl/_rels/workbook.xml.rels", &relations))
	if err != nil {
		return workbookIndex{}, err
	}
	worksheets, shared := map[string]string{}, map[string]string{}
	for _, relation := range relations.List {
		part, absolute := strings.CutPrefix(strings.ToLower(relation.Target), "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		if kind := path.Base(relation.Type); kind == "worksheet" {
			worksheets[relation.ID] = part
		} else if a.parts[part] != nil {
			shared[kind] = part
		}
	}
	index := workbookIndex{texts: shared["sharedStrings"], styles: shared["styles"]}
	index.from1904, _ = parseFlag(book.Properties.From1904)
	index.uncalculated, _ = parseFlag(book.Calculation.OnLoad)
	listed := map[string]bool{"": true, index.texts: true}
	for _, s := range book.Sheets {
		part := worksheets[s.ID]
		if !listed[part] && (s.State == "" || s.State == "visible") && len(index.sheets) < maxColumns {
			index.sheets = append(index.sheets, &sheet{name: s.Name, part: part, id: strconv.Itoa(len(index.sheets))})
			listed[part] = true
		}
	}
	return index, nil
}

// writeCopy writes a workbook of the index's sheets and texts, under the names at which excelize looks for them.
// Pictures and all other parts are left out, because it would load them into memory.
func (a *archive) writeCopy(name string, index workbookIndex) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	out := zip.NewWriter(file)
	const (
		schemas  = "http://schemas.openxmlformats.org/"
		kinds    = schemas + "officeDocument/2006/relationships"
		relation = `<Relationship Id="%s" Type="` + kinds + `/%s" Target="%s"/>`
		list     = `<Relationships xmlns="` + schemas + `package/2006/relationships">%s</Relationships>`
		book     = `<workbook xmlns="` + schemas + `spreadsheetml/2006/main" xmlns:r="` + kinds + `">` +
			`<sheets>%s</sheets></workbook>`
	)
	var sheets, relations strings.Builder
	for _, s := range index.sheets {
		part := "xl/worksheets/sheet" + s.id + ".xml"
		fmt.Fprintf(&sheets, `<sheet name="%[1]s" r:id="%[1]s"/>`, s.id)
		fmt.Fprintf(&relations, relation, s.id, "worksheet", "/"+part)
		err = errors.Join(err, copyPart(out, part, a.parts[s.part]))
	}
	if index.texts != "" {
		err = errors.Join(err, copyPart(out, "xl/sharedStrings.xml", a.parts[index.texts]))
	}
	return errors.Join(err,
		writePart(out, "_rels/.rels", list, fmt.Sprintf(relation, "book", "officeDocument", "xl/workbook.xml")),
		writePart(out, "xl/_rels/workbook.xml.rels", list, relations.String()),
		writePart(out, "xl/workbook.xml", book, sheets.String()),
		out.Close(), file.Close())
}

func writePart(out *zip.Writer, name, template, content string) error {
	to, err := out.Create(name)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(to, template, content)
	return err
}

func copyPart(out *zip.Writer, name string, part *zip.File) error {
	renamed := *part
	renamed.Name = name
	renamed.Extra = nil
	return out.Copy(&renamed)
}
