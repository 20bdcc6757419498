package redirect_test

import (
	"fmt"
	"net"
	"net/netip"
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const crowded = "abcdefghijklm"

// variant spells crowded with the capitals that the bits of n give.
func variant(n int) string {
	letters := []rune(crowded)
	for i := range letters {
		if n>>i&1 == 1 {
			letters[i] = unicode.ToUpper(letters[i])
		}
	}
	return string(letters)
}

func longURL(i int) string { return fmt.Sprint(destination, i, "/", strings.Repeat("x", 32_000)) }

func longLink(i int) Vars { return Vars{"url": longURL(i), "alias": fmt.Sprint("long", i)} }

// importVariants imports the variants from first to last, and counts their outcomes.
func importVariants(c *Client, first, last int, query string) map[string]int {
	file := "code,url\n"
	for n := first; n <= last; n++ {
		file += variant(n) + "," + destination + "\n"
	}
	return CountEach(Strings(c.Import(file, query).Get(`#(type=="row")#.outcome`)))
}

// wasCached visits a path, and reports whether that needed no query.
func wasCached(t *testing.T, s *Server, path, want string) bool {
	t.Helper()
	before := s.Resolver.Queries()
	Equal(t, s.Visit(path).Location(), want)
	return s.Resolver.Queries() == before
}

func TestEachAccountGetsABoundedNumberOfVariants(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		first, second := s.SignUp("first"), s.SignUp("second")
		Equal(t, importVariants(first, 1, 40, ""), map[string]int{"new": 40})
		for _, query := range []string{"dryRun=true", ""} {
			Equal(t, importVariants(first, 1, 70, query), map[string]int{"existing": 40, "new": 24, "conflict": 6})
		}
		Equal(t, importVariants(second, 65, 70, ""), map[string]int{"new": 6})
		Equal(t, s.Visit("/"+variant(70)).Location(), destination)
	})
}

func TestOversizedFamilyOpens(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		const variants, victims = 5000, 8000
		s := Start(t, storage)
		hoarder, victim := s.SignUp("hoarder"), s.SignUp("victim")
		importVariants(victim, victims, victims, "")
		ids := hoarder.CreateMany(50, longLink)
		rows := make([]database.Row, variants)
		for n := range rows {
			rows[n] = database.Row{"text": variant(n), "family": crowded, "any_case": false, "link_id": ids[n/100]}
		}
		Must(t, s.DB.Write(t.Context(), func(tx *database.Tx) error { return tx.Insert(t.Context(), "codes", rows) }))
		s.Stop()

		s = Start(t, storage, "--cache-mb=4")
		hoarder, victim = s.As(hoarder.Token), s.As(victim.Token)
		busy := "/" + variant(victims)
		Equal(t, wasCached(t, s, busy, destination), true)
		for n := 0; n < variants; n += 33 { // More than the cache holds.
			Equal(t, s.Visit("/"+variant(n)+".").Location(), longURL(n/100))
		}
		Equal(t, UserError(hoarder.Change(Link{ID: ids[0]}, "linkUpdate", `input: {url: "`+fallback+`"}`)), "")
		Equal(t, s.Visit("/"+variant(33)+".").Location(), fallback)
		Equal(t, wasCached(t, s, busy, destination), true)
		Equal(t, s.Resolver.Bytes() <= 4<<20, true)

		free := variant(victims + 1)
		Equal(t, s.Visit("/"+free).Status, 404)
		Equal(t, UserError(victim.TryCreate(Vars{"url": fallback, "alias": variant(7)})), "TAKEN alias")
		Equal(t, importVariants(hoarder, victims+1, victims+1, ""), map[string]int{"conflict": 1})
		Equal(t, importVariants(victim, victims, victims+1, ""), map[string]int{"existing": 1, "new": 1})
		Equal(t, s.Visit("/"+free).Location(), destination)

		victim.Create(Vars{"url": fallback + "/any", "alias": variant(victims + 2)})
		Equal(t, s.Visit("/"+variant(victims+3)).Location(), fallback+"/any")
		Equal(t, s.Visit(busy).Location(), destination)
	})
}

func TestBusyLinkStaysCachedBesideLongOnes(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		busy := s.SignUp("quiet").Create(Vars{"url": destination})
		Equal(t, wasCached(t, s, busy.Path(), destination), true)
		s.SignUp("heavy").CreateMany(60, longLink)
		for i := range 120 {
			Equal(t, s.Visit(fmt.Sprint("/long", i/2)).Location(), longURL(i/2))
		}
		Equal(t, wasCached(t, s, busy.Path(), destination), true)
		Equal(t, s.Metric("linnet_cache_evictions_total") > 0, true)
	}, "--cache-mb=1", WithMetrics)
}

func TestMadeUpSpellingsDoNotEvictTheOwnersLinks(t *testing.T) {
	for name, cacheMB := range map[string]int64{"a full cache": 1, "a cache with room": 8} {
		t.Run(name, func(t *testing.T) {
			s := Start(t, config.Storage{DataDir: t.TempDir()}, fmt.Sprint("--cache-mb=", cacheMB))
			victim := s.SignUp("victim")
			busy := victim.Create(Vars{"url": destination})
			victim.Import("code,url\n"+variant(1)+","+longURL(0), "")
			importVariants(s.SignUp("stranger"), 2, 2, "")
			Equal(t, wasCached(t, s, busy.Path(), destination), true)
			for n := range 150 {
				Equal(t, s.Visit("/"+variant(1)+strings.Repeat("!", 1+n)).Location(), longURL(0))
			}
			Equal(t, wasCached(t, s, busy.Path(), destination), true)
			Equal(t, s.Resolver.Bytes() < 3<<20, true)
		})
	}
}

