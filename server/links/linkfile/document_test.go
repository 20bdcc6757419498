package linkfile

import (
	"fmt"
	"strings"
	"testing"
)

const phpMyAdminStart = `[{"type":"header","version":"5.2.1"},{"type":"database","name":"links"},`

var twoLinks = []string{"https://a.test/ /menu", "https://b.test/ /aB3"}

var documentCases = map[string]productCase{
	"URLs by code": {"JSON", `{"menu":"https://a.test/","aB3":"https://b.test/"}`, twoLinks},
	"URLs by path": {"JSON", `{"$schema":"https://schema.test/",
		"/menu/":"https://a.test/","/aB3":"https://b.test/"}`, twoLinks},
	"URLs by short URL": {"JSON", `{"https://s.test/menu":"https://a.test/"}`,
		[]string{"https://a.test/ /menu domain=s.test"}},
	"objects by code": {"JSON", `{"menu":{"url":"https://a.test/","clicks":7},"links":{"url":"https://b.test/"},
		"x":{"url":"https://c.test/"}}`,
		[]string{"https://a.test/ /menu clicks=7", "https://b.test/ /links", "https://c.test/ /x"}},
	"URLs and objects by code": {"JSON", `{"menu":"https://a.test/","aB3":{"target":"https://b.test/"}}`, twoLinks},
	"codes without URLs": {"JSON", `{"x":"","y":"","menu":"https://a.test/"}`,
		[]string{"!no destination", "!no destination", twoLinks[0]}},
	"a list by code":  {"JSON", `[{"menu":"https://a.test/"},{"aB3":"https://b.test/"}]`, twoLinks},
	"a list of pairs": {"JSON", `[["/menu","https://a.test/"],["/aB3","https://b.test/"]]`, twoLinks},
	"patterns and the root by path": {"JSON", `{"/":"https://a.test/","/blog/*":"https://b.test/"}`,
		[]string{"!root", "!pattern"}},
	"a query in a key": {"JSON", `{"https://old.test/p?id=7":"https://a.test/"}`, []string{"!query"}},
	"codes by URL":     {"JSON", `{"https://a.test/":"menu","https://b.test/":"aB3"}`, twoLinks},
	"objects by id": {"JSON", `{"-NxQ3kLm0aBcDeFgHiJ1":{"slug":"menu","url":"https://a.test/"},
		"-NxQ3kLm0aBcDeFgHiJ2":{"slug":"aB3","url":"https://b.test/"}}`, twoLinks},
	"objects by their own code": {"JSON",
		`{"menu":{"slug":"menu","url":"https://a.test/"},"aB3":{"slug":"aB3","url":"https://b.test/"}}`, twoLinks},
	"one code that could be a field": {"JSON", `{"website":"https://a.test/"}`, []string{"https://a.test/ /website"}},
	"two codes that could be fields": {"JSON", `{"website":"https://a.test/","video":"https://b.test/"}`,
		[]string{"https://a.test/ /website", "https://b.test/ /video"}},
	"the code link": {"JSON", `{"menu":"https://a.test/","link":"https://b.test/"}`,
		[]string{twoLinks[0], "https://b.test/ /link"}},
	"a code that could hold the links": {"JSON", `{"menu":{"url":"https://a.test/"},"data":{"url":"https://b.test/"}}`,
		[]string{twoLinks[0], "https://b.test/ /data"}},
	"one of two codes without a URL": {"JSON", `{"menu":"https://a.test/","jobs":"soon"}`,
		[]string{twoLinks[0], "!is relative"}},
	"one link of two fields": {"JSON Lines", `{"slug":"menu","goto":"https://a.test/"}`, twoLinks[:1]},
	"codes that are names of fields": {"JSON",
		`{"url":"https://a.test/","code":"https://b.test/","links":"https://c.test/","n":7,"":"https://d.test/"}`,
		[]string{"https://a.test/ /url", "https://b.test/ /code", "https://c.test/ /links", "!“7” of “n”", "!empty"}},
	"codes under a usual key": {"JSON", `{"site":"https://s.test/","repo":"https://r.test/",
		"redirects":{"menu":"https://a.test/","aB3":"https://b.test/"}}`, twoLinks},
	"codes under any key": {"JSON", `{"shortcuts":{"menu":"https://a.test/","aB3":"https://b.test/"}}`, twoLinks},
	"a list under any key": {"JSON",
		`{"mine":[{"code":"menu","url":"https://a.test/"},{"code":"aB3","url":"https://b.test/"}]}`, twoLinks},
	"one link": {"JSON Lines", `{"shortUrl":"https://s.test/menu","longUrl":"https://a.test/"}`,
		[]string{"https://a.test/ /menu domain=s.test"}},
	"one link in a wrapper": {"JSON", `{"data":{"code":"menu","url":"https://a.test/"}}`, twoLinks[:1]},
	"phpMyAdmin": {"YOURLS JSON", phpMyAdminStart + `
		{"type":"table","name":"yourls_log","data":[{"shorturl":"menu","referrer":"https://r.test/"}]},
		{"type":"table","name":"empty","data":[]},
		{"type":"table","name":"go_url","data":[
			{"keyword":"007","url":"https://a.test/","title":"Ada's","timestamp":"2024-03-01 10:00:00","clicks":"41"}]},
		{"type":"table","name":"yourls_options","data":[{"option_name":"version"}]}]`,
		[]string{"https://a.test/ /007 title=Ada's clicks=41 createdAt=2024-03-01T10:00:00Z redirectStatus=301"}},
}

