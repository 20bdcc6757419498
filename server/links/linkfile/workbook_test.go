package linkfile

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// xlsx packs a workbook of a hidden sheet, a sheet of notes, and rows. changes replaces parts.
func xlsx(t testing.TB, rows, texts string, changes map[string]string) string {
	const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	parts := map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="` + kinds + `"><sheets><sheet name="Old" state="hidden" r:id="h"/>
			<sheet name="Notes" r:id="n"/><sheet name="Links" r:id="l"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": strings.ReplaceAll(`<Relationships>
			<Relationship Id="h" Type="~/worksheet" Target="h.xml"/>
			<Relationship Id="n" Type="~/worksheet" Target="n.xml"/>
			<Relationship Id="l" Type="~/worksheet" Target="/xl/sheets/L.xml"/>
			<Relationship Id="s" Type="~/sharedStrings" Target="texts.xml"/>
			<Relationship Id="y" Type="~/styles" Target="styles.xml"/></Relationships>`, "~", kinds),
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yy hh:mm"/>
			<numFmt numFmtId="165" formatCode="[Red]0&quot; a day&quot;"/></numFmts>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>
			</styleSheet>`,
		"xl/h.xml":        worksheet(textRow("url", "code") + textRow("https://old.test/", "old")),
		"xl/n.xml":        worksheet(textRow("Ask before changing anything")),
		"xl/sheets/L.xml": worksheet(rows),
		"xl/texts.xml":    `<?xml version="1.0" encoding="UTF-8"?><sst>` + texts + `</sst>`,
	}
	maps.Copy(parts, changes)
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := archive.Create(name)
		must(t, err)
		io.WriteString(part, parts[name])
	}
	must(t, archive.Close())
	return out.String()
}

func worksheet(rows string) string {
	return `<worksheet><sheetData>` + rows + `</sheetData></worksheet>`
}

func textRow(cells ...string) string {
	const start, end = `<c t="inlineStr"><is><t>`, `</t></is></c>`
	return `<row>` + start + strings.Join(cells, end+start) + end + `</row>`
}

var (
	sheetTexts = `<si><t>https://a.test/?a&amp;<!-- <t> --><![CDATA[b]]></t></si>` +
		`<si><r><t xml:space="preserve">Two </t></r><r><t/></r>` +
		`<r><t>p&#97;rts_x0021_</t></r><rPh><t>guide</t></rPh></si>`
	sheetRows = textRow("Our links") + textRow("Code", "URL", "Title", "Clicks", "Created", "Active") +
		`<row r="7"><c r="A7"><v>1.2E+3</v></c><c r="B7" t="s"><v>0</v></c>
			<c note="a>b" r = 'C7' t="s"><v>1</v></c><c r="D7" s="3"><v>45000</v></c>
			<c r="E7" s="2"><v>45352.416666666664</v></c><c r="F7" t="b"><v>0</v></c>
			<c r="XFD7" s="1"/></row><row r="8"/>
		<x:row r="9"><x:c r="B9" t="str"><x:f>A1&amp;B1</x:f><x:v>https://b.test/</x:v></x:c>
			<x:c r="E9" s="1"><x:v>45352</x:v></x:c></x:row>
		<row><c r="B10" t="e"><v>#REF!</v></c></row>`
)

func TestWorkbook(t *testing.T) {
	temporary := t.TempDir()
	f, rows := read(t, xlsx(t, sheetRows, sheetTexts, nil), Options{TempDir: temporary})
	equal(t, summarise(rows),
		"https://a.test/?a&b /1200 title=Two parts! clicks=45000 createdAt=2024-03-01T10:00:00Z disabled=true\n"+
			"https://b.test/ createdAt=2024-03-01T00:00:00Z\n"+
			"line 10: The value “#REF!” of column “URL” is a spreadsheet's error.")
	equal(t, f.Format, "XLSX")
	equal(t, f.Warnings, nil)
	left, err := os.ReadDir(temporary)
	must(t, err)
	equal(t, len(left), 0)

	f, rows = read(t, xlsx(t, sheetRows, sheetTexts, map[string]string{
		"xl/workbook.xml": `<workbook><workbookPr date1904="1"/>
			<sheets><sheet name="Links" id="l"/><sheet name="More" id="h"/></sheets></workbook>`,
	}), Options{})
	contains(t, summarise(rows), "createdAt=2028-03-02T10:00:00Z")
	contains(t, f.Warnings[0], "To import “More”")
}

func TestSharedStringsInAnyOrder(t *testing.T) {
	const n = 20_000
	var rows, texts strings.Builder
	for i := range n {
		fmt.Fprintf(&texts, "<si><t>https://a.test/%d</t></si>", i)
		fmt.Fprintf(&rows, `<row><c t="s"><v>%d</v></c></row>`, i*7919%n)
	}
	_, got := read(t, xlsx(t, rows.String(), texts.String(), nil), Options{})
	equal(t, len(got), n)
	for i, row := range got {
		equal(t, row.Record.URL, fmt.Sprint("https://a.test/", i*7919%n))
	}
}

func TestWorkbooksThatAreRefused(t *testing.T) {
	good := xlsx(t, sheetRows, sheetTexts, nil)
	refused(t, good[:len(good)-40], Options{}, "damaged")
	refused(t, xlsx(t, sheetRows, "", nil), Options{}, "there is no text")
	refused(t, xlsx(t, "<row><c><v>1", "", nil), Options{}, "damaged")
	refused(t, xlsx(t, textRow(strings.Repeat("x", 5*maxRowBytes)), "", nil), Options{}, "1 MiB")

	for _, rows := range []string{
		`<row r="2"/><row r="2"/>`, `<row><c r="B1"/><c r="A1"/></row>`, `<row><c><c/></c></row>`, `<c/>`,
		`<row><c s="x"><v>1</v></c></row>`, textRow("a & b"),
	} {
		refused(t, xlsx(t, rows, "", nil), Options{}, "damaged")
	}

	for _, c := range []struct {
		part, cause string
		size        uint64
	}{
		{"links.csv", "ZIP archive, but no .xlsx", 0},
		{"content.xml", ".ods", 0},
		{"Index/Document.iwa", ".numbers", 0},
		{"word/document.xml", ".docx", 0},
		{"xl/workbook.bin", ".xlsb", 0},
		{"xl/workbook.xml", "1 GiB", 1<<30 + 1},
	} {
		var out strings.Builder
		archive := zip.NewWriter(&out)
		_, err := archive.CreateRaw(&zip.FileHeader{Name: c.part, UncompressedSize64: c.size})
		must(t, err)
		must(t, archive.Close())
		refused(t, out.String(), Options{}, c.cause)
	}
}
