package redirect_test

import (
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestAnyMethodAndBodyIsRedirected(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		link := create(owner, destination, Vars{"redirectStatus": 307})
		for _, method := range []string{"POST", "PUT", "PATCH", "DELETE", "PROPFIND", "OPTIONS"} {
			for _, size := range []int{0, 20 << 10, 4 << 20} {
				answer := s.Send(method, link.Path(), strings.Repeat("%", size),
					"Content-Type", "application/x-www-form-urlencoded", "Origin", "https://shop.example")
				Equal(t, summary(answer), "307 "+destination)
				Equal(t, answer.Header.Get("Access-Control-Allow-Origin"), "")
			}
		}
		expectCounts(t, owner, link, "[15,3,0]", s)

		capped := create(owner, destination, Vars{"redirectStatus": 307, "maxClicks": 1})
		Equal(t, summary(s.Send("OPTIONS", capped.Path(), "")), "403")
		Equal(t, summary(s.Send("POST", capped.Path(), "{}", "User-Agent", "Slackbot 1.0")), "403")
		Equal(t, summary(s.Send("POST", capped.Path(), "{}", "User-Agent", "curl/8.14.1")), "307 "+destination)
		expectCounts(t, owner, capped, "[1,2,1]", s)
	})
}

func TestOfficeUsesNoneOfACap(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		capped, plain := create(owner, destination, Vars{"maxClicks": 1}), create(owner, destination, nil)
		for _, agent := range []string{
			"Mozilla/4.0 (compatible; ms-office; MSOffice 16)",
			"Mozilla/4.0 (compatible; MSIE 7.0; Windows NT 10.0; Trident/7.0; .NET4.0E; ms-office)",
			"Mozilla/4.0 (compatible; MSIE 7.0; Windows NT 10.0; Trident/7.0; .NET4.0E)",
			"Microsoft Office/16.0 (Windows NT 10.0; Microsoft Word 16.0.1; Pro)",
			"Word/16.90 CFNetwork/1568 Darwin/24.0.0",
		} {
			Equal(t, summary(s.Visit(capped.Path(), "User-Agent", agent)), "200")
			// Here the browser never opens the short link, so this request is the person's.
			Equal(t, summary(s.Visit(plain.Path(), "User-Agent", agent)), "302 "+destination)
		}
		Equal(t, summary(s.Visit(capped.Path())), "302 "+destination)
		expectCounts(t, owner, capped, "[1,5,1]", s)
		expectCounts(t, owner, plain, "[5,0,0]", s)
	})
}

func addDomain(t *testing.T, admin *Client, host string) {
	Equal(t, UserError(admin.Do(`mutation { domainAdd(host: "`+host+`") { userErrors { code } } }`)), "")
}

func TestWWWNames(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		s.Exec(`UPDATE users SET admin = true`)
		addDomain(t, admin, "go.example")
		addDomain(t, admin, "short.example")
		create(admin, fallback, Vars{"alias": "menu"})
		create(admin, destination, Vars{"alias": "menu", "domain": "go.example"})
		Equal(t, s.Visit("/menu", "Host", "www.go.example").Location(), destination)
		Equal(t, s.Visit("/menu", "Host", "www.short.example").Location(), fallback)
		Equal(t, UserError(admin.TryCreate(Vars{"url": "https://www.go.example/menu"})), "INVALID url")

		s.Exec(`UPDATE domains SET root_url = 'https://www.go.example/'`)
		addDomain(t, admin, "other.example") // This has the domains read again.
		Equal(t, summary(s.Visit("/", "Host", "go.example")), "302 https://www.go.example/")
		Equal(t, summary(s.Visit("/", "Host", "www.go.example")), "404")

		addDomain(t, admin, "www.go.example")
		Equal(t, s.Visit("/menu", "Host", "www.go.example").Status, 404)
	}, "--public-url=https://www.short.example", "--signup=open")
}

func TestStoredDestinationsOutlastStricterChecks(t *testing.T) {
	const publicURL = "--public-url=https://short.example"
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		stored := map[Link]string{}
		for _, url := range []string{"https://example..com/", "https://www.short.example/menu"} {
			Equal(t, UserError(owner.TryCreate(Vars{"url": url})), "INVALID url")
			link := create(owner, destination, nil)
			s.Exec(`UPDATE links SET url = $1 WHERE primary_code = $2`, url, link.Code)
			Equal(t, UserError(owner.Change(link, "linkUpdate", `input: {url: "`+url+`", redirectStatus: 301}`)), "")
			Equal(t, summary(s.Visit(link.Path())), "301 "+url)
			stored[link] = url
		}

		fresh := Start(t, config.Storage{DataDir: t.TempDir()}, publicURL, "--signup=open")
		importer := fresh.SignUp("importer")
		importer.Import("code,url\nforeign,https://example..com/\n", "")
		Equal(t, fresh.Visit("/foreign").Status, 404)
		importer.Import(owner.Export("format=jsonl").Body, "")
		for link, url := range stored {
			Equal(t, fresh.Visit(link.Path()).Location(), url)
		}
	}, publicURL, "--signup=open")
}
