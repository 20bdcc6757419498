package linkfile

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// These stand in for apptest's, which would build the whole app for each fuzzer.
func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func contains(t testing.TB, s, part string) {
	t.Helper()
	if !strings.Contains(s, part) {
		t.Fatalf("%.500q does not contain %q", s, part)
	}
}

func open(content string, o Options) (*File, error) {
	return Open(context.Background(), strings.NewReader(content), int64(len(content)), o)
}

func read(t testing.TB, content string, o Options) (*File, []Row) {
	t.Helper()
	f, err := open(content, o)
	must(t, err)
	defer f.Close()
	var rows []Row
	for row, err := range f.Rows() {
		must(t, err)
		rows = append(rows, row)
	}
	equal(t, len(rows), f.Total)
	return f, rows
}

func refused(t testing.TB, content string, o Options, cause string) {
	t.Helper()
	_, err := open(content, o)
	if !fault.Is(err, fault.Invalid) {
		t.Fatalf("got %v, want a fault about %q", err, cause)
	}
	contains(t, err.Error(), cause)
}

// summarise writes each row as its destination, codes and other non-zero fields, or as its problem.
func summarise(rows []Row) string {
	var lines []string
	for _, row := range rows {
		if row.Problem != "" {
			lines = append(lines, fmt.Sprintf("line %d: %s", row.Line, row.Problem))
			continue
		}
		r := row.Record
		parts := []string{r.URL}
		for _, code := range r.Codes {
			parts = append(parts, code.Domain+"/"+code.Text)
		}
		for _, field := range csvColumns {
			cell, _ := formatCell(&r, field, "")
			written := slices.Contains([]Field{FieldURL, FieldCode, FieldCodeDetails}, field)
			if !written && !slices.Contains([]string{"", "0", "false"}, cell) {
				parts = append(parts, string(field)+"="+cell)
			}
		}
		lines = append(lines, strings.Join(parts, " "))
	}
	return strings.Join(lines, "\n")
}

