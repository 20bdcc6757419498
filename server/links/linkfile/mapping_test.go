package linkfile

import (
	"strings"
	"testing"
)

// tableOf writes rows that are separated by " / " as lines.
func tableOf(rows string) string { return strings.ReplaceAll(rows, " / ", "\n") }

func TestValuesDecideWhatColumnsAre(t *testing.T) {
	const (
		bare  = "https://a.test/1 /menu / https://b.test/2 /jobs"
		onOld = "https://a.test/1 /menu domain=old.test / https://b.test/2 /jobs domain=old.test"
		paths = " / /menu,https://a.test/1 / /jobs/,https://b.test/2"
		words = " / menu,https://a.test/1 / jobs,https://b.test/2"
		urls  = " / https://old.test/menu,https://a.test/1 / https://old.test/jobs/,https://b.test/2"
		back  = " / https://a.test/1,https://old.test/menu / https://b.test/2,https://old.test/jobs"
	)
	for _, c := range []struct{ content, want string }{
		{"url,redirect" + paths, bare},
		{"link,url" + paths, bare},
		{"name,url" + paths, bare},
		{"Redirect from,Redirect to" + paths, bare},
		{"Original URL,Destination URL" + paths, bare},
		{"Polku,Kohde" + paths, bare},
		{"经路,去处" + paths, bare},
		{paths[3:], bare},
		{"Код,Ссылка" + words, bare},
		{"https://a.test/1,/menu/ / https://b.test/2,/jobs/", bare},
		{"old,new" + words, bare},
		{"FROM;TO / menu;https://a.test/1 / jobs;https://b.test/2", bare},
		{"old_url,new_url" + urls, onOld},
		{"OLDURL,NEWURL" + urls, onOld},
		{"url,redirect" + urls, onOld},
		{"Redirect URL,Target URL" + urls, onOld},
		{"Original URL,New URL" + urls, onOld},
		{"Vanha,Uusi" + urls, onOld},
		{"https://old.test/menu,https://a.test/x/1 / https://www.old.test/jobs,https://a.test/y/2",
			"https://a.test/x/1 /menu domain=old.test / https://a.test/y/2 /jobs domain=www.old.test"},
		{"source_url,target_url,status_code / https://old.test/menu/,https://a.test/1,301",
			"https://a.test/1 /menu domain=old.test redirectStatus=301"},
		{"a.test/x/1,https://a.test/y/1 / a.test/x/2,https://a.test/y/2",
			"https://a.test/y/1 /x/1 domain=a.test / https://a.test/y/2 /x/2 domain=a.test"},
		{`[{"keys":["a","b"],"url":"https://a.test/1"}]`, "https://a.test/1 /a /b"},
		{"new,old" + back, onOld},
		{"url,old_url" + back, onOld},
		{"to,from" + back, onOld},
		{"Новый адрес,Старый адрес" + back, onOld},
		{"転送先,転送元" + back, onOld},
		{"Source URL,Short URL" + back, onOld},
		{"keyword,old url,new url / cheap food,/menu,https://a.test/1 / good jobs,/jobs,https://b.test/2", bare},
		{"slug,from,to / ,/menu,https://a.test/1 / ,/jobs,https://b.test/2", bare},
		{`[{"oldPath":"/menu","newPath":"https://a.test/1"},{"oldPath":"/jobs","newPath":"https://b.test/2"}]`, bare},
		{`[{"a":"https://a.test/1","b":"https://bit.ly/x"}]`, "https://a.test/1 /x domain=bit.ly"},
		{`[{"slug":"menu","url":"https://a.test/1","target":"_blank"},` +
			`{"slug":"jobs","url":"https://b.test/2","target":"_blank"}]`, bare},
		{"/menu,/food / /jobs,/work?a=1", "https://base.test/food /menu / https://base.test/work?a=1 /jobs"},
		{"from,to / old.html,new.html", "https://base.test/new.html /old.html"},
		{"old,new / https://old.test/menu,food", "https://base.test/food /menu domain=old.test"},
		{"from,to / /menu,food", "https://base.test/food /menu"},
		{"Old path,New path / menu,food", "https://base.test/food /menu"},
		{"old,new / 101,https://a.test/1", "https://a.test/1 /101"},
		{"/a -> /b 301 / /c -> https://a.test/1 302",
			"https://base.test/b /a redirectStatus=301 / https://a.test/1 /c redirectStatus=302"},
		{`{"docs/a":"docs/b","docs/c":"d"}`, "https://base.test/docs/b /docs/a / https://base.test/d /docs/c"},

		{"source,target,code / /menu,https://a.test/1,301", "https://a.test/1 /menu redirectStatus=301"},
		{"slug,url,type / menu,https://a.test/1,permanent", "https://a.test/1 /menu redirectStatus=301"},
		{"code,from,to / 410,/a,https://a.test/1 / 410,/b,https://a.test/1 / 301,/c,https://a.test/1",
			"https://a.test/1 /a redirectStatus=410 / https://a.test/1 /b redirectStatus=410 / " +
				"https://a.test/1 /c redirectStatus=301"},
		{"308,/menu,https://a.test/1", "https://a.test/1 /menu redirectStatus=308"},
		{"code,url / 301,https://a.test/1 / 302,https://b.test/2", "https://a.test/1 /301 / https://b.test/2 /302"},
		{"code,url / 301,https://a.test/1 / 301,https://b.test/2",
			"https://a.test/1 redirectStatus=301 / https://b.test/2 redirectStatus=301"},
		{"menu,https://a.test/1,The menu,2024-03-01 10:00:00,ada,41 / " +
			"jobs,https://b.test/2,Our jobs,2024-03-02 10:00:00,ada,7",
			"https://a.test/1 /menu title=The menu clicks=41 createdAt=2024-03-01T10:00:00Z / " +
				"https://b.test/2 /jobs title=Our jobs clicks=7 createdAt=2024-03-02T10:00:00Z"},

		{"docs/a.rst,docs/b.rst / c.rst,new/c.rst",
			"https://base.test/docs/b.rst /docs/a.rst / https://base.test/new/c.rst /c.rst"},
		{"'docs/a.md' 'docs/b.md' / c.md new/c.md",
			"https://base.test/docs/b.md /docs/a.md / https://base.test/new/c.md /c.md"},
		{"a.rst b.rst / c.rst d.rst [check this]",
			"https://base.test/b.rst /a.rst / https://base.test/d.rst /c.rst title=[check this]"},
		{`{"website":"https://a.test/1","jobs":"https://b.test/2"}`,
			"https://a.test/1 /website / https://b.test/2 /jobs"},
		{`{"url":"https://a.test/1","old":"https://s.test/menu"}`, "https://a.test/1 /menu domain=s.test"},

		// Other columns raise no question.
		{"name,url / Menu,https://a.test/1 / GitHub,https://b.test/2",
			"https://a.test/1 title=Menu / https://b.test/2 title=GitHub"},
		{`{"url":"https://a.test/1","image":"https://c.test/1"}`, "https://a.test/1"},
		{"id,url,image,qrCode,referrer,owner / " +
			"1,https://a.test/1,https://c.test/1,https://q.test/1,https://r.test/1,ada",
			"https://a.test/1"},
		{"url,cover,folder / https://a.test/1,https://c.test/1.png,/work", "https://a.test/1"},
		{"slug,url,source,id / menu,https://a.test/1,https://r.test/1,x7", "https://a.test/1 /menu"},
		{"No.,url / 1,https://a.test/1", "https://a.test/1"},
		{"id,url / 0b9c6a52-6f0e-4f0b-9d0b-3f1d7a1c2e55,https://a.test/1", "https://a.test/1"},
	} {
		t.Run(c.content, func(t *testing.T) {
			f, rows := read(t, tableOf(c.content), Options{BaseURL: "https://base.test/"})
			equal(t, f.Question, nil)
			equal(t, summarise(rows), tableOf(c.want))
		})
	}
}

