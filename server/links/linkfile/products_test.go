package linkfile

import (
	"fmt"
	"strings"
	"testing"
)

// productCase is a file with what each row should be: its summary, or a part of its problem after "!".
type productCase struct {
	format, content string
	rows            []string
}

func (c productCase) check(t *testing.T) (*File, []Row) {
	t.Helper()
	f, rows := read(t, c.content, Options{})
	equal(t, f.Format, c.format)
	equal(t, len(rows), len(c.rows))
	for i, want := range c.rows {
		if cause, rejected := strings.CutPrefix(want, "!"); rejected {
			contains(t, rows[i].Problem, cause)
			continue
		}
		got := summarise(rows[i : i+1])
		if codes := rows[i].Record.Codes; len(codes) > 0 && codes[0].AnyCase != nil && *codes[0].AnyCase {
			got += " anyCase"
		}
		want, warning, warns := strings.Cut(want, " ? ")
		equal(t, got, want)
		equal(t, len(rows[i].Warnings) > 0, warns)
		contains(t, strings.Join(rows[i].Warnings, " "), warning)
	}
	return f, rows
}

func wordPressRedirect(url, rest string) string {
	return fmt.Sprintf(`{"url":%q,"action_data":{"url":"https://a.test/"},"action_code":301,"action_type":"url",`+
		`"match_type":"url","regex":false,"group_id":1,"enabled":true%s}`, url, rest)
}