var sources = []struct{ format, content, want string }{
	{"Bitly CSV", "Link,Custom Link,Date created,Title,Destination URL,Engagements,Status\n" +
		"https://bit.example/9Zx,https://Go.example/menu,2023-05-06T07:08:09+0000,Menu,https://a.test/,7,Active\n",
		"https://a.test/ /menu bit.example/9Zx domain=go.example title=Menu clicks=7 createdAt=2023-05-06T07:08:09Z"},
	{"Bitly CSV", "Bitlink,Custom Bitlink,Long URL,Clicks,Status\n" +
		`bit.example/9Zx,"bit.example/a, bit.example/b",https://a.test/,7,Deleted`,
		"https://a.test/ /a /b /9Zx domain=bit.example clicks=7 disabled=true"},
	{"CSV", "url,code,active\nhttps://a.test/,a,1.0\nhttps://b.test/,b,0.0\n",
		"https://a.test/ /a\nhttps://b.test/ /b disabled=true"},
	{"YOURLS CSV", "keyword,url,title,timestamp,ip,clicks\n" +
		"007,https://a.test/,NULL,2023-05-06 07:08:09,192.0.2.9,7\n",
		"https://a.test/ /007 clicks=7 createdAt=2023-05-06T07:08:09Z redirectStatus=301"},
	{"YOURLS CSV", "source,target,hits\r\n/menu/,https://a.test/,7\r\n",
		"https://a.test/ /menu clicks=7 redirectStatus=301"},
	{"YOURLS JSON", `{"links":{"link_1":{"shorturl":"s.test/a","url":"https://a.test/","timestamp":0,"ip":""}}}`,
		"https://a.test/ /a domain=s.test redirectStatus=301"},
	{"YOURLS JSON", `{"links":{"link_1":{"keyword":"menu","url":"https://a.test/",` +
		`"timestamp":"0000-00-00 00:00:00","clicks":"7"}}}`,
		"https://a.test/ /menu clicks=7 redirectStatus=301"},
	{"Shlink CSV", "Long URL;Tags;Domain;Short code;Title\nhttps://a.test/;a,b;DEFAULT;x/y+z&;Menu\n",
		"https://a.test/ /x/y+z& title=Menu tags=a, b forwardQuery=true"},
	{"Shlink CSV", "shortCode,shortUrl,longUrl,tags\n" +
		"меню,https://s.test/go/%D0%BC%D0%B5%D0%BD%D1%8E,https://a.test/,a|b\n" +
		"read.me/a,https://s.test/read.me/a,https://b.test/\n",
		"https://a.test/ /меню domain=s.test tags=a, b forwardQuery=true\n" +
			"https://b.test/ /read.me/a domain=s.test forwardQuery=true"},
	{"Shlink JSON", `{"shortUrls":{"data":[{"shortCode":"menu","longUrl":"https://a.test/","tags":["a"],
		"forwardQuery":true,
		"meta":{"validSince":"2023-01-01T02:00:00+02:00","validUntil":"2033-01-01T00:00:00Z","maxVisits":20},
		"visitsSummary":{"total":9,"nonBots":7,"bots":2}}]}}`,
		"https://a.test/ /menu tags=a clicks=7 botClicks=2 startsAt=2023-01-01T00:00:00Z " +
			"expiresAt=2033-01-01T00:00:00Z maxClicks=20 usedClicks=9 forwardQuery=true"},
	{"Shlink JSON", `[{"shortCode":"menu","longUrl":"https://a.test/","visitsCount":7,"meta":{"maxVisits":5}}]`,
		"https://a.test/ /menu clicks=7 maxClicks=5 usedClicks=5 forwardQuery=true"},
	{"Kutt JSON", `{"data":[{"address":"menu","target":"https://a.test/","banned":true,"password":true,
		"description":"Menu","expire_in":"2033-01-01T00:00:00.000Z",
		"visit_count":7,"domain":null,"link":"https://s.test:8443/menu"}]}`,
		"https://a.test/ /menu domain=s.test:8443 title=Menu clicks=7 expiresAt=2033-01-01T00:00:00Z " +
			"disabled=true hasPassword=true"},
	{"Dub CSV", "Short link,Destination URL,Tags\nhttps://s.test/menu,https://a.test/,\"'-10%, b\"\n",
		"https://a.test/ /menu domain=s.test tags=-10%, b forwardQuery=true"},
	{"Dub CSV", "link,url,clicks,createdAt\nhttps://s.test/menu,https://a.test/,7,\n",
		"https://a.test/ /menu domain=s.test clicks=7 forwardQuery=true"},
	{"Chhoto JSON", `[{"shortlink":"a","longlink":"https://a.test/","expiry_time":0},` +
		`{"shortlink":"b","longlink":"https://b.test/","expiry_time":2000000000,"notes":"B"}]`,
		"https://a.test/ /a\nhttps://b.test/ /b title=B expiresAt=2033-05-18T03:33:20Z notes=B"},
	{"Sink JSON", `{"version":"1.0","links":[{"url":"https://a.test/","slug":"menu",` +
		`"createdAt":1000000000,"updatedAt":1000000000,"password":"secret"}]}`,
		"https://a.test/ /menu createdAt=2001-09-09T01:46:40Z updatedAt=2001-09-09T01:46:40Z hasPassword=true"},
	{"Rebrandly CSV", "id,shortUrl,domain,slashtag,destination\nq,s.test/menu,s.test,menu,https://a.test/\n",
		"https://a.test/ /menu domain=s.test"},

	{"CSV", "https://a.test/,menu,The menu\nhttps://b.test/,b\nhttps://c.test/\n",
		"https://a.test/ /menu title=The menu\nhttps://b.test/ /b\nhttps://c.test/"},
	{"CSV", "\"https://a.test/?x=1,2\",**a**\nhttps://b.test/,(b)\n",
		"https://a.test/?x=1,2 title=**a**\nhttps://b.test/ title=(b)"},
	{"TSV", "The menu\tmenu\thttps://a.test/\n", "https://a.test/ /menu title=The menu"},
	{"CSV", "https://s.test/a,https://a.test/\nhttps://s.test/b,https://b.test/\n",
		"https://a.test/ /a domain=s.test\nhttps://b.test/ /b domain=s.test"},
	{"CSV", "Link,Name,Source\nhttps://a.test/,Menu,newsletter\n", "https://a.test/ title=Menu"},
	{"CSV", "Code,Address\nmenu,a.test/menu\n", "a.test/menu /menu"},
	{"list of URLs", "https://a.test/?x=1,2&y=3  \n\n# Maps\nhttps://b.test/@52.5,13.4,15z\nc.test/a;b=1\n",
		"https://a.test/?x=1,2&y=3\nhttps://b.test/@52.5,13.4,15z\nc.test/a;b=1"},
	{"list of URLs", "My links, spring\nURL\nhttps://a.test/?ids=1,2\n", "https://a.test/?ids=1,2"},
	{"list of URLs", "```\nhttps://a.test/\n```\n", "https://a.test/"},
	{"JSON", `["https://a.test/"]`, "https://a.test/"},
	{"JSON", "{\n \"url\": \"https://a.test/\"\n}\n{\n \"url\": \"https://b.test/\"\n}",
		"https://a.test/\nhttps://b.test/"},
	{"JSON", `{"data":[{"url":"https://a.test/"}]}` + "\n" +
		`{"data":[{"url":"https://b.test/","tags":[{"name":"t"}]}]}`,
		"https://a.test/\nhttps://b.test/ tags=t"},
	{"JSON Lines", "{\"url\":\n{\"url\":\"https://a.test/\"}\n\n7\n",
		"line 1: The line is not valid JSON.\nhttps://a.test/\nline 4: The entry is not a JSON object."},
}

