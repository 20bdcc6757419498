package linkfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// checkAnyInput checks what holds for any file: it is refused with a fault,
// or each of its rows can be stored or reported.
func checkAnyInput(t *testing.T, content string) {
	f, err := open(content, Options{})
	if err != nil {
		if !fault.Is(err, fault.Invalid) || !text.Storable(err.Error()) {
			t.Fatalf("not a fault to show: %q", err)
		}
		return
	}
	defer f.Close()
	total, line := 0, 1
	for row, err := range f.Rows() {
		must(t, err)
		r := row.Record
		shown := fmt.Sprint(row.Problem, row.Warnings, f.Columns, f.Warnings,
			r.URL, r.Domain, r.Title, r.Tags, r.FallbackURL)
		unreported := row.Problem == "" && (r.URL == "" || r.Clicks < 0)
		if !text.Storable(shown) || row.Line < line || len(row.Cells) < len(f.Columns) || unreported {
			t.Fatalf("%#v", row)
		}
		total++
		line = row.Line
	}
	equal(t, total, f.Total)
	if f.Encoding == "utf-8" && line > 1+countLines([]byte(content)) {
		t.Fatalf("there is no line %d", line)
	}
}

// fuzzReader starts from the samples that match the patterns. It fails if one does not reach the reader of format.
func fuzzReader(f *testing.F, format string, patterns ...string) {
	for _, pattern := range patterns {
		names, err := filepath.Glob(filepath.Join("testdata", pattern))
		must(f, err)
		equal(f, len(names) > 0, true)
		for _, name := range names {
			content, err := os.ReadFile(name)
			must(f, err)
			file, _ := read(f, string(content), Options{})
			contains(f, file.Format, format)
			f.Add(string(content))
		}
	}
	f.Fuzz(checkAnyInput)
}

func FuzzNetlify(f *testing.F)    { fuzzReader(f, "Netlify", "redirects/netlify_redirects") }
func FuzzNginx(f *testing.F)      { fuzzReader(f, "nginx", "redirects/nginx.map") }
func FuzzApache(f *testing.F)     { fuzzReader(f, "Apache", "redirects/apache.htaccess") }
func FuzzCloudflare(f *testing.F) { fuzzReader(f, "Cloudflare", "redirects/cloudflare.csv") }
func FuzzSQLDump(f *testing.F)    { fuzzReader(f, "SQL dump", "redirects/yourls.sql") }
func FuzzPHPMyAdmin(f *testing.F) { fuzzReader(f, "YOURLS JSON", "redirects/phpmyadmin.json") }
func FuzzKeyedJSON(f *testing.F)  { fuzzReader(f, "JSON", "redirects/keyed-by-code.json") }
func FuzzWordPress(f *testing.F)  { fuzzReader(f, "WordPress", "redirects/wordpress.*") }
func FuzzTables(f *testing.F)     { fuzzReader(f, "CSV", "redirects/*.csv", "samples/*.csv") }

func FuzzText(f *testing.F) {
	for _, source := range sources {
		f.Add(source.content)
	}
	f.Add(encode(f, utf16LE, table))
	record := Record{URL: "a.test", Codes: []Code{{Text: "a"}}, Tags: []string{"a,b"}, Rules: []byte("[]")}
	for _, format := range []string{"csv", "jsonl"} {
		f.Add(export(f, format, record))
	}
	f.Fuzz(checkAnyInput)
}

func FuzzArchive(f *testing.F) {
	f.Add(xlsx(f, sheetRows, sheetTexts, nil))
	f.Fuzz(checkAnyInput)
}

// FuzzSheet changes the XML before it is packed. A change after packing would only fail a checksum.
func FuzzSheet(f *testing.F) {
	f.Add(sheetRows, sheetTexts)
	f.Fuzz(func(t *testing.T, rows, texts string) { checkAnyInput(t, xlsx(t, rows, texts, nil)) })
}

