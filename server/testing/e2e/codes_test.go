package e2e

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/cli"
	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const bareHeart, redHeart = "❤", "❤\ufe0f"

func createAlias(c *Client, alias string) Link {
	return c.Create(Vars{"url": destinationOfAlias(alias), "alias": alias})
}

func destinationOfAlias(alias string) string { return pageURL + url.PathEscape(alias) }

// refusalOfAlias returns why a new link cannot have the alias, on which the check and the mutation must agree.
func refusalOfAlias(t *testing.T, c *Client, alias string) string {
	t.Helper()
	const check = `query($alias: String!) { aliasCheck(alias: $alias) { userErrors { code field message } } }`
	checked := UserError(c.Do(check, Vars{"alias": alias}))
	Equal(t, UserError(c.TryCreate(Vars{"url": pageURL, "alias": alias, "reuse": false})), checked)
	return checked
}

func expectAliasAt(t *testing.T, s *Server, address, alias string) {
	t.Helper()
	Equal(t, s.Visit("/"+url.PathEscape(address)).Location(), destinationOfAlias(alias))
}

func purgeAlias(c *Client, l Link) {
	c.Change(l, "linkTrash", "")
	c.Do(`mutation($id: ID!) { linksPurge(ids: [$id]) { __typename } }`, Vars{"id": l.ID})
}

func importCode(c *Client, code string) {
	c.Import("code,url\n"+code+","+destinationOfAlias(code)+"\n", "")
}

func TestEmojiAliasIgnoresItsSelector(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		for alias, twin := range map[string]string{"i" + redHeart: "I" + bareHeart, "u" + bareHeart: "u" + redHeart} {
			Equal(t, s.Visit("/"+twin).Status, 404)
			l := createAlias(owner, alias)
			expectAliasAt(t, s, twin, alias)
			Equal(t, s.Visit("/"+twin+"+").Status, 200)
			Equal(t, search(owner, Vars{"search": s.URL + "/" + twin}), []string{l.ID})
			Equal(t, search(owner, Vars{"search": "/" + twin}), []string{l.ID})
			Equal(t, refusalOfAlias(t, other, twin), "TAKEN alias")
			Equal(t, refusalOfAlias(t, owner, twin), "TAKEN alias")
			importCode(other, twin)
			expectAliasAt(t, s, twin, alias)

			purgeAlias(owner, l)
			Equal(t, s.Visit("/"+twin).Status, 404)
			Equal(t, refusalOfAlias(t, other, twin), "TAKEN alias")
			l = createAlias(owner, twin)
			expectAliasAt(t, s, alias, twin)
			Equal(t, UserError(owner.Change(l, "linkAliasAdd", `alias: "`+alias+`"`)), "")
			expectAliasAt(t, s, twin, twin)
		}
	})
}

func TestStoredTwinsKeepTheirOwners(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		first, second := s.SignUp("first"), s.SignUp("second")
		red := second.Create(Vars{"url": destinationOfAlias("i" + redHeart), "alias": "placeholder"})
		s.Exec(`UPDATE codes SET text = $1, family = $2`, "i"+redHeart, "i"+redHeart) // As v1.0.0 stores a twin.
		bare := first.Create(Vars{"url": destinationOfAlias("i" + bareHeart), "alias": "another"})
		s.Exec(`UPDATE codes SET text = $1, family = $2 WHERE text = 'another'`, "i"+bareHeart, "i"+bareHeart)

		file, storage := filepath.Join(t.TempDir(), "backup"), config.Storage{DataDir: t.TempDir()}
		Contains(t, runOnFile(t, s.Storage, "backup", file), "0 ")
		Contains(t, runOnFile(t, storage, "restore", file), "0 ")
		for _, node := range []*Server{s, Start(t, storage)} {
			for _, heart := range []string{bareHeart, redHeart} {
				expectAliasAt(t, node, "i"+heart, "i"+heart)
				expectAliasAt(t, node, "I"+heart+". ", "i"+heart)
			}
		}

		Equal(t, UserError(second.Change(red, "linkAliasAdd", `alias: "I`+redHeart+`"`)), "")
		purgeAlias(first, bare)
		Equal(t, s.Visit("/i"+bareHeart).Status, 404)
		Equal(t, UserError(second.Change(red, "linkAliasAdd", `alias: "i`+bareHeart+`"`)), "TAKEN alias")
		createAlias(first, "i"+bareHeart)
		expectAliasAt(t, s, "i"+bareHeart, "i"+bareHeart)
		expectAliasAt(t, s, "i"+redHeart, "i"+redHeart)
	})
}

