package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const pageURL = "https://example.com/"

func TestLocationIsTheDestination(t *testing.T) {
	cases := map[string]string{
		"https://bücher.example/":          "https://xn--bcher-kva.example/",
		"https://bücher.example:8443/ä?ö":  "https://xn--bcher-kva.example:8443/%C3%A4?%C3%B6",
		"https://example.com/🙂":            "https://example.com/%F0%9F%99%82",
		"example.com/page":                 "https://example.com/page",
		"example.com:8080/page":            "https://example.com:8080/page",
		"localhost:3000":                   "https://localhost:3000",
		"192.0.2.1/a":                      "https://192.0.2.1/a",
		" \thttps://example.com/trim \r\n": "https://example.com/trim",
		"https://example.com/a\r\nb: c":    "https://example.com/ab:%20c",
		"http:example.com/bare":            "http://example.com/bare",
	}
	for _, kept := range []string{
		"https://example.com/a%20b?ref=k%3Dv%26x%3Dy",
		"https://example.com/c%2B%2B.png",
		"https://example.com/1+1?x+y&q=red+shoes",
		"https://example.com/?print#p2",
		"https://example.com/?b=2&flag&a=1&b=1;c",
		"https://example.com/#/album/17",
		"https://example.com/100%",
		"https://example.com/a//b/../c",
		"mailto:team@example.com?body=a%0D%0Ab",
		"tel:+15555550100",
		"https://example.com/%F0%9F%99%82",
		"ftp://example.com/file",
		pageURL + strings.Repeat("x", 20_000),
	} {
		cases[kept] = kept
	}
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		for given, want := range cases {
			l := owner.Create(Vars{"url": given})
			Equal(t, owner.Read(l, "url").Get("url").Str, want)
			Equal(t, s.Visit(l.Path()).Location(), want)
		}
	}, "--extra-schemes=ftp")
}

func TestRefusalsNameTheirCause(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		for url, cause := range map[string]string{
			"JavaScript:alert(1)":           "“javascript” is not allowed",
			"java\nscript:alert(1)":         "not allowed",
			"ftp://example.com":             "not allowed",
			"hello world":                   "not a URL",
			"1.5":                           "not a URL",
			"/relative":                     "not a URL",
			"":                              "empty",
			"https://":                      "no host",
			"mailto:":                       "nothing after",
			"https://user:pass@example.com": "username or password",
			"https://example.com:99999":     "port",
			s.URL + "/abc":                  "short links",
			strings.Replace(s.URL, "127.0.0.1", "LOCALHOST.", 1) + "/app/../abc": "short links",
			pageURL + strings.Repeat("x", 32768):                                 "32,768",
			pageURL + strings.Repeat("ü", 6000):                                  "32,768",
		} {
			payload := owner.TryCreate(Vars{"url": url})
			Equal(t, UserError(payload), "INVALID url")
			Contains(t, payload.Get("userErrors.0.message").Str, cause)
		}
		Equal(t, UserError(owner.TryCreate(Vars{"url": pageURL, "title": "a\x00b"})), "INVALID title")
		Equal(t, UserError(owner.TryCreate(Vars{"url": pageURL, "title": strings.Repeat("é", 501)})), "INVALID title")
		Equal(t, UserError(owner.TryCreate(Vars{"url": pageURL, "expiresAt": s.In(-time.Hour)})), "INVALID expiresAt")
		const badTime = `mutation { linkCreate(input: {url: "example.com", expiresAt: "soon"}) { created } }`
		Equal(t, owner.Try(badTime).Code(), "BAD_REQUEST")
		Equal(t, owner.Do(`{ links { totalCount } }`).Get("totalCount").Int(), 0)
	})
}

func TestAliases(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		for i, alias := range []string{
			"price_list", "v1.2", "меню", "graphql-notes", "👩‍👩‍👧", "❤️", "नमस्ते", "a~b",
			strings.Repeat("я", 100),
		} {
			url := fmt.Sprint(pageURL, i)
			Equal(t, owner.Create(Vars{"url": url, "alias": alias}).Code, alias)
			Equal(t, s.Visit("/"+alias).Location(), url)
		}
		Equal(t, owner.Create(Vars{"url": pageURL, "alias": "cafe\u0301"}).Code, "café")
		Equal(t, s.Visit("/CAFE\u0301").Location(), pageURL)
		for alias, want := range map[string]string{
			"faq?v=2": "INVALID", "a#b": "INVALID", " ": "INVALID", "a b": "INVALID",
			"a//b": "INVALID", ".a": "INVALID", "a.": "INVALID",
			"a\u200db": "INVALID", strings.Repeat("a", 101): "INVALID",
			"GraphQL": "RESERVED", "l": "RESERVED", "-": "RESERVED", "Robots.txt": "RESERVED",
			"PRICE_LIST": "TAKEN", "МЕНЮ": "TAKEN",
		} {
			Equal(t, UserError(owner.TryCreate(Vars{"url": pageURL + "other", "alias": alias})), want+" alias")
		}
	})
}

