package main

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/clicks/journal"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// knownLoads each harmed other accounts in the first release.
var knownLoads = []heavyLoad{
	{name: "case variants of a code", run: importCaseVariants},
	{name: "4 MiB bodies, anonymous", run: func(s *scene) { postLargeVariables(s.stranger, 3) }},
	{name: "4 MiB bodies, signed in", run: func(s *scene) { postLargeVariables(s.noisy, 40) }},
	{name: "100 searches", prepare: withLongLinks(2200), run: func(s *scene) {
		s.noisy.graphQL(aliased(100, `links(first: 1, filter: {search: "aaab"}) { totalCount }`), nil)
	}},
	{name: "9 filtered years", prepare: withAYearOfClicks, run: func(s *scene) {
		s.noisy.graphQL(`query($input: AnalyticsInput!) `+aliased(9, `analytics(input: $input) { clicks }`),
			vars{"input": vars{
				"from": time.Now().AddDate(-1, 0, 0), "to": time.Now(), "filters": vars{"by": "COUNTRY", "value": "AB"},
			}})
	}},
	{name: "4,000 long links", run: withLongLinks(4000)},
	{name: "30 pages of long links", prepare: withLongLinks(200), run: func(s *scene) {
		atOnce(3, func(int) { s.noisy.graphQL(aliased(30, `links(first: 200) { nodes { id } }`), nil) })
	}},
	{name: "20 long histories", prepare: withLongHistories, run: func(s *scene) {
		s.noisy.graphQL(`{ links(first: 5) { nodes `+aliased(20, `history(first: 120) { nodes { id } }`)+` } }`, nil)
	}},
	{name: "replace in long links", prepare: withLongLinks(1000), run: func(s *scene) {
		s.noisy.graphQL(`mutation { linksReplace(input: {find: "example", replace: "sample"}) { changed } }`, nil)
	}},
	{name: "100 batch edits", prepare: withLinks(1000), run: func(s *scene) {
		atOnce(100, func(i int) {
			s.noisy.graphQL(`mutation($ids: [ID!]!, $tag: String!) {
				linksTag(ids: $ids, add: [$tag], remove: ["0", "1"]) { userErrors { code } } }`,
				vars{"ids": s.ids, "tag": strconv.Itoa(i % 2)})
		})
	}},
	{name: "1,000 links with 50 tags", run: func(s *scene) {
		s.noisy.create(1000, 1000, func(i int) vars { return vars{"url": destination(i), "tags": numbered(i*50, 50)} })
	}},
	{name: "deleting 50,000 links", prepare: withImportedLinks, run: func(s *scene) {
		s.noisy.graphQL(`mutation { accountDelete(password: "benchmark") { userErrors { code } } }`, nil)
	}},
	{name: "8,800 event streams", run: func(s *scene) {
		const subscribe = `{"query": "subscription { linkClicks { clicks } }"}`
		request := s.noisy.rawRequest("POST /graphql", subscribe, "Accept: text/event-stream")
		s.noisy.holdOpen(8800, s.linnet.url, request)
	}},
	{name: "40 large QR codes", prepare: withLinks(1), run: func(s *scene) {
		atOnce(40, func(int) {
			s.noisy.graphQL(`mutation($id: ID!) { linkQrCode(id: $id, input: {format: PNG, size: 4096}) {
				file { base64 } } }`, vars{"id": s.ids[0]})
		})
	}},
	{name: "5,000 unfinished headers", run: func(s *scene) {
		s.stranger.holdOpen(5000, s.linnet.url, "GET /a HTTP/1.1\r\nX-Padding: "+strings.Repeat("x", 60_000))
	}},
	{name: "workbook, one huge string", run: func(s *scene) {
		s.noisy.importFile(workbook(1, 49_000, "https://example.com/"+strings.Repeat("a", 1_000_000)))
	}},
	{name: "workbook, 2 million sheets", run: func(s *scene) {
		s.noisy.importFile(workbook(2_000_000, 1, "https://example.com/"))
	}},
	{name: "workbook of long links", run: func(s *scene) { s.noisy.importFile(workbook(1, 3000, longURL(0))) }},
	{
		name: "1,100 idle connections", launcher: []string{"prlimit", "--nofile=1024"},
		run: func(s *scene) { s.stranger.holdOpen(1100, s.linnet.visitors, "") },
	},
}

// longURL returns a destination of about 32 kB.
func longURL(i int) string {
	return fmt.Sprintf("https://example.com/%d/%s", i, strings.Repeat("a", 32_000))
}

func numbered(first, n int) (texts []string) {
	for i := range n {
		texts = append(texts, strconv.Itoa(first+i))
	}
	return texts
}