func TestShapesOfJSON(t *testing.T) {
	for name, c := range documentCases {
		t.Run(name, func(t *testing.T) { c.check(t) })
	}
}

func TestLargeDocumentsAreStreamed(t *testing.T) {
	const n = 12_000
	long := "https://a.test/" + strings.Repeat("x", 100)
	many := func(format, separator string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i, long)
		}
		return strings.Join(items, separator)
	}
	logs := "[" + many(`{"id":%d,"referrer":%q}`, ",") + "]"
	list := "[" + many(`{"keyword":"c%d","url":%q}`, ",\n") + "]"
	for name, c := range map[string]struct {
		content  string
		lastLine int
	}{
		"by code":     {"{" + many(`"c%d":%q`, ",\n") + "}", n},
		"on one line": {"{" + many(`"c%d":{"url":%q}`, ",") + "}", 1},
		"phpMyAdmin":  {phpMyAdminStart + `{"data":` + logs + `},{"data":` + list + "}]", n},
		"before logs": {`{"redirects":` + list + `,"logs":` + logs + "}", n},
	} {
		t.Run(name, func(t *testing.T) {
			_, rows := read(t, c.content, Options{})
			equal(t, len(rows), n)
			equal(t, summarise(rows[n-1:]), fmt.Sprintf("%s /c%d", long, n-1))
			equal(t, rows[n-1].Line, c.lastLine)
		})
	}
}

func TestOnePageOfLinksIsReported(t *testing.T) {
	page := func(complete bool) string {
		return fmt.Sprintf(`{"links":[{"slug":"a","url":"https://a.test/"}],"list_complete":%t}`+"\n", complete)
	}
	f, _ := read(t, page(false), Options{})
	equal(t, len(f.Warnings), 1)
	contains(t, f.Warnings[0], "only one page")
	f, _ = read(t, page(false)+page(true), Options{})
	equal(t, f.Warnings, nil)
}

func TestDocumentsThatAreRefused(t *testing.T) {
	refused(t, "/**\n An export\n */\n\n// yourls_url\n\n"+`[{"url":"https://a.test/"}]`, Options{}, "a comment")
	refused(t, phpMyAdminStart+`{"type":"table","data":[{"option_name":"version"}]}]`, Options{}, "yourls_url")
	refused(t, phpMyAdminStart+`{"type":"table","data":[{"keyword":"a","url":"a.test"},`, Options{}, "breaks off")
	refused(t, `{"a":"https://a.test/","b":"https://b.test/","c":`, Options{}, "breaks off")
}

func FuzzJSON(f *testing.F) {
	for _, cases := range []map[string]productCase{documentCases, productCases} {
		for _, c := range cases {
			f.Add(c.content)
		}
	}
	f.Fuzz(checkAnyInput)
}