func TestReuse(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		expiry := s.In(time.Hour)
		expiring := owner.Create(Vars{"url": pageURL, "expiresAt": expiry})
		first := owner.Create(Vars{"url": pageURL, "title": "One"})
		named := owner.Create(Vars{"url": pageURL, "alias": "named"})
		Equal(t, len(CountEach([]Link{
			expiring, first, named,
			owner.Create(Vars{"url": pageURL, "title": "Two"}),
			owner.Create(Vars{"url": pageURL, "reuse": false}),
			s.SignUp("other").Create(Vars{"url": pageURL}),
		})), 6)

		Equal(t, owner.Create(Vars{"url": "example.com/"}), first)
		Equal(t, owner.Create(Vars{"url": pageURL, "expiresAt": expiry}), expiring)
		Equal(t, owner.Create(Vars{"url": pageURL, "alias": "named"}), named)
		Equal(t, owner.TryCreate(Vars{"url": pageURL, "title": "One"}).Get("created").Bool(), false)
		owner.Change(first, "linkSetEnabled", "enabled: false")
		Equal(t, owner.Create(Vars{"url": pageURL}), named)
	})
}

func TestConcurrentCreation(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owners := []*Client{s.SignUp("one"), s.SignUp("two")}
		codes := Concurrently(64, func(i int) string {
			return owners[i%2].Create(Vars{"url": fmt.Sprint(pageURL, i)}).Code
		})
		Equal(t, len(CountEach(codes)), 64)

		created := Concurrently(20, func(int) bool {
			return owners[0].TryCreate(Vars{"url": pageURL + "same"}).Get("created").Bool()
		})
		Equal(t, CountEach(created), map[bool]int{true: 1, false: 19})
		Equal(t, owners[0].Do(`{ links { totalCount } }`).Get("totalCount").Int(), 33)

		claims := Concurrently(20, func(i int) string {
			alias := []string{"prize", "Prize", "PRIZE"}[i%3]
			return UserError(owners[i%2].TryCreate(Vars{"url": fmt.Sprint(pageURL, i), "alias": alias}))
		})
		Equal(t, CountEach(claims), map[string]int{"": 1, "TAKEN alias": 19})
	})
}

func TestCodeFormatCanChange(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		old := s.SignUp("owner").Create(Vars{"url": pageURL + "old"})
		Equal(t, regexp.MustCompile(`^[0-9a-zA-Z]{7}$`).MatchString(old.Code), true)
		s.Stop()

		s = Start(t, storage, "--code-length=12", "--code-alphabet=base36")
		l := s.SignIn("owner").Create(Vars{"url": pageURL})
		Equal(t, regexp.MustCompile(`^[0-9a-z]{12}$`).MatchString(l.Code), true)
		Equal(t, s.Visit(strings.ToUpper(l.Path())).Location(), pageURL)
		Equal(t, s.Visit(old.Path()).Location(), pageURL+"old")
	})
}

func TestGeneratedCodeSkipsAnAlias(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		first := s.SignUp("owner").Create(Vars{"url": pageURL})
		// Turn the first code into an alias in another case, and make the generator produce it again.
		s.Exec(`UPDATE codes SET text = $1, any_case = true`, strings.ToLower(first.Code))
		s.Exec(`UPDATE instances SET next_code = 0`)
		s.Stop()

		s = Start(t, storage)
		second := s.SignIn("owner").Create(Vars{"url": pageURL + "2"})
		Equal(t, s.Visit(first.Path()).Location(), pageURL)
		Equal(t, s.Visit(second.Path()).Location(), pageURL+"2")
	})
}

func TestREST(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		const form, json = "application/x-www-form-urlencoded", "application/json"
		token := s.SignUp("owner").Token
		post := func(mediaType, body string, headers ...string) Answer {
			headers = append([]string{"Authorization", "Bearer " + token, "Content-Type", mediaType}, headers...)
			return s.Send("POST", "/api/links", body, headers...)
		}
		made := post(json, `{"url":"https://example.com/?a&b","alias":"rest","title":null}`)
		Equal(t, made.Status, 201)
		want := `{"code":"rest","id":"1","shortUrl":"` + s.URL + `/rest","url":"https://example.com/?a&b"}` + "\n"
		Equal(t, made.Body, want)
		again := post(form, "url=https%3A%2F%2Fexample.com%2F%3Fa%26b", "Accept", "text/plain")
		Equal(t, []any{again.Status, again.Body}, []any{200, s.URL + "/rest\n"})
		Equal(t, post(form, "url=https%3A%2F%2Fexample.com%2F%3Fa%26b&reuse=false").Status, 201)

		for _, c := range []struct {
			answer Answer
			status int
			code   string
		}{
			{post(json, `{"url":"nonsense"}`), 422, "INVALID"},
			{post(json, `{"url":"example.org","alias":"REST"}`), 409, "TAKEN"},
			{post(json, `{"url":`), 400, "BAD_REQUEST"},
			{post(form, "url=https://example.com/?a=1&b=2"), 400, "BAD_REQUEST"},
			{post(form, "url="+strings.Repeat("x", 300_000)), 413, "BAD_REQUEST"},
			{post("text/xml", "<a/>"), 415, "BAD_REQUEST"},
			{post(json, `{"url":"example.org"}`, "Authorization", ""), 401, "UNAUTHENTICATED"},
		} {
			Equal(t, []any{c.answer.Status, gjson.Get(c.answer.Body, "code").Str}, []any{c.status, c.code})
			Equal(t, c.answer.Header.Get("Content-Type"), "application/problem+json")
		}
	})
}