func TestPlausibleReadingsAreAskedAbout(t *testing.T) {
	const (
		deep = "https://a.test/x/1,https://b.test/y/1 / https://a.test/x/2,https://b.test/y/2"
		back = "https://a.test/x/1,https://s.test/a / https://b.test/x/2,https://s.test/b / " +
			"https://c.test/x/3,https://s.test/c"
		deepChoices = "https://a.test/x/1>https://b.test/y/1 https://b.test/y/1>https://a.test/x/1 " +
			">https://b.test/y/1 >https://a.test/x/1"
		backChoices = "https://a.test/x/1>https://s.test/a https://s.test/a>https://a.test/x/1 " +
			">https://s.test/a >https://a.test/x/1"
	)
	for content, want := range map[string]string{
		deep:                                deepChoices,
		"wordpress_url,hugo_url / " + deep:  deepChoices,
		"name,url / menu,https://a.test/":   "menu>https://a.test/ >https://a.test/",
		"golink,url / menu,https://a.test/": "menu>https://a.test/ >https://a.test/",
		"Original URL,New URL / " + back:    backChoices,
		"source,target / " + back:           backChoices,
		"link,url / " + back:                backChoices,
		"Yksi,Kaksi / /a,/b / /c,/d":        "/a>/b /b>/a",

		"old,new_slug / https://a.test/x,y": "y>https://a.test/x https://a.test/x>y >https://a.test/x",

		"source,url / menu,https://a.test/":                     "menu>https://a.test/ >https://a.test/",
		"id,url / aB3,https://a.test/":                          "aB3>https://a.test/ >https://a.test/",
		"id,url / 7,https://a.test/":                            "7>https://a.test/ >https://a.test/",
		"link_id,url,clicks / 7,https://a.test/,41":             "7>https://a.test/ >https://a.test/",
		`{"x7":{"slug":"menu","url":"https://a.test/"}}`:        "x7>https://a.test/ menu>https://a.test/",
		"Tunnus,Kohde / menu,https://a.test/":                   "menu>https://a.test/ >https://a.test/",
		"destination,mirror / https://a.test/,https://s.test/a": "https://s.test/a>https://a.test/ >https://a.test/",
	} {
		t.Run(content, func(t *testing.T) {
			f, rows := read(t, tableOf(content), Options{})
			if f.Question == nil {
				t.Fatalf("no question, but %s", summarise(rows))
			}
			contains(t, rows[0].Problem, "more than one reading")
			var examples []string
			for _, choice := range f.Question.Choices {
				examples = append(examples, choice.From+">"+choice.To)
				chosen := Options{Columns: choice.Columns, BaseURL: "https://base.test"}
				settled, rows := read(t, tableOf(content), chosen)
				equal(t, settled.Question, nil)
				equal(t, rows[0].Problem, "")
				contains(t, rows[0].Record.URL, choice.To)
				equal(t, len(rows[0].Record.Codes) > 0, choice.From != "")
			}
			equal(t, strings.Join(examples, " "), want)
		})
	}
}