// FuzzHyperlinks starts from a formula and a range of cells that are links.
func FuzzHyperlinks(f *testing.F) {
	f.Add(`<c t="str"><f t="shared" si="0">HYPERLINK("https://a.test/"&amp;$A2,"Go")</f><v>Go</v></c>`, "A2:B3")
	f.Fuzz(func(t *testing.T, cell, cells string) {
		rows := textRow("Code", "URL") + formulaRow("a", cell) + formulaRow("b", `<c><f t="shared" si="0"/></c>`)
		checkAnyInput(t, linkedBook(t, rows, cells, "https://b.test/#top"))
	})
}

func FuzzTime(f *testing.F) {
	for _, s := range []string{"1/2/2024 8:30 PM", "Thu, 14 Mar 2024 20:30:00 GMT+1", "45365.5", "20240314T203000Z"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		got, err := parseTime(s, unknownOrder, time.UTC)
		if err != nil {
			return
		}
		_, err = got.MarshalJSON()
		must(t, err)
		for _, order := range []dateOrder{dayFirst, monthFirst} {
			if other, err := parseTime(s, order, time.UTC); err == nil && !other.Equal(got) {
				t.Fatalf("guessed %v, but it could be %v", got, other)
			}
		}
	})
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("https://a.test/", "-a", "'=b", "c, d")
	f.Fuzz(func(t *testing.T, url, code, title, tag string) {
		if url == "" || code == "" || tag == "" || !text.Storable(url+" "+code+" "+title+" "+tag) {
			return
		}
		roundTrip(t, Record{URL: url, Codes: []Code{{Text: code}}, Title: title, Tags: []string{tag}})
	})
}

// BenchmarkRead measures Open and Rows together.
func BenchmarkRead(b *testing.B) {
	const n = 50_000
	var bitly, local, kutt, rows, texts strings.Builder
	var records []Record
	for i := range n {
		url := fmt.Sprint("https://example.com/articles/", i)
		code := fmt.Sprint("c", i)
		title := fmt.Sprint("Article number ", i)
		fmt.Fprintf(&bitly, "https://s.test/%s,2024-03-14T08:30:00+0000,%s,%s,%d\n", code, title, url, i)
		fmt.Fprintf(&local, "%s;%s;%s;1.234;14.03.2024 08:30\n", code, url, title)
		fmt.Fprintf(&kutt, `,{"address":%q,"target":%q,"description":%q,"visit_count":%d,`+
			`"created_at":"2024-03-14T08:30:00.000Z"}`, code, url, title, i)
		fmt.Fprintf(&texts, "<si><t>%s</t></si><si><t>%s</t></si><si><t>%s</t></si>", code, url, title)
		fmt.Fprintf(&rows, `<row r="%[1]d"><c r="A%[1]d" t="s"><v>%d</v></c>`+
			`<c r="B%[1]d" t="s"><v>%[3]d</v></c><c r="C%[1]d" t="s"><v>%[4]d</v></c>`+
			`<c r="D%[1]d"><v>7</v></c><c r="E%[1]d" s="2"><v>45352.5</v></c></row>`, i+2, 3*i, 3*i+1, 3*i+2)
		records = append(records, Record{
			URL: url, Codes: []Code{{Text: code}}, Title: title, Clicks: 7, CreatedAt: new(time.Now()),
		})
	}
	for name, content := range map[string]string{
		"bitly": "Link,Date created,Title,Destination URL,Engagements\n" + bitly.String(),
		"local": "code;url;title;clicks;created\n" + local.String(),
		"json":  "[" + kutt.String()[1:] + "]",
		"xlsx":  xlsx(b, textRow("code", "url", "title", "clicks", "created")+rows.String(), texts.String(), nil),
		"csv":   export(b, "csv", records...),
		"jsonl": export(b, "jsonl", records...),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f, err := open(content, Options{})
				must(b, err)
				for row, err := range f.Rows() {
					if err != nil || row.Problem != "" {
						b.Fatal(err, row.Problem)
					}
				}
				must(b, f.Close())
			}
			b.ReportMetric(float64(n*b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
