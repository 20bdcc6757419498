package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestLookupToleratesCaseAndTrailingPunctuation(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		menu := owner.Create(Vars{"url": pageURL, "alias": "menu"})
		paths := []string{
			"/menu", "/menu/", "/menu.", "/menu)", "/MENU", "/menu?fbclid=x", "/l/menu", "/l/Menu).",
			"/%6Denu",
		}
		for _, path := range paths {
			answer := s.Visit(path)
			Equal(t, []any{answer.Status, answer.Location(), answer.Header.Get("Cache-Control")},
				[]any{302, pageURL, "no-store"})
		}
		Equal(t, s.Send("HEAD", "/menu", "").Location(), pageURL)
		Equal(t, s.Send("DELETE", "/menu", "").Status, 405)
		for _, path := range []string{
			"/men", "/menu/x", "/%00", "/%ff", "/...", "/l/", "/" + strings.Repeat("a", 5000),
		} {
			Equal(t, s.Visit(path).Status, 404)
		}
		owner.AwaitClicks(menu, int64(len(paths)), 1)
		Equal(t, owner.Do(`{ linkByCode(code: "MENU.") { id } }`).Get("id").Str, menu.ID)
	})
}

func TestBase62CodeKeepsItsCase(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		generated := s.SignUp("owner").Create(Vars{"url": pageURL})
		swapped := strings.Map(func(r rune) rune {
			if unicode.IsUpper(r) {
				return unicode.ToLower(r)
			}
			return unicode.ToUpper(r)
		}, generated.Code)
		Equal(t, s.Visit("/"+swapped).Status, 404)

		other := s.SignUp("other")
		Equal(t, UserError(other.TryCreate(Vars{"url": pageURL, "alias": generated.Code})), "TAKEN alias")
		other.Create(Vars{"url": pageURL + "other", "alias": swapped})
		Equal(t, s.Visit("/"+swapped).Location(), pageURL+"other")
		Equal(t, s.Visit(generated.Path()+".").Location(), pageURL)
	}, "--code-length=12")
}

func TestCachedLinkStopsAtOnce(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		Equal(t, s.Visit("/offer").Status, 404)
		l := owner.Create(Vars{"url": pageURL, "alias": "offer", "expiresAt": s.In(time.Hour)})
		Equal(t, s.Visit("/OFFER").Status, 302)

		Equal(t, owner.Change(l, "linkSetEnabled", "enabled: false").Get("link.status").Str, "DISABLED")
		page := s.Visit("/OFFER")
		Equal(t, []any{page.Status, page.Header.Get("Content-Type")}, []any{404, "text/html; charset=utf-8"})
		owner.Change(l, "linkSetEnabled", "enabled: true")
		Equal(t, s.Visit("/offer").Status, 302)

		s.Advance(time.Hour)
		Equal(t, s.Visit("/offer").Status, 410)
		Equal(t, owner.Read(l, "status").Get("status").Str, "EXPIRED")
		owner.AwaitClicks(l, 2, 0)
	}, "--expired-status=410")
}

func TestConcurrentLookupsMakeAtMostOneQuery(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		l := s.SignUp("owner").Create(Vars{"url": pageURL})
		s.Exec(`INSERT INTO codes (text, family, any_case, link_id) SELECT 'cold', 'cold', true, link_id FROM codes`)
		queriesFor := func(path string, status int) int64 {
			before := s.Resolver.Queries()
			statuses := Concurrently(500, func(int) int { return s.Visit(path).Status })
			Equal(t, CountEach(statuses), map[int]int{status: 500})
			return s.Resolver.Queries() - before
		}
		Equal(t, queriesFor(l.Path(), 302), 0)
		Equal(t, queriesFor("/cold", 302), 1)
		Equal(t, queriesFor("/unknown", 404), 1)
	}, "--rate-limits=off")
}

func TestUnknownCodesEvictNothing(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		l := s.SignUp("owner").Create(Vars{"url": pageURL})
		Concurrently(8, func(i int) bool {
			for j := range 200 {
				s.Visit(fmt.Sprint("/", strings.Repeat("x", 900), i, "-", j))
			}
			return true
		})
		before := s.Resolver.Queries()
		Equal(t, s.Visit(l.Path()).Status, 302)
		Equal(t, s.Resolver.Queries(), before)
	}, "--cache-mb=1", "--rate-limits=off")
}

func TestCleanStopKeepsClicksAndRestartWarmsTheCache(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		Equal(t, owner.Read(l, "lastClickedAt").Raw, `{"lastClickedAt":null}`)
		start := time.Now().Truncate(time.Millisecond)
		Concurrently(100, func(int) int { return s.Visit(l.Path()).Status })
		s.Stop()

		s = Start(t, storage)
		owner = s.As(owner.Token)
		owner.AwaitClicks(l, 100, 0)
		Equal(t, owner.Read(l, "lastClickedAt").Get("lastClickedAt").Time().Before(start), false)
		before := s.Resolver.Queries()
		Equal(t, s.Visit(l.Path()).Status, 302)
		Equal(t, s.Resolver.Queries(), before)
	})
}

func TestFailedLookupIsNeverA404(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		l := s.SignUp("owner").Create(Vars{"url": pageURL})
		s.Exec(`ALTER TABLE codes RENAME TO hidden`)
		Equal(t, s.Visit(l.Path()).Status, 302)
		answer := s.Visit("/unknown")
		Equal(t, []any{answer.Status, answer.Header.Get("Retry-After")}, []any{503, "5"})
		s.Exec(`ALTER TABLE hidden RENAME TO codes`)
		Equal(t, s.Visit("/unknown").Status, 404)
	})
}

func TestOwnRoutes(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		Equal(t, s.Visit("/").Location(), "/app/")
		Equal(t, s.Visit("/-/healthy").Status, 200)
		page := s.Visit("/app/any/route")
		Contains(t, page.Body, `<base href="/app/"`)
		Contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'self'")
		Equal(t, s.Visit("/app/assets/missing.js").Status, 404)

		_, script, _ := strings.Cut(page.Body, `src="./assets/`)
		script, _, _ = strings.Cut(script, `"`)
		asset := s.Visit("/app/assets/"+script, "Accept-Encoding", "gzip")
		Equal(t, asset.Header.Get("Content-Encoding"), "gzip")
		Contains(t, asset.Header.Get("Cache-Control"), "immutable")
		tooLarge := s.Send("POST", "/graphql", strings.Repeat(" ", 4<<20+1), "Content-Type", "application/json")
		Equal(t, tooLarge.Status, 413)
	})
}
