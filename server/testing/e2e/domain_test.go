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
		on := func(host, path string) string {
			answer := s.Visit(path, "Host", host)
			return fmt.Sprint(answer.Status, answer.Location())
		}
		Equal(t, UserError(admin.TryCreate(Vars{"url": somewhere, "domain": "go.example"})), "NOT_FOUND domain")
		for _, host := range []string{"https://Go.Example/", "unused.example"} {
			Equal(t, act(admin, `domainAdd(host: "`+host+`")`), "")
		}
		Equal(t, act(admin, `domainAdd(host: "go.example.")`), "TAKEN host")
		admin.Create(Vars{"url": somewhere + "default", "alias": "a"})
		l := admin.Create(Vars{"url": somewhere + "go", "alias": "a", "domain": "GO.example"})
		minted := admin.Create(Vars{"url": somewhere + "default", "domain": "go.example"})
		shortURL := admin.Read(l, "shortUrl").Get("shortUrl").Str
		Equal(t, shortURL, strings.Replace(s.URL, "127.0.0.1", "go.example", 1)+"/a")

		Equal(t, on("GO.example.:443", "/A"), "302"+somewhere+"go")
		Equal(t, on("unknown.example", "/a"), "302"+somewhere+"default")
		Equal(t, on("unknown.example", minted.Path())+on("unknown.example", "/go.example%0Aa")+on("go.example", "/"), "404404404")
		Equal(t, admin.Do(`{ linkByCode(code: "a", domain: "go.example") { id } }`).Get("id").Str, l.ID)
		Equal(t, admin.Do(`{ links(filter: {domain: "go.example"}) { totalCount } }`).Get("totalCount").Int(), 2)
		Equal(t, admin.Do(`{ links(filter: {search: "`+shortURL+`"}) { nodes { id } } }`).Get("nodes.#.id").Raw, `["`+l.ID+`"]`)
		Equal(t, UserError(admin.TryCreate(Vars{"url": "https://go.example/a"})), "INVALID url")
		Equal(t, outcomes(admin.Import("short url,url\nhttps://go.example/b,example.org/1\nhttps://bit.ly/b,example.org/2", "")), "new new")
		Equal(t, on("go.example", "/b")+on("bit.ly", "/b"), "302https://example.org/1302https://example.org/2")

		Equal(t, outcomes(admin.Import("Bitlink,Custom Bitlink,Long URL\nbit.ly/3xQz,go.example/sale,example.org/3", "")), "new")
		Equal(t, on("go.example", "/sale")+on("bit.ly", "/3xQz"), "302https://example.org/3302https://example.org/3")
		Equal(t, act(admin, `domainUpdate(host: "go.example", input: {rootUrl: "go.example"})`), "INVALID rootUrl")
		Equal(t, act(admin, `domainUpdate(host: "go.example", input: {rootUrl: "example.org", notFoundUrl: "example.org/404"})`), "")
		Equal(t, on("go.example", "/")+on("go.example", "/x")+on("", "/x"), "302https://example.org302https://example.org/404404")
		Equal(t, act(admin, `domainUpdate(host: "127.0.0.1", input: {rootUrl: "example.net"})`), "")
		Equal(t, on("", "/"), "302https://example.net")

		Equal(t, act(admin, `domainRemove(host: "unused.example")`), "")
		Equal(t, act(admin, `domainRemove(host: "go.example")`), "INVALID host")
		Equal(t, act(admin, `domainUpdate(host: "go.example", input: {retired: true})`), "")
		Equal(t, on("go.example", "/a")+on("go.example", "/")+statusOf(admin, l), "404404DISABLED")
		Equal(t, UserError(admin.TryCreate(Vars{"url": somewhere, "domain": "go.example"})), "INVALID domain")
		Equal(t, admin.Do(`{ domains { host retired } }`).Raw, `[{"host":"127.0.0.1","retired":false},{"host":"go.example","retired":true}]`)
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
		Equal(t, []string{below.Visit("").Location(), below.Visit("/").Location(), below.Visit("/app").Location()}, []string{"/go/app/", "/go/app/", "/go/app/"})
		Contains(t, below.Visit("/app/settings").Body, `<base href="/go/app/"`)

		cookie := below.As("", "Origin", "https://s.example.com").Try(signIn, Vars{"u": "owner", "p": Password}).Header.Get("Set-Cookie")
		Contains(t, cookie, "Path=/go/;")
		cookie, _, _ = strings.Cut(cookie, ";")
		Equal(t, below.As("", "Cookie", cookie, "Origin", "https://s.example.com").OverSocket(viewer).Next().Get("data.viewer.username").Str, "owner")
	}
}

func TestPublicURLInAnotherScript(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()}, "--public-url=https://bücher.example", "--signup=open")
	s.SignUp("owner").Create(Vars{"url": somewhere, "alias": "a", "domain": "bücher.example"})
	Equal(t, s.Visit("/a", "Host", "xn--bcher-kva.example").Location(), somewhere)
}
