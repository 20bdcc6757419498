package linkfile

import (
	"fmt"
	"strings"
	"testing"
)

// ruleCase is a text, and what its only row becomes.
type ruleCase struct {
	text string
	// want is the row's summary, or after "!" a part of its problem. If it is empty, the text has no row.
	want    string
	warning string
}

// checkRules reads each case below a valid rule, which makes the format known.
func checkRules(t *testing.T, format, above string, cases []ruleCase) {
	for _, c := range cases {
		t.Run(shorten(c.text, 50), func(t *testing.T) {
			f, rows := read(t, above+"\n"+c.text+"\n", Options{})
			equal(t, f.Format, format)
			rows = rows[strings.Count(above, "\n")+1:]
			cause, rejected := strings.CutPrefix(c.want, "!")
			if rejected {
				equal(t, len(rows), 1)
				contains(t, rows[0].Problem, cause)
				return
			}
			equal(t, summarise(rows), c.want)
			for _, row := range rows {
				equal(t, len(row.Warnings) > 0, c.warning != "")
				contains(t, strings.Join(row.Warnings, " "), c.warning)
			}
		})
	}
}

const (
	menuTo301 = "https://a.test/ /menu redirectStatus=301"
	menuTo302 = "https://a.test/ /menu redirectStatus=302"
	forwarded = " forwardQuery=true"
)

var netlifyCases = []ruleCase{
	{text: "/menu https://a.test/", want: menuTo301 + forwarded},
	{text: "  /menu/\t\thttps://a.test/  302!  # lunch", want: menuTo302 + forwarded},
	{text: "/menu https://a.test/#top 308", want: "https://a.test/#top /menu redirectStatus=308"},
	{text: "/menu https://a.test/ 303", want: menuTo302, warning: "303"},
	{text: "/caf%C3%A9 https://a.test/?a=1,2 307", want: "https://a.test/?a=1,2 /café redirectStatus=307"},
	{text: "https://go.test/menu https://a.test/ 307", want: "https://a.test/ /menu domain=go.test redirectStatus=307"},
	{text: "# /menu https://a.test/"},
	{text: "/* https://a.test/", want: "!“/*” of column “Source” is a pattern"},
	{text: "/news/:year https://a.test/:year", want: "!is a pattern"},
	{text: "/ https://a.test/", want: "!root of a site"},
	{text: "https://go.test https://a.test/", want: "!root of a site"},
	{text: "//menu https://a.test/", want: "!two slashes"},
	{text: "/menu?day=1 https://a.test/", want: "!has a query"},
	{text: "/menu day=1 https://a.test/ 301", want: "!condition “day=1”"},
	{text: "/menu https://a.test/ 302 Country=nz", want: "!condition “Country=nz”"},
	{text: "/menu https://a.test/ Language=en", want: "!condition “Language=en”"},
	{text: "/menu https://a.test/ 200", want: "!without a redirect"},
	{text: "/menu /gone.html 404", want: "!is gone"},
	{text: "/menu https://a.test/ soon", want: "!“soon”"},
	{text: "/lunch menu https://a.test/", want: "!%20"},
	{text: "/menu", want: "!is not a source followed by a destination"},
	{text: "/menu 301", want: "!no destination"},
	{text: "/menu https://a.test/" + strings.Repeat("x", maxRowBytes), want: "!1 MiB"},
}

func TestNetlify(t *testing.T) {
	checkRules(t, "Netlify _redirects", "/a https://a.test/ 301\n/b https://b.test/ 301", netlifyCases)

	f, _ := read(t, "/a https://a.test/\n/b https://b.test/", Options{})
	equal(t, len(f.Warnings), 1)
	contains(t, f.Warnings[0], "Cloudflare Pages")
	_, rows := read(t, "/old /new 302", Options{BaseURL: "https://a.test"})
	equal(t, summarise(rows), "https://a.test/new /old redirectStatus=302"+forwarded)
}