func TestSources(t *testing.T) {
	for _, source := range sources {
		t.Run(source.format, func(t *testing.T) {
			f, rows := read(t, source.content, Options{})
			equal(t, summarise(rows), source.want)
			equal(t, f.Format, source.format)
		})
	}
}

const (
	table     = "Code,URL,Title,Clicks\nmenu,https://a.test/,Café €,7\nb,https://b.test/,,\n"
	tableRows = "https://a.test/ /menu title=Café € clicks=7\nhttps://b.test/ /b"
)

func encode(t testing.TB, e encoding.Encoding, s string) string {
	out, err := e.NewEncoder().String(s)
	must(t, err)
	return out
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(table) }
	windowsTSV := with(",", "\t", "\n", "\r\n")
	blankLines := strings.Repeat("\n", 200_000)
	for name, content := range map[string]string{
		"BOM":                byteOrderMark + table,
		"UTF-16":             encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), windowsTSV),
		"UTF-16 big-endian":  encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), table),
		"UTF-16 unmarked":    encode(t, utf16LE, table),
		"Windows-1252":       encode(t, charmap.Windows1252, table),
		"a late accent":      encode(t, charmap.Windows1252, with("Clicks\n", "Clicks\n"+blankLines)),
		"semicolons":         "sep=;\n" + with(",", ";"),
		"pipes":              with(",", "|"),
		"bare CR":            with("\n", "\r"),
		"no last line end":   strings.TrimSpace(table),
		"title rows":         "Links, all of them\nSource,https://s.test/\nDate,2024-03-01\n,,,\n" + table,
		"two header rows":    "Link,,Details,\n" + table,
		"empty rows":         with("7\n", "7\n\n , ,\n--,--\n"),
		"short rows":         with(",,\n", "\n"),
		"trailing separator": with("7\n", "7,,\n"),
		"spaces":             with(",", " , "),
		"quotes":             with("Café €", ` "Café €" `, "Code", `"Code"`),
		"header spelling":    with("Code", " SHORT_CODE ", "URL", "Long-Url", "Clicks", "Clicks (all time)"),
		"other order":        "clicks,title,x,url,code\n7,Café €,y,https://a.test/,menu\n,,,https://b.test/,b",
		"joined files":       with("7\n", "7\n"+byteOrderMark+"Code,URL,Title,Clicks\n"),
		"a sum":              table + "Total:,,,7\n",
	} {
		t.Run(name, func(t *testing.T) {
			_, rows := read(t, content, Options{})
			equal(t, summarise(rows), tableRows)
		})
	}
}