// aliased returns a selection that asks for a field n times.
func aliased(n int, field string) string {
	selection := "{"
	for i := range n {
		selection += fmt.Sprintf(" a%d: %s", i, field)
	}
	return selection + " }"
}

func withLinks(n int) func(*scene) {
	return func(s *scene) {
		s.ids = s.noisy.create(n, 1000, func(i int) vars { return vars{"url": destination(i)} })
	}
}

func withLongLinks(n int) func(*scene) {
	return func(s *scene) {
		s.ids = s.noisy.create(n, 100, func(i int) vars {
			return vars{"url": longURL(i), "alias": fmt.Sprint("long", i)}
		})
	}
}

func withLongHistories(s *scene) {
	withLongLinks(5)(s)
	for i := range 120 * len(s.ids) {
		s.noisy.graphQL(`mutation($id: ID!, $url: String) { linkUpdate(id: $id, input: {url: $url}) { __typename } }`,
			vars{"id": s.ids[i%len(s.ids)], "url": longURL(100 + i)})
	}
}

func withImportedLinks(s *scene) {
	file := []byte("code,url,tags\n")
	for i := range 50_000 {
		file = fmt.Appendf(file, "imported%d,%s,old\n", i, destination(i))
	}
	s.noisy.importFile(file)
}

func withAYearOfClicks(s *scene) {
	withLinks(1)(s)
	s.noisy.graphQL(`mutation($id: ID!) { linkChannelsAdd(id: $id, channels: ["a"]) { __typename } }`,
		vars{"id": s.ids[0]})
	journals := filepath.Join(s.env.dataDir(), "journal")
	s.restart(func() {
		ctx := context.Background()
		db := must(database.Open(ctx, database.Location{URL: s.env.databaseURL, Dir: s.env.dataDir()}))
		defer db.Close()
		linkID := must(strconv.ParseInt(s.ids[0], 10, 64))
		codes := must(db.Read.Code.Query().Where(code.LinkID(linkID)).IDs(ctx))
		writer := journal.NewWriter(journals, db.Instance.UID, 4<<30, slog.Default())
		writeYear(writer, time.Now(), yearClicks/4, linkID, slices.Min(codes), 2)
	})
	await("the replay", func() bool { return len(must(os.ReadDir(journals))) == 1 })
}

// importCaseVariants gives 50 long links 5,000 spellings of the quiet account's code.
func importCaseVariants(s *scene) {
	var file []byte
	for link := range 50 {
		var codes []vars
		for i := range 100 {
			variant := []byte(quietCode)
			for bit := range variant {
				if (1+link*100+i)>>bit&1 == 1 {
					variant[bit] ^= 'a' - 'A'
				}
			}
			codes = append(codes, vars{"text": string(variant), "anyCase": false})
		}
		record := vars{"linnet": 1, "url": longURL(link), "fallbackUrl": longURL(link), "codes": codes}
		file = append(append(file, must(json.Marshal(record))...), '\n')
	}
	s.noisy.importFile(file)
}

func postLargeVariables(c *client, n int) {
	body := []byte(`{"query": "{__typename}", "variables": {"unused": [` + strings.Repeat("{},", 1_390_000) + `0]}}`)
	atOnce(n, func(int) { c.send(http.MethodPost, "/graphql", "application/json", body) })
}

// workbook returns an .xlsx file that lists one sheet many times. Each of its rows has a code and the shared text.
func workbook(sheets, rows int, shared string) []byte {
	const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	const textCell = `<c t="inlineStr"><is><t>%s</t></is></c>`
	sheet := fmt.Appendf(nil, "<worksheet><sheetData><row>"+textCell+textCell+"</row>", "code", "url")
	for i := range rows {
		sheet = fmt.Appendf(sheet, "<row>"+textCell+`<c t="s"><v>0</v></c></row>`, fmt.Sprint("row", i))
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="` + kinds + `"><sheets>` +
			strings.Repeat(`<sheet name="Links" r:id="sheet"/>`, sheets) + `</sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships>` +
			`<Relationship Id="sheet" Type="` + kinds + `/worksheet" Target="sheet.xml"/>` +
			`<Relationship Id="texts" Type="` + kinds + `/sharedStrings" Target="texts.xml"/></Relationships>`,
		"xl/sheet.xml": string(sheet) + "</sheetData></worksheet>",
		"xl/texts.xml": "<sst><si><t>" + shared + "</t></si></sst>",
	} {
		must(io.WriteString(must(archive.Create(name)), content))
	}
	check(archive.Close())
	return file.Bytes()
}
