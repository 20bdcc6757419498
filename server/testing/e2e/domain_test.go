package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestEachDomainHasItsOwnCodes(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		// visit returns the status, followed by the location if there is one.
		visit := func(host, path string) string {
			answer := s.Visit(path, "Host", host)
			return fmt.Sprint(answer.Status, answer.Location())
		}
		Equal(t, UserError(admin.TryCreate(Vars{"url": pageURL, "domain": "go.example"})), "NOT_FOUND domain")
		for _, host := range []string{"https://Go.Example/", "unused.example"} {
			Equal(t, mutate(admin, `domainAdd(host: "`+host+`")`), "")
		}
		Equal(t, mutate(admin, `domainAdd(host: "go.example.")`), "TAKEN host")
		admin.Create(Vars{"url": pageURL + "default", "alias": "a"})
		l := admin.Create(Vars{"url": pageURL + "go", "alias": "a", "domain": "GO.example"})
		generated := admin.Create(Vars{"url": pageURL + "default", "domain": "go.example"})
		shortURL := admin.Read(l, "shortUrl").Get("shortUrl").Str
		Equal(t, shortURL, strings.Replace(s.URL, "127.0.0.1", "go.example", 1)+"/a")

		Equal(t, visit("GO.example.:443", "/A"), "302"+pageURL+"go")
		Equal(t, visit("unknown.example", "/a"), "302"+pageURL+"default")
		Equal(t, visit("unknown.example", generated.Path()), "404")
		Equal(t, visit("unknown.example", "/go.example%0Aa"), "404")
		Equal(t, visit("go.example", "/"), "404")
		Equal(t, admin.Do(`{ linkByCode(code: "a", domain: "go.example") { id } }`).Get("id").Str, l.ID)
		Equal(t, admin.Do(`{ links(filter: {domain: "go.example"}) { totalCount } }`).Get("totalCount").Int(), 2)
		found := admin.Do(`{ links(filter: {search: "` + shortURL + `"}) { nodes { id } } }`)
		Equal(t, found.Get("nodes.#.id").Raw, `["`+l.ID+`"]`)
		Equal(t, UserError(admin.TryCreate(Vars{"url": "https://go.example/a"})), "INVALID url")
		file := "short url,url\nhttps://go.example/b,example.org/1\nhttps://bit.ly/b,example.org/2"
		imported := admin.Import(file, "")
		Equal(t, outcomes(imported), "new new")
		Equal(t, visit("go.example", "/b"), "302https://example.org/1")
		Equal(t, visit("bit.ly", "/b"), "302https://example.org/2")

		fromBitly := admin.Import("Bitlink,Custom Bitlink,Long URL\nbit.ly/3xQz,go.example/sale,example.org/3", "")
		Equal(t, outcomes(fromBitly), "new")
		Equal(t, visit("go.example", "/sale"), "302https://example.org/3")
		Equal(t, visit("bit.ly", "/3xQz"), "302https://example.org/3")
		Equal(t, mutate(admin, `domainUpdate(host: "go.example", input: {rootUrl: "go.example"})`), "INVALID rootUrl")
		const setURLs = `domainUpdate(host: "go.example",
			input: {rootUrl: "example.org", notFoundUrl: "example.org/404"})`
		Equal(t, mutate(admin, setURLs), "")
		Equal(t, visit("go.example", "/"), "302https://example.org")
		Equal(t, visit("go.example", "/x"), "302https://example.org/404")
		Equal(t, visit("", "/x"), "404")
		Equal(t, mutate(admin, `domainUpdate(host: "127.0.0.1", input: {rootUrl: "example.net"})`), "")
		Equal(t, visit("", "/"), "302https://example.net")

		Equal(t, mutate(admin, `domainRemove(host: "unused.example")`), "")
		Equal(t, mutate(admin, `domainRemove(host: "go.example")`), "INVALID host")
		Equal(t, mutate(admin, `domainUpdate(host: "go.example", input: {retired: true})`), "")
		Equal(t, visit("go.example", "/a"), "404")
		Equal(t, visit("go.example", "/"), "404")
		Equal(t, statusOf(admin, l), "DISABLED")
		Equal(t, UserError(admin.TryCreate(Vars{"url": pageURL, "domain": "go.example"})), "INVALID domain")
		Equal(t, admin.Do(`{ domains { host retired } }`).Raw,
			`[{"host":"127.0.0.1","retired":false},{"host":"go.example","retired":true}]`)
	})
}

func TestBelowASubPath(t *testing.T) {
	t.Parallel()
	for _, public := range []string{"https://s.example.com/go", "https://s.example.com/go/"} {
		s := Start(t, config.Storage{DataDir: t.TempDir()}, "--public-url="+public, "--signup=open")
		below := NewSite(t, s.URL+"/go")
		owner := below.SignUp("owner")
		l := owner.Create(Vars{"url": "https://s.example.com/gopher", "alias": "a"})
		Equal(t, owner.Read(l, "shortUrl").Get("shortUrl").Str, "https://s.example.com/go/a")
		Equal(t, UserError(owner.TryCreate(Vars{"url": "https://s.example.com/go/a"})), "INVALID url")
		Equal(t, below.Visit("/a").Location(), "https://s.example.com/gopher")
		for _, path := range []string{"", "/", "/app"} {
			Equal(t, below.Visit(path).Location(), "/go/app/")
		}
		Contains(t, below.Visit("/app/settings").Body, `<base href="/go/app/"`)

		browser := below.As("", "Origin", "https://s.example.com")
		cookie := browser.Try(signIn, Vars{"u": "owner", "p": Password}).Header.Get("Set-Cookie")
		Contains(t, cookie, "Path=/go/;")
		cookie, _, _ = strings.Cut(cookie, ";")
		signedIn := below.As("", "Cookie", cookie, "Origin", "https://s.example.com")
		Equal(t, signedIn.OverSocket(viewer).Next().Get("data.viewer.username").Str, "owner")
	}
}

func TestPublicURLInAnotherScript(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()}, "--public-url=https://bücher.example", "--signup=open")
	s.SignUp("owner").Create(Vars{"url": pageURL, "alias": "a", "domain": "bücher.example"})
	Equal(t, s.Visit("/a", "Host", "xn--bcher-kva.example").Location(), pageURL)
}