func TestABadRowDoesNotStopTheOthers(t *testing.T) {
	for bad, cause := range map[string]string{
		`a,https://a.test/,"open,1`:                      "quote is not closed",
		"a,https://a.test/?x=1,2,Title,1":                "5 cells, but the header has 4",
		"a,,Title,1":                                     "no destination",
		"a,https://a.test/,,many":                        "“many” of column “Clicks” is not a whole number",
		"#REF!,https://a.test/":                          "spreadsheet's error",
		"1.2E+45,https://a.test/":                        "turned into a number",
		"a\xff,https://a.test/,éé":                       "not text",
		"a," + strings.Repeat("x", 3*maxRowBytes):        "1 MiB",
		"a" + strings.Repeat(",x", maxColumns):           "256 columns",
		`a,"` + strings.Repeat("x", maxRowBytes+9) + `"`: "1 MiB",
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			content := "Code,URL,Title,Clicks\nq,https://q.test/,\"two\nlines\"\n" + bad +
				"\nz,https://z.test/,\"Z\"\n"
			_, rows := read(t, strings.ReplaceAll(content, "\n", end), Options{Encoding: "utf-8"})
			equal(t, len(rows), 3)
			contains(t, rows[1].Problem, cause)
			equal(t, []int{rows[0].Line, rows[1].Line, rows[2].Line}, []int{2, 4, 5})
			equal(t, summarise(rows[2:]), "https://z.test/ /z title=Z")
			equal(t, rows[2].Cells, []string{"z", "https://z.test/", "Z", ""})
		}
	}
}

func TestRowsAcrossTheReadersBuffer(t *testing.T) {
	for padding := range 40 {
		header := "url,title" + strings.Repeat(" ", padding) + "\r\n"
		_, rows := read(t, header+strings.Repeat("https://a.test/,\"a \"\"b\"\"\r\nc\"\r\n", 2500), Options{})
		equal(t, len(rows), 2500)
		for i, row := range rows {
			equal(t, row.Line, 2+2*i)
			equal(t, row.Record.Title, "a \"b\"\r\nc")
		}
	}
}

func TestWarnings(t *testing.T) {
	_, rows := read(t, "url,title,status\nhttps://a.test/,\"Best\" éé\xff,odd\n", Options{Encoding: "utf-8"})
	equal(t, summarise(rows), "https://a.test/ title=\"Best\" éé\ufffd")
	equal(t, len(rows[0].Warnings), 2)
	for content, warning := range map[string]string{
		`{"total":250,"data":[{"url":"https://a.test/"}]}`:       "1 of 250 links",
		"url,title\nhttps://a.test/,\xab\xa0\xe9t\xe9\xa0\xbb\n": "Windows-1252",
		"Some links\nhttps://a.test/\n":                          "above line 2",
		"https://a.test/?ids=1,2\n":                              "one URL",
	} {
		f, _ := read(t, content, Options{})
		equal(t, len(f.Warnings), 1)
		contains(t, f.Warnings[0], warning)
	}
}