func TestAReadingByPositionGetsAWarning(t *testing.T) {
	for _, c := range []struct{ content, first, warning string }{
		{"https://a.test/x 41 / https://b.test/y 7", "https://a.test/x /41", "column 2 were read as codes"},
		{"41,https://a.test/x / 7,https://b.test/y", "https://a.test/x", "column 1 were left out"},
		{"id,title,url / 1,Menu,https://a.test/x", "https://a.test/x title=Menu", "column “id” were left out"},
		{"https://a.test/x/1,https://s.test/a / https://b.test/x/2,https://s.test/b / " +
			"https://c.test/x/3,https://s.test/c",
			"https://a.test/x/1 /a domain=s.test", "column 2 was read as the short"},
	} {
		f, rows := read(t, tableOf(c.content), Options{})
		equal(t, summarise(rows[:1]), c.first)
		contains(t, strings.Join(f.Warnings, " "), c.warning)
	}
}

func TestHTTPStatusesInATable(t *testing.T) {
	for _, header := range []string{"status", "status code"} {
		_, rows := read(t, tableOf("from,to,"+header+" / /a,a.test,301 Moved Permanently / /b,a.test,303"), Options{})
		equal(t, summarise(rows), tableOf("a.test /a redirectStatus=301 / a.test /b redirectStatus=302"))
		contains(t, strings.Join(rows[1].Warnings, " "), "“303”")
	}
	_, rows := read(t, tableOf("from,to,status / /a,a.test,301 / /b,a.test,410 / /c,a.test,404"), Options{})
	contains(t, rows[1].Problem, "“410” of column “status” says that the page is gone")
	contains(t, rows[2].Problem, "“404”")

	// Neither decimals nor a bad value hide a column that has no header.
	_, rows = read(t, tableOf("/a,a.test,301.0 / /b,a.test,302.0 / /c,a.test,soon"), Options{})
	equal(t, summarise(rows[:2]), tableOf("a.test /a redirectStatus=301 / a.test /b redirectStatus=302"))
	contains(t, rows[2].Problem, "“soon” of column 3")

	// Without any redirect among them, they are what a link checker found.
	_, rows = read(t, tableOf("url,status / a.test,200 / b.test,404"), Options{})
	equal(t, summarise(rows), tableOf("a.test / b.test"))
}

