package linkfile

import (
	"fmt"
	"html"
	"os"
	"strings"
	"testing"
)

// linkedBook packs one sheet. links alternates ranges of cells and their targets.
func linkedBook(t testing.TB, rows string, links ...string) string {
	var elements, relations strings.Builder
	for i := 0; i < len(links); i += 2 {
		target, fragment, _ := strings.Cut(links[i+1], "#")
		fmt.Fprintf(&elements, `<hyperlink ref="%s" r:id="%d" location="%s"/>`, links[i], i, fragment)
		fmt.Fprintf(&relations, `<Relationship Id="%d" Target="%s"/>`, i, html.EscapeString(target))
	}
	return xlsx(t, "", "", map[string]string{
		"xl/sheets/L.xml": `<worksheet><sheetData>` + rows + `</sheetData><hyperlinks>` + elements.String() +
			`<hyperlink ref="A2" location="Notes!A1"/></hyperlinks></worksheet>`,
		"xl/sheets/_rels/L.xml.rels": `<Relationships>` + relations.String() + `</Relationships>`,
	})
}

// formulaRow returns a row of a text and one more cell.
func formulaRow(first, cell string) string {
	return strings.TrimSuffix(textRow(first), "</row>") + cell + "</row>"
}

func TestWorkbookSample(t *testing.T) {
	content, err := os.ReadFile("testdata/redirects/cells.xlsx")
	must(t, err)
	_, rows := read(t, string(content), Options{})
	equal(t, summarise(rows), "https://example.com/menu /menu\nhttps://example.org/jobs?team=2 /jobs\n"+
		"https://example.com/seven /007\nline 5: Column “code” has a formula with no stored value. "+
		"Open the workbook in a spreadsheet program, and save it.")
}

func TestWorkbookHyperlinksReplaceOnlyLabelsOfAddresses(t *testing.T) {
	_, rows := read(t, linkedBook(t, textRow("Code", "URL", "Title")+
		textRow("a", "Open", "Our menu")+textRow("b", "https://b.test/new")+textRow("c", "www.c.test")+
		textRow("d", "Open")+textRow("e", "Open")+textRow("f", "plan.pdf"),
		"B1", "https://help.test/", "A2", "https://s.test/a", "B2", "https://a.test/?x&y#top", "C2", "https://t.test/",
		"B3", "https://b.test/old", "B4", "http://www.c.test/", "B5:B6", "https://d.test/", "B7", "../plan.pdf",
	), Options{})
	equal(t, summarise(rows), "https://a.test/?x&y#top /a title=Our menu\nhttps://b.test/new /b\n"+
		"www.c.test /c\nhttps://d.test/ /d\nhttps://d.test/ /e\n"+
		"line 7: The value “plan.pdf” of column “URL” has a hyperlink to “../plan.pdf”, "+
		"which is not a full URL.")
	contains(t, rows[1].Warnings[0], "not its hyperlink to “https://b.test/old”")
	equal(t, rows[2].Warnings, nil)
}

func TestWorkbookWhoseOnlyAddressesAreHyperlinks(t *testing.T) {
	const want = "https://a.test/ /a title=Our menu\nhttps://b.test/ /b title=Open jobs"
	data := textRow("a", "Our menu") + textRow("b", "Open jobs")
	book := linkedBook(t, textRow("Code", "Title")+data,
		"A2", "https://s.test/a", "B2", "https://a.test/", "B3", "https://b.test/")
	_, rows := read(t, book, Options{})
	equal(t, summarise(rows), want)
	_, rows = read(t, book, Options{Columns: []Field{FieldCode, FieldTitle, FieldURL}})
	equal(t, summarise(rows), want)
	_, rows = read(t, book, Options{Columns: []Field{FieldCode, FieldURL}})
	equal(t, summarise(rows), "https://a.test/ /a\nhttps://b.test/ /b")

	noHeader := linkedBook(t, data, "B1", "https://a.test/", "B2", "https://b.test/")
	_, rows = read(t, noHeader, Options{Columns: []Field{FieldCode, FieldTitle, FieldURL}})
	equal(t, summarise(rows), want)
}

func TestWorkbookFormulas(t *testing.T) {
	_, rows := read(t, linkedBook(t, textRow("Code", "URL")+
		formulaRow("a", `<c t="str"><f t="shared" si="0">HYPERLINK("https://a.test/"&amp;$A2,"Go")</f><v>Go</v></c>`)+
		formulaRow("b", `<c t="str"><f t="shared" si="0"/><v>Go</v></c>`)+
		formulaRow("c", `<c><f>hyperlink("https://c.test/?q=""c""")</f><v/></c>`)+
		formulaRow("d", `<c t="str"><f>HYPERLINK(Z1&amp;A5)</f><v>https://d.test/</v></c>`)+
		formulaRow("e", `<c t="str"><f>HYPERLINK(A2,"e.pdf")</f><v>e.pdf</v></c>`)+
		formulaRow("f", `<c><f>LOWER(A7)</f></c>`)+
		`<row><c/><c t="str"><f>IF(A8="","",HYPERLINK(A8))</f><v/></c></row>`,
	), Options{})
	equal(t, summarise(rows), "https://a.test/a /a\nhttps://a.test/b /b\n"+
		"https://c.test/?q=\"c\" /c\nhttps://d.test/ /d\n"+
		"line 6: The value “e.pdf” of column “URL” has a hyperlink that cannot be worked out. "+
		"Put the address in the cell.\n"+
		"line 7: Column “URL” has a formula with no stored value. "+
		"Open the workbook in a spreadsheet program, and save it.")

	book := linkedBook(t, textRow("URL", "Title")+formulaRow("https://a.test/", `<c><f>A2</f></c>`))
	_, rows = read(t, book, Options{})
	equal(t, summarise(rows), "https://a.test/")
	contains(t, rows[0].Warnings[0], "no stored value")

	_, rows = read(t, xlsx(t, textRow("URL", "Code")+formulaRow("https://a.test/", `<c><f>Z2</f><v>0</v></c>`), "",
		map[string]string{"xl/workbook.xml": `<workbook><sheets><sheet id="l"/></sheets>
			<calcPr fullCalcOnLoad="1"/></workbook>`}), Options{})
	contains(t, rows[0].Problem, "no stored value")
}

func TestWorkbookWithTooManyHyperlinksWarns(t *testing.T) {
	f, rows := read(t, linkedBook(t, textRow("Code", "URL")+strings.Repeat(textRow("a", "a.test"), 400),
		"B2:B401", "https://b.test/"+strings.Repeat("x", 100_000)), Options{})
	contains(t, f.Warnings[0], "32 MiB of hyperlinks")
	equal(t, rows[0].Record.URL, "a.test")
}

func TestWorkbookNumbers(t *testing.T) {
	for _, c := range []struct{ format, raw, want string }{
		{"000", "7", "007"},
		{`"A"00\-00`, "123", "A01-23"},
		{"#,##0", "1234", "1234"},
		{`0.0,"k"`, "1234", "1234"},
		{"General", "1234567890123456789", "1234567890123456789"},
		{"mmm yy", "45352", "2024-03-01"},
		{"d/m/yy", "45352.5", "2024-03-01 12:00:00"},
	} {
		styles := `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="` + html.EscapeString(c.format) +
			`"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>`
		sheet := textRow("URL", "Notes") + formulaRow("https://a.test/", `<c s="1"><v>`+c.raw+`</v></c>`)
		_, rows := read(t, xlsx(t, sheet, "", map[string]string{"xl/styles.xml": styles}), Options{})
		equal(t, rows[0].Cells[1], c.want)
	}
}
