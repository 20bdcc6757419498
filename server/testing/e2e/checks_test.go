package e2e

import (
	"fmt"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/dbtest"
)

func TestALinkBreaksOverTimeAndReturns(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		site, owner := startCheckedSite(t, 2), s.SignUp("ada")
		l := site.link(owner, "/no-head")
		awaitVerdict(t, owner, l, "OK 200")
		advanceChecks(t, s, 25*time.Hour)
		Equal(t, verdictOf(owner, l), "OK 200")
		Equal(t, site.seen(), []string{"GET /no-head", "HEAD /no-head", "GET /no-head"})

		site.status.Store(404)
		advanceChecks(t, s, 25*time.Hour)
		for _, want := range []string{"OK 404", "OK 404", "BROKEN 404"} {
			Equal(t, verdictOf(owner, l), want)
			advanceChecks(t, s, 16*time.Minute)
		}
		Equal(t, owner.Read(l, "revision health { reason }").Raw,
			`{"revision":1,"health":{"reason":"It answered 404 Not Found."}}`)
		site.status.Store(0)
		advanceChecks(t, s, 16*time.Minute)
		Equal(t, verdictOf(owner, l), "OK 200")
		Equal(t, verdictEvents(owner), "link.broken link.recovered")

		// A node of an earlier release changes the destination and nothing else.
		s.Exec(`UPDATE links SET url = $1, url_hash = 1`, site.URL+"/other")
		Equal(t, verdictOf(owner, l), "UNCHECKED")
	}, withChecks...)
}

func TestLinkCheck(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("ada")
		site, closed := startCheckedSite(t, 2), startCheckedSite(t, 3)
		closed.status.Store(-1)
		untrusted := httptest.NewTLSServer(site)
		defer untrusted.Close()
		capped := owner.Create(Vars{"url": site.URL + "/once", "maxClicks": 1})
		moved := startCheckedSite(t, 4)
		for url, want := range map[string]string{
			site.URL + "/404":                             `"BROKEN",404,null`,
			site.URL + "/502":                             `"BROKEN",502,null`,
			site.URL + "/999":                             `"UNKNOWN",999,null`,
			closed.URL + "/":                              `"BROKEN",null,null`,
			untrusted.URL + "/":                           `"BROKEN",null,null`,
			moved.URL + "/302?to=%23":                     `"BROKEN",null,null`,
			moved.URL + "/302?to=/login":                  `"UNKNOWN",200,null`,
			moved.URL + "/301?to=/new#part":               `"OK",200,"` + moved.URL + `/new#part"`,
			site.URL + "/301?to=" + s.URL + capped.Path(): `"UNKNOWN",null,null`,
		} {
			const check = `mutation($id: ID!) { linkCheck(id: $id) { link { health { state httpStatus movedTo } } } }`
			got := owner.Do(check, Vars{"id": owner.Create(Vars{"url": url}).ID})
			Equal(t, url+got.Get("link.health.@values").Raw, url+"["+want+"]")
			s.Advance(time.Minute)
		}
		Contains(t, owner.Change(capped, "linkCheck", "").Raw, "A link with a cap is never fetched")
		Equal(t, owner.Read(capped, "usedClicks botClicks").Raw, `{"usedClicks":0,"botClicks":0}`)
		NotContains(t, fmt.Sprint(site.seen()), "/once")
	}, withChecks...)
}