func TestAMissingOldAddressNamesItsColumn(t *testing.T) {
	_, rows := read(t, tableOf("Source,Target,Regex / ,https://a.test/,0"), Options{})
	equal(t, rows[0].Problem, "The row has no old address: column “Source” is empty.")
}

func TestOnlyAListOfLinksMayLackACode(t *testing.T) {
	for _, table := range []string{
		"from,to / /a,https://a.test/ / ,https://b.test/",
		"old,new / a,https://a.test/ / ,https://b.test/",
		"new,old / https://a.test/,https://old.test/a / https://b.test/,",
		"/a,https://a.test/ / ,https://b.test/",
		`[{"from":"/a","to":"https://a.test/"},{"to":"https://b.test/"}]`,
	} {
		_, rows := read(t, tableOf(table), Options{})
		contains(t, rows[1].Problem, "no old address: column")
	}
	for _, list := range []string{
		"alias,url / a,https://a.test/ / ,https://b.test/",
		"path,destination / /a,https://a.test/ / ,https://b.test/",
		"short url,long url / https://s.test/a,https://a.test/ / ,https://b.test/",
		"a,https://a.test/ / ,https://b.test/",
		"https://a.test/,/a/ / https://b.test/",
		"source,target,hits / /a/,https://a.test/,1 / ,https://b.test/,0",
	} {
		_, rows := read(t, tableOf(list), Options{})
		equal(t, rows[1].Problem, "")
	}
}

func TestGoLinksLoseTheirHost(t *testing.T) {
	const onHost, whole = "https://a.test/ /menu domain=go", "https://a.test/ /go/menu"
	for content, want := range map[string]string{
		"name,url / go/menu,https://a.test/":         onHost,
		"link,destination / go/menu,https://a.test/": onHost,
		"go/menu https://a.test/":                    onHost,
		`{"go/menu":"https://a.test/"}`:              onHost,
		"slug,url / go/menu,https://a.test/":         whole,
		"from,to / go/menu,https://a.test/":          whole,
	} {
		f, rows := read(t, tableOf(content), Options{})
		equal(t, summarise(rows), want)
		contains(t, strings.Join(f.Warnings, " "), "“go/”")
		for field, want := range map[Field]string{FieldShortURL: onHost, FieldCode: whole} {
			_, rows = read(t, tableOf(content), Options{Columns: []Field{field, FieldURL}})
			equal(t, summarise(rows), want)
		}
	}
}

func TestAColumnThatStartsLateIsSeen(t *testing.T) {
	content := "url,old\n" + strings.Repeat("https://a.test/,\n", 2*profileValues) + "https://b.test/,/menu"
	_, rows := read(t, content, Options{})
	equal(t, summarise(rows[len(rows)-1:]), "https://b.test/ /menu")
}

func TestRowsWithABadURLDoNotVanish(t *testing.T) {
	for content, want := range map[string]string{
		"code,url / total,not a url / menu,https://a.test/":        "not a url /total / https://a.test/ /menu",
		"code,url / sum, / menu,https://a.test/":                   "line 2 / https://a.test/ /menu",
		"first,not a url / menu,https://a.test/":                   "not a url /first / https://a.test/ /menu",
		"a,no url / b,no link / c,c.test / d,d.test":               "no url /a / no link /b / c.test /c / d.test /d",
		"not a url,first / https://a.test/,menu":                   "not a url /first / https://a.test/ /menu",
		"/first,not a url / /menu,https://a.test/":                 "not a url /first / https://a.test/ /menu",
		"first, / menu,https://a.test/":                            "line 1 / https://a.test/ /menu",
		"not a url / https://a.test/":                              "not a url / https://a.test/",
		"Our links / first,not a url / menu,https://a.test/":       "not a url /first / https://a.test/ /menu",
		"code,url,clicks / menu,https://a.test/, / Total,1 link,7": "https://a.test/ /menu",
	} {
		t.Run(content, func(t *testing.T) {
			_, rows := read(t, tableOf(content), Options{})
			var got []string
			for i := range rows {
				summary, _, _ := strings.Cut(summarise(rows[i:i+1]), ": ")
				got = append(got, summary)
			}
			equal(t, strings.Join(got, " / "), want)
		})
	}
}