var productCases = map[string]productCase{
	"WordPress's CSV": {"WordPress CSV", `source,target,regex,code,type,hits,title,status
"/menu/","https://a.test/",0,301,"url",41,"Menu","active"
"/map","https://b.test/",0,302,"url",0,"","disabled"
"/see","https://b.test/",0,303,"url",0,"","active"
"^/old/(.*)","/new/$1",1,301,"url",0,"","active"
"/gone","",0,410,"error",0,"","active"
"/members","/unknown",0,301,"url",0,"","active"
"/","https://b.test/",0,301,"url",0,"","active"
"https://old.test/p?id=7","https://b.test/",0,301,"url",0,"","active"
`, []string{
		"https://a.test/ /menu title=Menu clicks=41 redirectStatus=301",
		"https://b.test/ /map disabled=true redirectStatus=302",
		"https://b.test/ /see redirectStatus=302 ? “303”",
		"!“^/old/(.*)” of column “source” is a pattern", "!“error” of column “type”", "!conditions", "!root", "!query",
	}},
	"WordPress's CSV without a header": {"WordPress CSV",
		"/menu,https://a.test/,0,307\n/jobs,https://b.test/\n/old/.*,https://b.test/,1,301\n/gone,,0,410\n",
		[]string{
			"https://a.test/ /menu redirectStatus=307", "https://b.test/ /jobs redirectStatus=301",
			"!column 1 is a pattern", "!“410” of column 4",
		}},
	"WordPress's CSV as its manual has it": {"WordPress CSV",
		"Source URL;Target URL;Regex;HTTP code\n/menu;https://a.test/;0;308\n",
		[]string{"https://a.test/ /menu redirectStatus=308"}},
	"WordPress's JSON": {"WordPress JSON", `{"plugin":{"version":"5.5"},"redirects":[` + strings.Join([]string{
		wordPressRedirect("/Menu/", `,"hits":41,"match_data":{"source":{"flag_case":true,"flag_query":"pass"}}`),
		wordPressRedirect("/off", `,"enabled":false`),
		wordPressRedirect("/group", `,"group_id":2`),
		wordPressRedirect("^/old/(.*)", `,"regex":true`),
		wordPressRedirect("/proxy", `,"action_type":"pass"`),
		wordPressRedirect("/members", `,"match_type":"login"`),
	}, ",") + `],"groups":[{"id":1,"enabled":true},{"id":2,"enabled":false}]}`, []string{
		"https://a.test/ /Menu clicks=41 redirectStatus=301 forwardQuery=true anyCase",
		"https://a.test/ /off disabled=true redirectStatus=301",
		"https://a.test/ /group disabled=true redirectStatus=301",
		"!is a pattern", "!“pass” of column “action_type”", "!“login” of column “match_type”",
	}},
	"golink": {"golink JSON Lines",
		`{"Short":"Menu","Long":"https://a.test/","Created":"2024-03-01T10:00:00Z","LastEdit":"0001-01-01T00:00:00Z"}
		{"Short":"who","Long":"https://b.test/{{.Path}}","Created":"2024-03-01T10:00:00Z"}`,
		[]string{"https://a.test/ /Menu createdAt=2024-03-01T10:00:00Z forwardQuery=true anyCase", "!is a template"}},
	"Dub's CSV": {"Dub CSV", "Short link,Destination URL,Clicks\nhttps://s.test/aB3,https://a.test/,1\n" +
		"https://s.test,https://b.test/,2\ns.test,https://b.test/,2\nhttps://s.test/_root,https://b.test/,2\n",
		[]string{"https://a.test/ /aB3 domain=s.test clicks=1 forwardQuery=true anyCase", "!root", "!root", "!root"}},
	"Dub's API": {"Dub JSON", `[
		{"domain":"s.test","key":"app","url":"https://a.test/","shortLink":"https://s.test/app","disabledAt":null,
		 "ios":"https://i.test/","android":null,"qrCode":"https://api.test/qr",
		 "geo":{"DE":"https://d.test/","at":"https://d.test/"}},
		{"domain":"s.test","key":"off","url":"https://a.test/","disabledAt":"2025-01-01T00:00:00Z","ios":"app://x"},
		{"domain":"s.test","key":"_root","url":"https://a.test/","shortLink":"https://s.test"}]`, []string{
		`https://a.test/ /app domain=s.test forwardQuery=true rules=[{"url":"https://i.test/","systems":["iOS"]},` +
			`{"url":"https://d.test/","countries":["DE","AT"]}] anyCase`,
		"https://a.test/ /off domain=s.test disabled=true forwardQuery=true anyCase ? “app://x”", "!root",
	}},
	"Shlink's API": {"Shlink JSON", `[
		{"shortCode":"a","longUrl":"https://a.test/","forwardQuery":false,"hasRedirectRules":true},
		{"shortCode":"b","longUrl":"https://a.test/","deviceLongUrls":{"ios":null,"desktop":"https://d.test/"}}]`,
		[]string{
			"https://a.test/ /a ? had rules",
			`https://a.test/ /b forwardQuery=true rules=[{"url":"https://d.test/","devices":["Desktop"]}]`,
		}},
	"a sheet with two of Shlink's headers": {"CSV", "Short code,Long URL\nmenu,https://a.test/\n",
		[]string{"https://a.test/ /menu"}},
	"a sheet with two of Dub's headers": {"CSV", "Short link,Destination URL\nhttps://s.test/aB3,https://a.test/\n",
		[]string{"https://a.test/ /aB3 domain=s.test"}},
	"Sink": {"Sink JSON", `{"links":[
		{"slug":"a","url":"https://a.test/","createdAt":0,"updatedAt":0,"redirectWithQuery":true,
		 "apple":"https://i.test/","google":"https://g.test/","geo":{"Mars":"https://m.test/"}},
		{"slug":"b","url":"https://a.test/","unsafe":true}]}`, []string{
		`https://a.test/ /a forwardQuery=true rules=[{"url":"https://g.test/","systems":["Android"]},` +
			`{"url":"https://i.test/","systems":["iOS"]}] ? “Mars”`,
		"https://a.test/ /b disabled=true ? switched off",
	}},
	"vercel.json": {"Vercel JSON", `{"$schema":"https://schema.test/vercel.json",
		"rewrites":[{"source":"/api","destination":"https://api.test/"}],"redirects":[
		{"source":"/a","destination":"https://a.test/"},
		{"source":"/b","destination":"https://a.test/","permanent":false},
		{"source":"/c","destination":"https://a.test/","statusCode":301},
		{"source":"/blog/:slug","destination":"/news/:slug"},
		{"source":"/d","destination":"https://a.test/","has":[{"type":"host","value":"x.test"}]}]}`, []string{
		"https://a.test/ /a redirectStatus=308 forwardQuery=true",
		"https://a.test/ /b redirectStatus=307 forwardQuery=true",
		"https://a.test/ /c redirectStatus=301 forwardQuery=true", "!is a pattern", "!condition",
	}},
	"Vercel's CSV": {"Vercel CSV",
		"source,destination,permanent,preserveQueryParams\n/a,https://a.test/,TRUE,\n/b,https://a.test/,false,false\n",
		[]string{"https://a.test/ /a redirectStatus=308 forwardQuery=true", "https://a.test/ /b redirectStatus=307"}},
	"rewrites and conditions in a table": {"CSV", "source,target,status,condition\n/a,https://a.test/,301,\n" +
		"/api,https://a.test/,200,\n/de,https://a.test/,302,<DE>\n/<*>,/index.html,404-200,\n", []string{
		"https://a.test/ /a redirectStatus=301", "!without a redirect", "!“<DE>” of column “condition”", "!pattern",
	}},
	"YOURLS's table without a header": {"YOURLS CSV", "1,https://a.test/,Menu,2024-03-01 10:00:00,192.0.2.1,41\n",
		[]string{"https://a.test/ /1 title=Menu clicks=41 createdAt=2024-03-01T10:00:00Z redirectStatus=301"}},
	"flags in a table": {"CSV",
		"old,new,permanent,ignore_case,preserve query\n/A,https://a.test/,yes,yes,yes\n/B,https://a.test/,no,no,no\n",
		[]string{"https://a.test/ /A redirectStatus=301 forwardQuery=true anyCase", "https://a.test/ /B"}},
	"old and new addresses": {"JSON",
		`[{"from":"/a","to":"https://a.test/","permanent":true},{"from":"/b","to":"https://a.test/"}]`,
		[]string{"https://a.test/ /a redirectStatus=301", "https://a.test/ /b"}},
	"the source of a campaign": {"JSON", `[{"slug":"a","destination":"https://a.test/","source":"mail (May)"}]`,
		[]string{"https://a.test/ /a"}},
	"firebase.json": {"JSON", `{"hosting":{"public":"dist","redirects":[
		{"source":"/a","destination":"https://a.test/","type":301},
		{"source":"/b/**","destination":"https://a.test/","type":301},
		{"regex":"/c/.*","destination":"https://a.test/","type":301}]}}`,
		[]string{"https://a.test/ /a redirectStatus=301", "!is a pattern", "!is a pattern"}},
}

func TestWhatProductsDidIsKeptOrReported(t *testing.T) {
	for name, c := range productCases {
		t.Run(name, func(t *testing.T) { c.check(t) })
	}
}

func TestAProductsBehaviourOutlastsMappingByHand(t *testing.T) {
	_, rows := read(t, "source,target,regex\n/a.*,https://a.test/,1\n", Options{Columns: []Field{FieldCode, FieldURL}})
	contains(t, rows[0].Problem, "is a pattern")
}

func TestCountriesBeyondTheLimitOfRulesAreReported(t *testing.T) {
	var geo []string
	for i := range maxTargets + 1 {
		geo = append(geo, fmt.Sprintf(`"DE":"https://a.test/%d"`, i))
	}
	_, rows := read(t, `[{"slug":"a","url":"https://a.test/","createdAt":0,"updatedAt":0,"geo":{`+
		strings.Join(geo, ",")+"}}]", Options{})
	equal(t, strings.Count(string(rows[0].Record.Rules), "countries"), maxTargets)
	contains(t, rows[0].Warnings[0], "at most 50 rules")
}