func TestMappingByHand(t *testing.T) {
	const content = "Wohin;Was;Wie oft\nhttps://a.test/;menu;1.200\n"
	f, rows := read(t, content, Options{})
	equal(t, f.Columns, []Column{
		{"Wohin", FieldURL, "https://a.test/"}, {"Was", FieldCode, "menu"}, {"Wie oft", "", "1.200"},
	})
	contains(t, rows[0].Problem, "more than one reading")
	f, rows = read(t, "Was;Wie oft\nmenu;1.200\n", Options{})
	equal(t, f.Mapped(), false)
	contains(t, rows[0].Problem, "No column")

	_, rows = read(t, content, Options{Columns: []Field{FieldURL, "", FieldClicks}})
	equal(t, summarise(rows), "https://a.test/ clicks=1200")
	_, rows = read(t, "https://a.test/1,2\n", Options{Columns: []Field{FieldURL, FieldCode}})
	equal(t, summarise(rows), "https://a.test/1 /2")
	_, rows = read(t, "https://a.test/a,b\n", Options{Columns: []Field{FieldURL}})
	equal(t, summarise(rows), "https://a.test/a,b")
	_, rows = read(t, `[{"a":"x","b":{"c":"https://a.test/"}}]`, Options{Columns: []Field{FieldCode, FieldURL}})
	equal(t, summarise(rows), "https://a.test/ /x")

	refused(t, content, Options{Columns: []Field{"colour"}}, "“colour”")
	refused(t, content, Options{Columns: []Field{FieldURL, FieldURL}}, "1 and 2")
	refused(t, content, Options{Columns: []Field{FieldURL, "", "", FieldCode}}, "only 3")
	refused(t, content, Options{DateOrder: "ymd"}, "dmy or mdy")
}

func TestFilesThatAreRefused(t *testing.T) {
	for content, cause := range map[string]string{
		"":                                 "empty",
		byteOrderMark + " \n":              "empty",
		"\xd0\xcf\x11\xe0\xa1\xb1":         ".xls",
		"\x1f\x8b\x08":                     "gzip",
		"\x01\x02\x03\x04\x05\x06\x07":     "neither text",
		"<!DOCTYPE html><p>Sign in":        "HTML",
		"```json\n[{\"url\":\"a\"}]\n```":  "code fence",
		"[\n{\"url\":\"a\"},\n{\"url\":":   "breaks off",
		"[\n{\"url\":\"a\"}":               "breaks off",
		"[\n{\"url\":\"a\"},\n{url:1}]":    "after line 2",
		`{"linnet":2,"url":"https://a.b"}`: "newer Linnet",
		`[{"url":"` + strings.Repeat("x", 2*maxRowBytes) + `"}]`: "1 MiB",
	} {
		refused(t, content, Options{}, cause)
	}
}

func TestLinesOfJSON(t *testing.T) {
	_, rows := read(t, "{\"data\": [\r\n {\r\n  \"url\": \"a\"\r\n },\r\n\r\n {\"code\": \"b\"}\r\n]}", Options{})
	equal(t, []int{rows[0].Line, rows[1].Line}, []int{2, 6})
	equal(t, rows[1].Cells, []string{"", "b"})
}

func TestCounts(t *testing.T) {
	for _, s := range []string{
		"1234000", "1,234,000", "1.234.000", "1 234 000", "1\u202f234\u00a0000", "1'234'000", "12,34,000",
		"1234000.0", "1.234.000,00", "1.234E+06", "１２３４０００",
	} {
		n, err := parseCount(s)
		must(t, err)
		equal(t, n, 1234000)
	}
	for _, s := range []string{
		"-1", "1.5", "0.500", "1,23", "1,234.567", "1.2K", "inf", "1e-1", "9223372036854775808",
	} {
		if n, err := parseCount(s); err == nil {
			t.Errorf("%s was read as %d", s, n)
		}
	}
}

