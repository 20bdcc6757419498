package e2e

import (
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// pastDays is how many days addPastDays fills. Their 16,490 rows take four transactions to delete.
const pastDays = 170

// clickOnce visits a link, and waits until that is in the analytics.
func clickOnce(t *testing.T, s *Server, l Link) {
	t.Helper()
	Equal(t, s.Visit(l.Path()).Status, 302)
	Eventually(t, s.Visitors.Counter.Backlog, 0)
}

// addPastDays copies the only day of a link's analytics to the days before it, with a row for every quarter hour.
func addPastDays(s *Server, l Link) {
	s.Exec(`WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < $1)
		INSERT INTO click_sums (link_id, slot, owner_id, data)
		SELECT link_id, slot - n, owner_id, CASE WHEN n % 97 = 0 THEN data ELSE '' END
		FROM numbers, click_sums WHERE slot % 97 = 0 AND link_id = `+l.ID, 97*pastDays)
}

// reportedClicks returns the clicks in the past year's analytics, of one link and of all links.
func reportedClicks(s *Server, owner *Client, l Link) [2]int64 {
	const day = 24 * time.Hour
	year := `from: "` + s.In(-360*day) + `", to: "` + s.In(2*day) + `"`
	data := s.As(owner.Token).Try(`{
		one: analytics(input: {` + year + `, linkId: "` + l.ID + `"}) { clicks }
		all: analytics(input: {` + year + `}) { clicks } }`).Get("data")
	return [2]int64{data.Get("one.clicks").Int(), data.Get("all.clicks").Int()}
}

func TestInterruptedResetShowsNoOldClicksAndKeepsNewOnes(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		owner := s.SignUp("owner")
		l, kept := owner.Create(Vars{"url": pageURL}), owner.Create(Vars{"url": pageURL + "/kept"})
		for _, each := range []Link{l, kept} {
			clickOnce(t, s, each)
			addPastDays(s, each)
		}
		const each = pastDays + 1
		Equal(t, reportedClicks(s, owner, l), [2]int64{each, 2 * each})

		holdJobs(s, 0)
		for range 2 { // The second reset finds the first one's job unfinished.
			Equal(t, UserError(owner.Change(l, "linkStatsReset", "")), "")
			Equal(t, reportedClicks(s, owner, l), [2]int64{0, each})
			clickOnce(t, s, l)
			Equal(t, reportedClicks(s, owner, l), [2]int64{1, each + 1})
		}
		if left := s.Rows("click_sums WHERE link_id = " + l.ID); left < 6000 {
			t.Fatalf("two transactions left only %d rows", left)
		}

		s.Stop()
		releaseJobs(t, storage)
		s = Start(t, storage)
		awaitJobs(t, s)
		Equal(t, reportedClicks(s, owner, l), [2]int64{1, each + 1})
		Equal(t, s.Rows("click_sums WHERE link_id = "+l.ID), 2)

		Equal(t, UserError(s.As(owner.Token).Change(kept, "linkStatsReset", "")), "")
		Equal(t, [2]int{s.Rows("click_sums"), s.Rows("jobs WHERE step >= 0")}, [2]int{2, 0})
	})
}

func TestLargeRowsOfAnalyticsAreDeletedInSteps(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		reset, purged := owner.Create(Vars{"url": pageURL}), owner.Create(Vars{"url": pageURL + "/purged"})
		s.Exec(`WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 34)
			INSERT INTO click_sums (link_id, slot, owner_id, data) SELECT id, n, owner_id, $1 FROM numbers, links`,
			make([]byte, 1<<20))

		holdJobs(s, 0)
		Equal(t, UserError(owner.Change(reset, "linkStatsReset", "")), "")
		Equal(t, s.Rows("click_sums WHERE link_id = "+reset.ID), 18)
		owner.Change(purged, "linkTrash", "")
		Equal(t, owner.Try(`mutation { linkPurge(id: "`+purged.ID+`") { purgedId } }`).Code(), "UNAVAILABLE")
		Equal(t, s.Rows("click_sums WHERE link_id = "+purged.ID), 18)
		releaseJobs(t, s.Storage)
		awaitJobs(t, s)
		Equal(t, [2]int{s.Rows("links"), s.Rows("click_sums")}, [2]int{1, 0})
	})
}