var apacheCases = []ruleCase{
	{text: "Redirect /menu https://a.test/", want: menuTo302 + forwarded},
	{text: "redirect\tPermanent\t\"/menu/\"\t\"https://a.test/\"", want: menuTo301 + forwarded},
	{text: "RedirectPermanent /menu \\\n  https://a.test/ # lunch", want: menuTo301 + forwarded},
	{text: "RedirectTemp /menu https://a.test/?a=1", want: "https://a.test/?a=1 /menu redirectStatus=302"},
	{text: "Redirect seeother /menu https://a.test/", want: menuTo302 + forwarded, warning: "303"},
	{text: "<Location \"/menu\">\nRedirect 301 https://a.test/\n</Location>", want: menuTo301 + forwarded},
	{text: "RedirectMatch 301 ^/menu/?$ https://a.test/", want: menuTo301 + forwarded},
	{text: `RewriteRule ^/?menu$ "https\:\/\/a\.test\/" [R=301,L]`, want: menuTo301 + forwarded},
	{text: "RewriteRule ^menu$ https://a.test/? [L]", want: menuTo302},
	{text: "RewriteRule ^menu$ https://a.test/ [R=permanent,QSD]", want: menuTo301},
	{text: "RewriteBase /s/\nRewriteRule ^a\\.html$ https://a.test/ [R,QSD]",
		want: "https://a.test/ /s/a.html redirectStatus=302"},
	{text: "RewriteCond %{HTTP_HOST} ^go\\.test$\nRewriteRule ^menu$ https://a.test/ [R]",
		want: menuTo302 + forwarded, warning: "HTTP_HOST"},
	{text: "RewriteCond %{HTTPS} off\nRewriteRule ^x$ - [F]\nRewriteRule ^menu$ https://a.test/",
		want: menuTo302 + forwarded},
	{text: "<IfModule mod_headers.c>\nHeader set X \"a b\"\n</IfModule>\nOptions -Indexes"},
	{text: "Redirect gone /menu", want: "!is gone"},
	{text: "Redirect 301 / https://a.test/", want: "!root of a site"},
	{text: "Redirect 301 /a b https://a.test/", want: "!needs quotes"},
	{text: "Redirect301 /menu https://a.test/", want: "!is not a directive"},
	{text: "Redirect 301 /menu \\", want: "!no line follows"},
	{text: "RedirectMatch /menu https://a.test/", want: "!is a pattern"},
	{text: "RedirectMatch ^/a/(.*)$ https://a.test/$1", want: "!“^/a/(.*)$” of column “Source” is a pattern"},
	{text: "RewriteRule ^a|b$ https://a.test/ [R]", want: "!is a pattern"},
	{text: "RewriteRule ^menu$ menu.php [L]", want: "!without a redirect"},
	{text: "RewriteRule ^menu$ https://a.test/ [P]", want: "!without a redirect"},
	{text: "RewriteRule ^menu$ https://%{HTTP_HOST}/a [R]", want: "!from the request"},
	{text: "RewriteCond %{HTTP_HOST} ^(\\w+)\\.test$\nRewriteRule ^menu$ https://a.test/%1/menu [R]",
		want: "!from the request"},
	{text: "RewriteCond %{HTTP_HOST} ^(\\w+)\\.test$\nRewriteRule ^menu$ https://a.test/a\\%20b [R,NE]",
		want: "https://a.test/a%20b /menu redirectStatus=302" + forwarded, warning: "HTTP_HOST"},
	{text: "RewriteCond %{QUERY_STRING} a=1\nRewriteRule ^menu$ https://a.test/ [R]", want: "!QUERY_STRING"},
	{text: "<If \"%{TIME_HOUR} -gt 12\">\nRedirect /menu https://a.test/\n</If>", want: "!TIME_HOUR"},
}

func TestApache(t *testing.T) {
	checkRules(t, "Apache configuration", "Redirect /a https://a.test/", apacheCases)
	refused(t, "Options -Indexes\nErrorDocument 404 /404.html", Options{}, "Apache configuration with no redirects")
}

func nginxMap(entries, use string) string {
	return "map $uri $new {\n" + entries + "\n}\nserver { if ($new) { " + use + " } }"
}