func TestTwinsInAnOversizedFamily(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		file := "code,url\n"
		for i := range 64 {
			code := strings.NewReplacer("0", "a", "1", "A").Replace(fmt.Sprintf("B%06b", i)) + redHeart
			file += code + "," + destinationOfAlias(code) + "\n"
		}
		owner.Import(file, "")
		importCode(owner, "baaaaaa"+bareHeart)
		expectAliasAt(t, s, "BaAaAaA"+redHeart, "BaAaAaA"+redHeart)
		expectAliasAt(t, s, "BaAaAaA"+bareHeart, "baaaaaa"+bareHeart) // Its own family comes before a twin.
		expectAliasAt(t, s, "bAAAAAA"+redHeart, "baaaaaa"+bareHeart)
	})
}

func TestCodeFollowedByWhatSticksToLinks(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		kids := createAlias(owner, "kids")
		for _, suffix := range []string{" ", "\u00a0", "\u200b", `"`, "'", "”.", "。", "）、", ".\n", "\ufe0f"} {
			expectAliasAt(t, s, "kids"+suffix, "kids")
			found := owner.Do(`query($code: String!) { linkByCode(code: $code) { id } }`, Vars{"code": "kids" + suffix})
			Equal(t, found.Get("id").Str, kids.ID)
		}
		for _, path := range []string{"/kids-", "/kids%20x", "/%20kids", "/kid%20", "/%20"} {
			Equal(t, s.Visit(path).Status, 404)
		}
		Equal(t, refusalOfAlias(t, other, "kids\ufe0f"), "TAKEN alias")
		importCode(other, "kids'")
		expectAliasAt(t, s, "kids'", "kids")

		importCode(owner, "kids'")
		expectAliasAt(t, s, "kids'", "kids'")
		expectAliasAt(t, s, "kids'”", "kids'")
		purgeAlias(owner, Link{ID: owner.Do(`{ linkByCode(code: "kids'") { id } }`).Get("id").Str})
		Equal(t, s.Visit("/kids'").Status, 404)
	})
}

func TestAliasesWithSegments(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		poster := createAlias(owner, "spring/poster")
		for _, path := range []string{"/spring/poster", "/l/Spring/POSTER/", "/spring/poster)."} {
			Equal(t, s.Visit(path).Location(), destinationOfAlias("spring/poster"))
		}
		Contains(t, s.Visit("/spring/poster+").Body, `href="./poster"`)
		Equal(t, s.Visit("/spring").Status, 404)

		// A first segment that is nobody's code is open to all, and can still become somebody's code.
		createAlias(other, "spring/flyer")
		createAlias(other, "spring")
		createAlias(other, "spring/banner")
		expectAliasAt(t, s, "spring/poster", "spring/poster")
		Equal(t, UserError(owner.Change(poster, "linkAliasAdd", `alias: "Spring/Poster"`)), "")

		generated := other.Create(Vars{"url": pageURL})
		createAlias(other, redHeart)
		purgeAlias(other, createAlias(other, "gone"))
		for alias, want := range map[string]string{
			"spring/card": "TAKEN", "SPRING./card": "TAKEN", "spring/FLYER": "TAKEN", generated.Code + "/x": "TAKEN",
			bareHeart + "/x": "TAKEN", "gone/x": "TAKEN", "api/x": "RESERVED", "l/spring": "RESERVED",
			"spring/": "INVALID", "x/../spring": "INVALID", ".well-known/x": "INVALID",
		} {
			Equal(t, refusalOfAlias(t, owner, alias), want+" alias")
		}
		createAlias(other, "gone/x")
		mutate(owner, `domainAdd(host: "go.example")`)
		owner.Create(Vars{"url": pageURL, "alias": "spring/card", "domain": "go.example"})
	})
}