func TestChangesWithdrawAVerdict(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		site, owner := startCheckedSite(t, 2), s.SignUp("ada")
		l := site.link(owner, "/404")
		isBroken := func() bool { return s.DB.Read.Link.Query().OnlyX(t.Context()).Broken }
		for _, change := range [][2]string{
			{`maxClicks: 5`, `maxClicks: null`},
			{`password: "open sesame"`, `password: null`},
			{`url: "mailto:ada@example.com"`, `url: "` + site.URL + `/404"`},
		} {
			awaitVerdict(t, owner, l, "UNKNOWN 404")
			Equal(t, UserError(owner.Change(l, "linkCheck", "")), "")
			Equal(t, isBroken(), true)
			Equal(t, UserError(owner.Change(l, "linkUpdate", `input: {`+change[0]+`}`)), "")
			Equal(t, []any{isBroken(), verdictOf(owner, l)}, []any{false, "UNCHECKED"})
			Equal(t, UserError(owner.Change(l, "linkCheck", "")), "INVALID id")
			Equal(t, UserError(owner.Change(l, "linkUpdate", `input: {`+change[1]+`}`)), "")
		}
		awaitVerdict(t, owner, l, "UNKNOWN 404")
		for _, change := range [][4]string{
			{"linkTrash", "", "linkRestore", ""},
			{"linkSetEnabled", "enabled: false", "linkSetEnabled", "enabled: true"},
		} {
			before := site.count()
			owner.Change(l, change[0], change[1])
			advanceChecks(t, s, 48*time.Hour)
			Equal(t, site.count(), before)
			owner.Change(l, change[2], change[3])
			Eventually(t, site.count, before+1)
			advanceChecks(t, s, 0)
		}
		before := site.count()
		owner.Do(`mutation { hostBlock(host: "127.0.0.2") { userErrors { message } } }`)
		Equal(t, owner.Read(l, "status").Get("status").Str, "BLOCKED")
		advanceChecks(t, s, 48*time.Hour)
		Equal(t, site.count(), before)
	}, withChecks...)
}

func TestAnOutageOfOurNetworkMarksNothing(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("ada")
		var (
			sites []*checkedSite
			links []Link
		)
		for i := range 4 {
			sites = append(sites, startCheckedSite(t, 2+i))
			links = append(links, sites[i].link(owner, "/page"))
		}
		for i, site := range sites {
			awaitVerdict(t, owner, links[i], "OK 200")
			site.status.Store(-1)
		}
		for range 3 {
			advanceChecks(t, s, 25*time.Hour)
		}
		for _, l := range links {
			Equal(t, owner.Read(l, "health { state failingSince }").Get("health.@values").Raw, `["OK",null]`)
		}
		Contains(t, owner.Change(links[0], "linkCheck", "").Raw, "cannot reach other sites either")

		for _, site := range sites[1:] {
			site.status.Store(0)
		}
		for range 3 {
			advanceChecks(t, s, 2*time.Hour)
		}
		Equal(t, []string{verdictOf(owner, links[0]), verdictEvents(owner)}, []string{"BROKEN", "link.broken"})
	}, withChecks...)
}

func TestAnyAnswerShowsThatOurNetworkIsUp(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("ada")
		awaitVerdict(t, owner, startCheckedSite(t, 2).link(owner, "/403"), "UNKNOWN 403")
		var links []Link
		for i := range 3 {
			links = append(links, startCheckedSite(t, 3+i).link(owner, "/500"))
		}
		for _, l := range links {
			awaitVerdict(t, owner, l, "UNKNOWN 500")
		}
	}, withChecks...)
}

func TestTheSwitchAndTwoNodes(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage, withChecks[1])
		if storage.DatabaseURL != "" {
			Start(t, config.Storage{DataDir: t.TempDir(), DatabaseURL: storage.DatabaseURL}, withChecks[1])
		}
		site, limited, owner := startCheckedSite(t, 2), startCheckedSite(t, 3), s.SignUp("ada")
		ids := owner.CreateMany(20, func(i int) Vars {
			return Vars{"url": site.URL + "/404", "alias": fmt.Sprint("same", i)}
		})
		l, waiting := Link{ID: ids[0]}, limited.link(owner, "/429?wait=86400")
		Contains(t, owner.Change(l, "linkCheck", "").Raw, "does not fetch destinations")
		Equal(t, s.Rows("link_checks")+site.count(), 0)

		setFetching := func(on bool) {
			const set = `mutation($on: Boolean!) { fetchingSet(enabled: $on) { userErrors { code } } }`
			Equal(t, owner.Do(set, Vars{"on": on}).Raw, `{"userErrors":[]}`)
		}
		setFetching(true)
		awaitVerdict(t, owner, waiting, "UNKNOWN 429")
		awaitVerdict(t, owner, l, "UNKNOWN 404")
		advanceChecks(t, s, 0)
		Equal(t, []int{site.count(), limited.count()}, []int{1, 1})

		// A killed node leaves its links with the end of its lease as their due time.
		s.Exec(`UPDATE link_checks SET due_at = $1 WHERE http_status = 404`, s.Now().Add(3*time.Minute))
		advanceChecks(t, s, 3*time.Minute)
		Equal(t, []int{site.count(), limited.count()}, []int{2, 1})

		owner.Change(l, "linkUpdate", `input: {fallbackWhenBroken: true, fallbackUrl: "`+site.URL+`/spare"}`)
		owner.Change(l, "linkCheck", "")
		Equal(t, s.Visit("/same0").Location(), site.URL+"/spare")
		setFetching(false)
		awaitVerdict(t, owner, l, "UNCHECKED")
		Eventually(t, func() string { return s.Visit("/same0").Location() }, site.URL+"/404")
		Equal(t, verdictEvents(owner), "link.broken link.recovered")
	})
}