var nginxCases = []ruleCase{
	{text: "/menu https://a.test/; # lunch", want: "https://a.test/ /menu"},
	{text: "'/menu'\n  \"https://a.test/a;b#c\" ;", want: "https://a.test/a;b#c /menu"},
	{text: "~^/menu/?$ https://a.test/#c;", want: "https://a.test/#c /menu"},
	{text: "go.test/menu https://a.test/;", want: "https://a.test/ /menu domain=go.test"},
	{text: nginxMap(`default ""; /menu https://a.test/;`, "return 301 $new;"), want: menuTo301},
	{text: nginxMap("/menu /;", "return 302 https://a.test$new$is_args$args;"), want: menuTo302 + forwarded},
	{text: nginxMap("/menu https://a.test/;", "rewrite ^ $new permanent;"), want: menuTo301 + forwarded},
	{text: "location = /menu { return 301 https://a.test/; }", want: menuTo301},
	{text: "location = /menu {\n rewrite ^ https://a.test/? redirect;\n}", want: menuTo302},
	{text: "location /menu { return https://a.test/; }", want: menuTo302, warning: "starts with “/menu”"},
	{text: `if ($request_uri = "/menu") { return 301 $scheme://a.test/; }`, want: menuTo301},
	{text: "rewrite ^/menu$ https://a.test/ permanent;", want: menuTo301 + forwarded},
	{text: "map $http_upgrade $up { default upgrade; '' close; }\nmap $uri $log { /health 0; default 1; }"},
	{text: "server { add_header X 'a;\n{b'; types { text/html html; } location /x { return 404; } }"},
	{text: "~^/a/(.*)$ https://a.test/$1;", want: "!is a pattern"},
	{text: "default https://a.test/;", want: "!every other address"},
	{text: "/menu https://$arg_h/;", want: "!from the request"},
	{text: "/menu?day=1 https://a.test/;", want: "!has a query"},
	{text: "/menu https://a.test/", want: "!semicolon"},
	{text: nginxMap("include old.map;", "return 301 $new;"), want: "!another file"},
	{text: nginxMap("/menu /menu.php;", "rewrite ^ $new last;"), want: "!without a redirect"},
	{text: "map $host $new { go.test https://a.test/; } return 301 $new;", want: "!“$host”"},
	{text: "server { return 301 https://$host$request_uri; }", want: "!is a pattern"},
	{text: "location = /menu { if ($mobile) { return 301 https://a.test/; } }", want: "!$mobile"},
	{text: "Old New\n/menu https://a.test/;", want: "!semicolon"},
	{text: "location = /menu { expires 1h\nreturn 301 https://a.test/; }", want: "!semicolon"},
	{text: "location = /menu { return 301 https://a.test/\nexpires 1h; }", want: "!semicolon"},
	{text: "location = /menu { return 410; }", want: "!is gone"},
}

func TestNginx(t *testing.T) {
	checkRules(t, "nginx configuration", "/a https://a.test/;\n/b https://b.test/;\n/c https://c.test/;", nginxCases)
	refused(t, "server {\n listen 80;\n}", Options{}, "nginx configuration with no redirects")
	refused(t, strings.Repeat("server {\n", 200), Options{}, "100 blocks")

	_, rows := read(t, "/a https://a.test/\n/b \"https://b.test/;\n/c https://c.test/;\n/d https://d.test/;", Options{})
	contains(t, rows[0].Problem, "semicolon")
	contains(t, rows[1].Problem, "semicolon")
	equal(t, summarise(rows[2:]), "https://c.test/ /c\nhttps://d.test/ /d")
}

func TestRulesThatIgnoreCase(t *testing.T) {
	for content, want := range map[string]*bool{
		"/Menu https://a.test/;":                    new(true),
		"~*^/Menu$ https://a.test/;":                new(true),
		"RewriteRule ^Menu$ https://a.test/ [R,NC]": new(true),
		"~^/Menu$ https://a.test/;":                 nil,
		"Redirect /Menu https://a.test/":            nil,
	} {
		_, rows := read(t, content, Options{})
		equal(t, rows[0].Record.Codes, []Code{{Text: "Menu", AnyCase: want}})
	}
}

const onGoTest = "https://a.test/ /menu domain=go.test redirectStatus="

var cloudflareCases = []ruleCase{
	{text: "go.test/menu,https://a.test/", want: onGoTest + "301"},
	{text: `"https://go.test/menu","https://a.test/",307,TRUE,false,,`, want: onGoTest + "307" + forwarded},
	{text: "go.test/menu,https://a.test/,302,,,TRUE,TRUE", want: onGoTest + "302", warning: "paths below"},
	{text: "go.test/menu,https://a.test/,,,true", want: onGoTest + "301", warning: "subdomains"},
	{text: "go.test,https://a.test/,301", want: "!root of a site"},
	{text: "go.test/*,https://a.test/,301", want: "!is a pattern"},
	{text: "go.test/menu,https://a.test/,301,maybe", want: "!“maybe” of column “Preserve query string”"},
	{text: "go.test/menu,https://a.test/?a=1,2,301,,,,TRUE", want: "!too many cells"},
	{text: `go.test/menu,"https://a.test/,301`, want: "!quote"},
}

func TestCloudflare(t *testing.T) {
	checkRules(t, "Cloudflare CSV", "go.test/a,https://a.test/,301\ngo.test/b,https://b.test/,,,,,", cloudflareCases)

	f, rows := read(t, "Source URL;Target URL;Subpath matching;Status code\ngo.test/menu;https://a.test/;TRUE;",
		Options{})
	equal(t, []string{f.Format, f.Separator, summarise(rows)}, []string{"Cloudflare CSV", ";", onGoTest + "301"})
	equal(t, len(rows[0].Warnings), 1)
}

func TestApachesRedirectOfAPathWithoutItsSlash(t *testing.T) {
	f, rows := read(t, "Redirect 301 2012/menu/ https://a.test/", Options{})
	equal(t, f.Format, "Apache configuration")
	equal(t, len(rows), 1)
}

