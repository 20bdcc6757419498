package workbook

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

const (
	indexPart, listPart, stylesPart = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"
	sheetPart, textsPart            = "xl/sheet.xml", "xl/texts.xml"
	sharedCell                      = `<c t="s"><v>0</v></c>`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pack returns a workbook of one sheet, and one shared text of 100,000 bytes. changes replaces parts.
func pack(t *testing.T, changes map[string]string) []byte {
	parts := map[string]string{
		indexPart: `<workbook><sheets><sheet name="Links" id="l"/></sheets></workbook>`,
		listPart: `<Relationships><Relationship Id="l" Type="worksheet" Target="sheet.xml"/>
			<Relationship Id="t" Type="sharedStrings" Target="texts.xml"/>
			<Relationship Id="s" Type="styles" Target="styles.xml"/></Relationships>`,
		sheetPart: worksheet("<row>" + sharedCell + "</row>"),
		textsPart: "<sst><si><t>" + strings.Repeat("x", 100_000) + "</t></si></sst>",
	}
	maps.Copy(parts, changes)
	var file bytes.Buffer
	out := zip.NewWriter(&file)
	for name, content := range parts {
		must(t, writePart(out, name, "%s", content))
	}
	must(t, out.Close())
	return file.Bytes()
}

func worksheet(rows string) string {
	return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"
}

// readAll returns the rows of the first sheet, and checks that no temporary file is left.
func readAll(t *testing.T, file []byte, maxBytes int64) (rows []Row, _ error) {
	folder := t.TempDir()
	defer func() {
		if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
			t.Errorf("left behind: %v, %v", left, err)
		}
	}()
	w, err := Open(t.Context(), io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), folder, maxBytes)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	for row, err := range w.Sheets[0].Rows() {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func refused(t *testing.T, file []byte, maxBytes int64, cause string) {
	t.Helper()
	_, err := readAll(t, file, maxBytes)
	if !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want a fault about %q", err, cause)
	}
}

func TestCellsOfAWorkbookThatALibraryWrote(t *testing.T) {
	const sheet = "Sheet1"
	f := excelize.NewFile()
	must(t, f.SetSheetRow(sheet, "A2", &[]any{7, 45352.5, 1234.5, true, "Menu"}))
	for cell, format := range map[string]string{"A2": "000", "B2": "d/m/yy", "C2": "#,##0"} {
		style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
		must(t, err)
		must(t, f.SetCellStyle(sheet, cell, cell, style))
	}
	must(t, f.SetCellHyperLink(sheet, "E2", "https://a.test/menu", "External"))
	must(t, f.SetCellHyperLink(sheet, "A2", "Sheet1!E2", "Location"))
	file, err := f.WriteToBuffer()
	must(t, err)

	rows, err := readAll(t, file.Bytes(), 0)
	must(t, err)
	want := Row{Line: 2, Cells: []Cell{
		{Text: "007"}, {Text: "2024-03-01 12:00:00"}, {Text: "1234.5"}, {Text: "true"},
		{Text: "Menu", Target: "https://a.test/menu", Linked: true},
	}}
	if got := rows[len(rows)-1]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheAnchorOfAButtonIsNoRow(t *testing.T) {
	const button = "<controls><anchor><from><xdr:row>0</xdr:row></from></anchor></controls>"
	rows, err := readAll(t, pack(t, map[string]string{
		sheetPart: "<worksheet><sheetData><row>" + sharedCell + "</row></sheetData>" + button + "</worksheet>",
	}), 0)
	if err != nil || len(rows) != 1 {
		t.Errorf("got %d rows, %v", len(rows), err)
	}
}

func TestDamageNeverLosesRowsInSilence(t *testing.T) {
	const row = "<row><c><v>1</v></c></row>"
	for name, changes := range map[string]map[string]string{
		"cut short":        {sheetPart: "<worksheet><sheetData>" + row},
		"broken XML":       {sheetPart: worksheet(row + "&" + row)},
		"repeated row":     {sheetPart: worksheet(`<row r="2"/><row r="2"/>`)},
		"row too far":      {sheetPart: worksheet(`<row r="2000000"><c><v>1</v></c></row>`)},
		"swapped cells":    {sheetPart: worksheet(`<row><c r="B1"/><c r="A1"/></row>`)},
		"hidden value":     {sheetPart: worksheet(`<row><c t="s"><x><v>0</v></x></c></row>`)},
		"cell with no row": {sheetPart: worksheet(`<c><v>1</v></c>`)},
		"lost text":        {textsPart: "<sst/>"},
		"lost sheet":       {listPart: "<Relationships/>"},
	} {
		t.Run(name, func(t *testing.T) { refused(t, pack(t, changes), 0, "damaged") })
	}
}

func TestPaddingIsRefusedEvenWithoutALimit(t *testing.T) {
	padded := worksheet(strings.Repeat("<a/>", maxOtherElements))
	refused(t, pack(t, map[string]string{sheetPart: padded}), 0, "too many")
}

func TestSmallWorkbooksThatStandForLargeOnesAreRefused(t *testing.T) {
	const tooMuch, tooMany, tooLarge = "limit of 4 MiB", "too many sheets, parts or styles", "row larger than 1 MiB"
	repeat := strings.Repeat
	const formula = `<c><f>HYPERLINK(A1)</f></c>`
	for name, c := range map[string]struct{ part, content, cause string }{
		"text in many rows":  {sheetPart, worksheet(repeat("<row>"+sharedCell+"</row>", 60_000)), tooMuch},
		"text in many cells": {sheetPart, worksheet("<row>" + repeat(sharedCell, 11) + "</row>"), tooLarge},
		"text in formulas":   {sheetPart, worksheet("<row>" + sharedCell + repeat(formula, 11) + "</row>"), tooLarge},
		"cells far apart":    {sheetPart, worksheet(repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 300)), tooMuch},
		"padding":            {sheetPart, worksheet(repeat("<a/>", 1<<20)), tooMuch},
		"empty texts":        {textsPart, "<sst>" + repeat("<si/>", 50_000), tooMuch},
		"huge text":          {textsPart, "<sst><si><t>" + repeat("x", 2<<20), tooLarge},
		"huge tag":           {indexPart, "<workbook " + repeat(`a="" `, 300_000) + "/>", tooLarge},
		"depth":              {indexPart, repeat("<a>", maxDepth+1), tooMany},
		"sheets":             {indexPart, "<sheets>" + repeat(`<sheet id="l"/>`, maxListed+1), tooMany},
		"parts":              {listPart, "<Relationships>" + repeat("<Relationship/>", maxListed+1), tooMany},
		"styles":             {stylesPart, "<cellXfs>" + repeat("<xf/>", maxStyles+1), tooMany},
	} {
		t.Run(name, func(t *testing.T) { refused(t, pack(t, map[string]string{c.part: c.content}), 4<<20, c.cause) })
	}
}