func TestAliasCannotStartWithTheBasePath(t *testing.T) {
	s := Start(t, config.Storage{DataDir: t.TempDir()}, "--public-url=https://example.org/go", "--signup=open")
	owner := s.SignUp("owner")
	Equal(t, refusalOfAlias(t, owner, "go/sale"), "RESERVED alias")
	Equal(t, search(owner, Vars{"search": "/go/gone/sale"}), []string{})
	l := createAlias(owner, "gone/sale")
	Equal(t, search(owner, Vars{"search": "/go/gone/sale"}), []string{l.ID})
}

func TestOneOfTwoRacingTwinsWins(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owners, hearts := []*Client{s.SignUp("first"), s.SignUp("second")}, []string{bareHeart, redHeart}
		for round := range 10 {
			outcomes := Concurrently(2, func(i int) string {
				return UserError(owners[i].TryCreate(Vars{"url": pageURL, "alias": fmt.Sprint(round, "/", hearts[i])}))
			})
			Equal(t, CountEach(outcomes), map[string]int{"": 1, "TAKEN alias": 1})
		}
	})
}

func TestSearchFindsPathsAndPreviews(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		sale := owner.Create(Vars{"url": pageURL, "alias": "sale", "title": "Autumn"}).ID
		page := owner.Create(Vars{"url": pageURL + "sale", "alias": "page"}).ID
		owner.Create(Vars{"url": pageURL, "alias": "wholesale"})
		for words, want := range map[string][]string{
			"/sale": {sale, page}, "/l/SALE": {sale}, "/sale autumn": {sale}, "/sale winter": {}, "/sale+": {sale},
			"sale+": {sale}, s.URL + "/sale+": {sale}, s.URL + "/sale#top": {sale}, s.URL + "/sale”": {sale},
			"/sale /page": {page}, "/%00": {}, "+": {},
		} {
			Equal(t, search(owner, Vars{"search": words}), want)
			Equal(t, search(other, Vars{"search": words}), []string{})
			const all = `query($words: String) { admin { links(search: $words) { totalCount } } }`
			Equal(t, int(owner.Do(all, Vars{"words": words}).Get("links.totalCount").Int()), len(want))
		}
	})
}

func TestALinkIsFoundAtEveryHostThatServesIt(t *testing.T) {
	const publicURL = "--public-url=https://short.example"
	Run(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		s.Exec(`UPDATE users SET admin = true`)
		mutate(admin, `domainAdd(host: "go.example")`)
		onDefault := admin.Create(Vars{"url": pageURL, "alias": "menu"}).ID
		onAdded := admin.Create(Vars{"url": pageURL, "alias": "menu", "domain": "go.example"}).ID
		mention := admin.Create(Vars{"url": pageURL + "?from=www.short.example/menu"}).ID
		for words, want := range map[string][]string{
			"https://www.go.example/menu": {onAdded}, "HTTPS://Go.Example/menu": {onAdded},
			"www.short.example/menu": {onDefault, mention}, "www.go.example/other": {}, "www.other.example/menu": {},
		} {
			Equal(t, search(admin, Vars{"search": words}), want)
			const all = `query($words: String) { admin { links(search: $words) { totalCount } } }`
			Equal(t, int(admin.Do(all, Vars{"words": words}).Get("links.totalCount").Int()), len(want))
		}

		var out strings.Builder
		args := []string{
			"block", "link", "https://www.go.example/menu", "--reason=Spam", publicURL,
			"--data-dir", s.Storage.DataDir, "--database-url", s.Storage.DatabaseURL,
		}
		cli.Run(t.Context(), args, cli.Streams{Out: &out, Err: &out})
		Contains(t, out.String(), "Blocked")
		Eventually(t, func() int { return s.Visit("/menu", "Host", "go.example").Status }, 403)
		Equal(t, s.Visit("/menu").Status, 302)
	}, publicURL, "--signup=open")
}