func TestRulesAsPeopleSaveThem(t *testing.T) {
	for _, rule := range []string{
		"/menu https://a.test/ 308", "Redirect 308 /menu https://a.test/",
		"location = /menu { return 308 https://a.test/; }", "go.test/menu,https://a.test/,308",
		"INSERT INTO url (keyword, url) VALUES ('menu', 'https://a.test/');",
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			content := byteOrderMark + strings.Repeat("# Ada's, \"old\""+end, 300) + end + rule + " " + end
			for _, saved := range []string{content, encode(t, utf16LE, content)} {
				_, rows := read(t, saved, Options{})
				equal(t, len(rows), 1)
				equal(t, fmt.Sprint(rows[0].Line, rows[0].Problem, rows[0].Record.URL), "302https://a.test/")
			}
		}
	}
}

func TestTablesAreNotTakenForRules(t *testing.T) {
	for content, format := range map[string]string{
		"/menu\thttps://a.test/\n/jobs\thttps://b.test/":                       "TSV",
		"/menu, https://a.test/\n/jobs, https://b.test/":                       "CSV",
		"/menu;https://a.test/;\n/jobs;https://b.test/;":                       "CSV",
		"go.test/a,https://a.test/,301\ngo.test/b,https://b.test/,17":          "CSV",
		"go.test/a,https://a.test/,\ngo.test/b,https://b.test/,":               "CSV",
		"Redirect URL,Code\nhttps://a.test/,menu":                              "CSV",
		"url,notes\nhttps://a.test/,\"Was:\nRedirect 301 /a https://a.test/\"": "CSV",
		"Re: lunch\thttps://a.test/\nRe: jobs\thttps://b.test/":                "TSV",
		"https://a.test/,menu,See [this](https://b.test/)":                     "CSV",
		"Links:\nhttps://a.test/":                                              "list of URLs",
		"Insert into newsletter\nhttps://a.test/":                              "list of URLs",
		"a.test/x=1\nb.test/y=2":                                               "list of URLs",
		"| code | url |\n|---|---|\n| menu | https://a.test/ |":                "CSV",
	} {
		f, _ := read(t, content, Options{})
		equal(t, content+": "+f.Format, content+": "+format)
	}
}

func TestOtherFilesAreRefusedByName(t *testing.T) {
	for content, name := range map[string]string{
		"- url: https://a.test/\n- url: https://b.test/":                                    "YAML",
		"---\nredirects:\n  - from: /menu\n    to: https://a.test/":                         "YAML",
		"[build]\npublish = \"x\"\n[[redirects]]\nfrom = \"/a\"\nto = \"https://a.test/\"":  "netlify.toml",
		"[[redirects]]\nfrom = \"/a\"\nto = \"https://a.test/\"":                            "netlify.toml",
		"[links]\nmenu = \"https://a.test/\"":                                               "TOML",
		"go.test {\n\tredir /menu https://a.test/ permanent\n}":                             "Caddyfile",
		"<?xml version=\"1.0\"?>\n<configuration>\n<system.webServer>":                      "web.config",
		"<rewriteMaps>\n<rewriteMap name=\"a\">":                                            "web.config",
		"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL>":                                         "bookmarks",
		"<urlset xmlns=\"x\">\n<url>":                                                       "XML",
		"# Links\n\n- [Menu](https://a.test/)":                                              "Markdown",
		"module.exports = [\n{ source: '/a', destination: 'https://a.test/' },\n]":          "source code",
		"<?php\n$db->query('\nINSERT INTO url (keyword, url) VALUES (1, 2)');":              "PHP",
		"#!/bin/sh\ncurl https://a.test/":                                                   "script",
		"CREATE TABLE links (code text, url text);\nINSERT INTO links VALUES ('a', 'b:c');": "SQL dump",
		"{\\rtf1\\ansi https://a.test/}":                                                    "RTF",
		"\x89PNG\r\n\x1a\n":                                                                 "image",
		"\xff\xd8\xff\xe0":                                                                  "image",
		"7z\xbc\xaf\x27\x1c":                                                                "archive",
		"a.csv" + strings.Repeat("\x00", 252) + "ustar\x0000":                               "archive",
	} {
		refused(t, content, Options{}, name)
	}
}

func FuzzRedirects(f *testing.F) {
	for _, cases := range [][]ruleCase{netlifyCases, apacheCases, nginxCases, cloudflareCases, yourlsCases} {
		for _, c := range cases {
			f.Add(c.text[:min(len(c.text), 500)])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, above := range []string{"", "/a /b 301!\n/c /d\n", "Options -Indexes\n", "http {}\n", "/*!40101 */;\n"} {
			checkAnyInput(t, above+text)
		}
	})
}