func TestLongLinksChannelAddsItsSource(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(longLink(0))
		Equal(t, UserError(owner.Change(l, "linkChannelsAdd", `channels: ["mail"], utmSource: true`)), "")
		codes, err := database.QueryColumn[string](t.Context(), s.DB, `SELECT text FROM codes ORDER BY id`)
		Must(t, err)
		Equal(t, wasCached(t, s, "/"+codes[0], longURL(0)), true)
		Equal(t, wasCached(t, s, "/"+codes[1], longURL(0)+"?utm_source=mail"), true)
	})
}

func TestLookupsHaveTurnsOfTheirOwnAndTheirFailuresAreCounted(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.SignUp("owner").Create(Vars{"url": destination, "maxClicks": 5})
		s.Exec(`INSERT INTO codes (text, family, any_case, link_id) SELECT 'cold', 'cold', true, link_id FROM codes`)
		holdConnections := func(caller fair.Caller) {
			for range 2 {
				rows, err := s.DB.Lookups.Query(fair.WithCaller(t.Context(), caller), `SELECT 1`)
				Must(t, err)
				t.Cleanup(func() { rows.Close() })
			}
		}
		holdConnections(fair.Address(ratelimit.SourceOf(netip.MustParseAddr("192.0.2.1"))))
		Equal(t, s.Visit("/cold", "X-Forwarded-For", "192.0.2.2").Location(), destination)
		holdConnections("somebody else")
		Equal(t, s.Visit("/other", "X-Forwarded-For", "192.0.2.1").Status, 503)
		Equal(t, s.Metric("linnet_lookup_failures_total"), 1)
	}, WithMetrics)
}

func TestCapIsExactWhenVisitsShareCommits(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := []*Server{Start(t, storage)}
		if storage.DatabaseURL != "" {
			nodes = append(nodes, Start(t, AnotherNode(t, storage)))
		}
		owner := nodes[0].SignUp("owner")
		links := []Link{
			owner.Create(Vars{"url": destination, "maxClicks": 17, "fallbackUrl": fallback}),
			owner.Create(Vars{"url": destination, "maxClicks": 1000}),
		}
		answers := Concurrently(120, func(i int) string {
			return nodes[i%len(nodes)].Visit(links[i/60].Path()).Location()
		})
		Equal(t, CountEach(answers[:60]), map[string]int{destination: 17, fallback: 43})
		Equal(t, CountEach(answers[60:]), map[string]int{destination: 60})
		for i, want := range []int64{17, 60} {
			Equal(t, owner.Read(links[i], "usedClicks").Get("usedClicks").Int(), want)
		}
	})
}

func TestLockedCappedLinkFailsAlone(t *testing.T) {
	s := Start(t, OnPostgres(t), WithMetrics)
	owner := s.SignUp("owner")
	locked := owner.Create(Vars{"url": destination, "maxClicks": 100})
	other := s.SignUp("other").Create(Vars{"url": destination, "maxClicks": 100})
	Must(t, s.DB.Write(t.Context(), func(tx *database.Tx) error {
		_, err := tx.SQL.ExecContext(t.Context(), `UPDATE links SET title = 'locked' WHERE id = $1`, locked.ID)
		statuses := Concurrently(50, func(int) int { return s.Visit(locked.Path()).Status })
		Equal(t, CountEach(statuses), map[int]int{503: 50})
		Equal(t, s.Visit(other.Path()).Location(), destination)
		return err
	}))
	Equal(t, s.Metric("linnet_cap_failures_total"), 50)
	Equal(t, strings.Count(s.Log.String(), "cannot be counted"), 1)
}

func TestStoredACMEChallengeIsNeverServed(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": destination})
		for code, want := range map[string]int{
			".well-known/acme-challenge/a":    404,
			".WELL-KNOWN/Acme-Challenge/B":    404,
			".well-\u212anown/acme-challenge": 404,
			".well-known/acme-challenges":     302,
			"a/.well-known/acme-challenge/c":  302,
		} {
			family := shortcode.Family("", code)
			s.Exec(`INSERT INTO codes (text, family, any_case, link_id) VALUES ($1, $2, true, $3)`, code, family, l.ID)
			Equal(t, UserError(owner.Change(l, "linkUpdate", fmt.Sprintf("input: {title: %q}", code))), "")
			for _, path := range []string{"/" + code, "/l/" + code, "/" + family + "."} {
				Equal(t, s.Visit(path).Status, want)
			}
		}
	})
}

func TestRedisRefusalsAreLoggedOnceAndCounted(t *testing.T) {
	for reason, command := range map[string][]string{
		"OOM":    {"CONFIG", "SET", "maxmemory", "1"},
		"NOPERM": {"ACL", "SETUSER", "default", "-get"},
	} {
		t.Run(reason, func(t *testing.T) {
			address := FreeAddress(t)
			host, port, _ := net.SplitHostPort(address)
			StartDaemon(t, address, "redis-server", "--bind", host, "--port", port, "--save", "")
			arguments := append([]string{"-h", host, "-p", port}, command...)
			Must(t, exec.Command(Program(t, "redis-cli"), arguments...).Run())

			s := Start(t, OnPostgres(t), "--redis-url=redis://"+address, WithMetrics)
			owner := s.SignUp("owner")
			Eventually(t, func() bool {
				Equal(t, s.Visit(owner.Create(Vars{"url": destination, "reuse": false}).Path()).Status, 302)
				return s.Metric("linnet_redis_errors_total") >= 5 && strings.Contains(s.Log.String(), reason)
			}, true)
			Equal(t, strings.Count(s.Log.String(), "Redis refuses commands"), 1)
		})
	}
}