func TestSchedulingALinkKeepsAnotherNodesClaim(t *testing.T) {
	t.Parallel()
	storage := dbtest.OnPostgres(t)
	s := Start(t, storage, withChecks...)
	site, owner := startCheckedSite(t, 2), s.SignUp("ada")
	l := site.link(owner, "/page")
	awaitVerdict(t, owner, l, "OK 200")
	requests := site.count()
	s.Exec(`UPDATE link_checks SET due_at = NULL`) // The next change to the link schedules it again.

	otherNode, err := database.OpenRaw(database.Location{URL: storage.DatabaseURL})
	Must(t, err)
	defer otherNode.Close()
	claim, err := otherNode.BeginTx(t.Context(), nil)
	Must(t, err)
	defer claim.Rollback()
	var claimant int
	const take = `UPDATE link_checks SET due_at = $1 RETURNING pg_backend_pid()`
	Must(t, claim.QueryRowContext(t.Context(), take, s.Now().Add(time.Hour)).Scan(&claimant))

	owner.Change(l, "linkUpdate", `input: {title: "Sooner"}`)
	Eventually(t, func() bool {
		const query = `SELECT pid FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))`
		waiting, _ := database.QueryColumn[int64](t.Context(), s.DB, query, claimant)
		return len(waiting) > 0
	}, true)
	Must(t, claim.Commit())
	owner.Change(l, "linkUpdate", `input: {title: "Later"}`) // It waits for the owner's lock, which scheduling holds.
	advanceChecks(t, s, 0)
	Equal(t, site.count(), requests)
}

// This waits for real timeouts, so it runs on one engine, and its checks run at the same time.
func TestHostileDestinations(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()}, withChecks...)
	ada, bob := s.SignUp("ada"), s.SignUp("bob")
	var slow []*checkedSite
	for i := range 40 {
		slow = append(slow, startCheckedSite(t, 100+i))
	}
	bob.CreateMany(1000, func(i int) Vars { return Vars{"url": fmt.Sprint(slow[i%40].URL, "/hang/", i)} })
	open := func() (sum int) {
		for _, site := range slow {
			sum += site.count()
		}
		return sum
	}
	Eventually(t, open, 16)
	awaitVerdict(t, ada, startCheckedSite(t, 2).link(ada, "/page"), "OK 200")
	Equal(t, open(), 16) // None of them has ended, so the fresh link has waited for none.

	paths := []string{"/huge", "/hang", "/drip", "/endless/"}
	var sites []*checkedSite
	for i := range paths {
		sites = append(sites, startCheckedSite(t, 3+i))
	}
	Equal(t, Concurrently(len(paths), func(i int) string {
		l := sites[i].link(ada, paths[i])
		ada.Change(l, "linkCheck", "")
		return verdictOf(ada, l)
	}), []string{"OK 200", "UNKNOWN", "OK 200", "BROKEN"})
	if sent := sites[0].sent.Load(); sent > 32<<20 { // The sockets' buffers hold some megabytes.
		t.Errorf("%d bytes were taken", sent)
	}
	Equal(t, sites[3].count() <= 2*21, true)
}

func TestLinkCheckIsRateLimited(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()}, withChecks...)
	s.Freeze()
	owner := s.SignUp("ada")
	// Each check has a host of its own, so that none waits for its turn.
	var codes []string
	for i := range 101 {
		l := startCheckedSite(t, 2+i).link(owner, "/404")
		codes = append(codes, owner.Try(`mutation { linkCheck(id: "`+l.ID+`") { link { id } } }`).Code())
	}
	Equal(t, CountEach(codes), map[string]int{"": 100, "RATE_LIMITED": 1})
}