func TestTimes(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-03-14T00:00:00Z": {
			"2024-03-14", "2024/3/14", "14.03.2024", "14-03-24", "3/14/2024", "14 Mar 2024", "14-Mar-24",
			"March 14th, 2024", "14. März 2024", "14 de marzo de 2024", "20240314", "45365", "2024年3月14日",
			"2024-03-14 12:00 AM",
		},
		"2024-03-14T20:30:00Z": {
			"2024-03-14T20:30", "2024-03-14 20:30:00 UTC", "2024-03-14T22:30:00+0200", "2024-03-14 15:30:00-05",
			"2024-03-15T02:00:00+05:30", "3/14/2024 8:30 PM", "3/14/24, 8:30:00\u202fp.m.", "14.03.2024 21:30 CET",
			"Thu, 14 Mar 2024 20:30:00 GMT", "Thu Mar 14 20:30:00 2024", "Thu Mar 14 20:30:00 UTC 2024",
			"Thu Mar 14 2024 21:30:00 GMT+0100 (Central European Standard Time)", "2024-03-14 20:30:00 +0000 UTC",
			"Mar 14, 2024 at 4:30 PM EDT", "1710448200", "1710448200000", "1710448200000000", "20240314203000",
			"20240314T203000Z", "45365.8541666667", "45365,8541666667",
		},
		"2024-03-14T20:30:00.25Z": {"2024-03-14 20:30:00.250", "2024-03-14T20:30:00,25+0000", "1710448200.25"},
	} {
		for _, s := range spellings {
			if got, err := parseTime(s, unknownOrder, time.UTC); err != nil || got.Format(time.RFC3339Nano) != want {
				t.Errorf("%s: got %v, %v", s, got, err)
			}
		}
	}
	for _, s := range []string{
		"soon", "2024", "March 2024", "2024-02-30", "31/31/2024", "2024-03-14 25:00", "2024-03-14 13:00 PM",
		"2024-03-14 10:00 IST", "14 jui 2024", "9999-12-31T23:00:00-05:00",
	} {
		if got, err := parseTime(s, unknownOrder, time.UTC); err == nil {
			t.Errorf("%s was read as %v", s, got)
		}
	}
}

func TestDayAndMonthAreNeverGuessed(t *testing.T) {
	created := func(o Options, dates ...string) (bool, []string) {
		f, rows := read(t, "url;created\na.test;"+strings.Join(dates, "\na.test;"), o)
		var got []string
		for _, row := range rows {
			if row.Problem == "" {
				got = append(got, row.Record.CreatedAt.Format("Jan 2 15h"))
			} else {
				contains(t, row.Problem, "order")
				got = append(got, "invalid")
			}
		}
		return f.AmbiguousDates, got
	}
	for _, c := range []struct {
		options     Options
		dates, want []string
		ambiguous   bool
	}{
		{Options{}, []string{"01/03/2024", "2024-03-14", "5.5.2024"},
			[]string{"invalid", "Mar 14 00h", "May 5 00h"}, true},
		{Options{}, []string{"01/03/2024", "14/03/2024"}, []string{"Mar 1 00h", "Mar 14 00h"}, false},
		{Options{}, []string{"01/03/2024", "03/14/2024"}, []string{"Jan 3 00h", "Mar 14 00h"}, false},
		{Options{}, []string{"01/03/2024", "03/14/2024", "14/03/2024"},
			[]string{"invalid", "Mar 14 00h", "Mar 14 00h"}, true},
		{Options{DateOrder: "dmy"}, []string{"01/03/2024", "03/14/2024"}, []string{"Mar 1 00h", "invalid"}, false},
		{Options{DateOrder: "mdy", TimeZone: time.FixedZone("", 7200)},
			[]string{"01/03/2024 10:00", "01/03/2024 10:00Z"}, []string{"Jan 3 08h", "Jan 3 10h"}, false},
	} {
		ambiguous, got := created(c.options, c.dates...)
		equal(t, got, c.want)
		equal(t, ambiguous, c.ambiguous)
	}
}

func TestHeadersAndDataAreNotMistaken(t *testing.T) {
	_, rows := read(t, "line,reason,shortCode,longUrl,title,tags,meta.validSince\n"+
		"3,Taken,a,https://example.com,,,\n", Options{})
	equal(t, []any{len(rows), rows[0].Record.URL}, []any{1, "https://example.com"})
	_, rows = read(t, "javascript:a,one,First\nhttps://example.com,two,Second\n"+
		"https://example.org,three,Third\n", Options{})
	equal(t, []any{len(rows), rows[0].Record.URL}, []any{3, "javascript:a"})
}
