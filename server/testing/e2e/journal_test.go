package e2e

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/apptest/pgtest"
)

func awaitCounted(t *testing.T, c *Client, clicks int64) {
	t.Helper()
	Eventually(t, func() [2]int64 { return countedClicks(c) }, [2]int64{clicks, clicks})
}

// clickDirectly calls the visitors' handler n times, which is fast enough to make analytics wait even on a busy
// machine. It returns how many were redirected.
func clickDirectly(s *Server, l Link, n int) (redirected int64) {
	for range n {
		request := httptest.NewRequest(http.MethodGet, l.Path(), nil)
		request.Header.Set("User-Agent", Browser)
		response := httptest.NewRecorder()
		s.Visitors.ServeHTTP(response, request)
		if response.Code == http.StatusFound {
			redirected++
		}
	}
	return redirected
}

// blockJournal keeps journal files from being made, as a full disk does, until the function that it returns is called.
func blockJournal(t *testing.T, storage config.Storage) (free func()) {
	dir := filepath.Join(storage.DataDir, "journal")
	Must(t, os.MkdirAll(storage.DataDir, 0o700))
	// A link that leads nowhere reads as a missing folder, but no folder can be made in its place.
	Must(t, os.Symlink(filepath.Join(t.TempDir(), "missing", "journal"), dir))
	return func() { Must(t, os.Remove(dir)) }
}

func TestClicksOutlastAFullDiskAndAnOutage(t *testing.T) {
	t.Parallel()
	storage := OnPostgres(t) // Where PostgreSQL is missing, this ends the test as it does the others.
	postgres, err := pgtest.Start()
	Must(t, err)
	t.Cleanup(postgres.Stop)
	storage.DatabaseURL, err = postgres.NewDatabase()
	Must(t, err)

	free := blockJournal(t, storage)
	s := Start(t, storage, WithMetrics)
	owner := s.SignUp("owner")
	l := owner.Create(Vars{"url": pageURL})
	s.Visit(l.Path())
	Equal(t, s.Metric("linnet_journal_durable"), 0)
	free()
	Must(t, postgres.Halt())
	Equal(t, clickDirectly(s, l, 4999), 4999)
	Eventually(t, func() float64 { return s.Metric("linnet_journal_durable") }, 1)
	s.Stop()
	Contains(t, s.Log.String(), "clicks stay in the journal")

	Must(t, postgres.Resume())
	awaitCounted(t, Start(t, storage).As(owner.Token), 5000)
}

func TestLogSaysWhenClicksCouldNotBeKept(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	storage := config.Storage{DataDir: t.TempDir()}
	blockJournal(t, storage)
	var log Log
	c, err := counter.NewCounter(t.Context(), s.DB, counter.Options{
		Dir: filepath.Join(storage.DataDir, "journal"), Log: slog.New(slog.NewTextHandler(&log, nil)), Now: s.Now,
	})
	Must(t, err)
	c.Record(counter.Click{LinkID: 1, CodeID: 1, At: s.Now()})
	s.Exec(`ALTER TABLE journal_cursors RENAME TO held`)
	c.Close(t.Context())
	Contains(t, log.String(), "clicks are lost")
	NotContains(t, log.String(), "clicks stay")
}

func TestClicksAreCountedAfterTheJournalIsDeleted(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		clickDirectly(s, l, 10)
		Must(t, os.Rename(filepath.Join(s.Storage.DataDir, "journal"), filepath.Join(s.Storage.DataDir, "gone")))
		Must(t, os.RemoveAll(filepath.Join(s.Storage.DataDir, "gone")))
		clickDirectly(s, l, 10)
		Eventually(t, func() float64 { return s.Metric("linnet_journal_files_repaired_total") }, 1)
		clickDirectly(s, l, 10)
		awaitCounted(t, owner, 30)
		Equal(t, s.Metric("linnet_journal_skipped_bytes_total"), 0)
		Contains(t, s.Log.String(), "deleted while in use")
	}, WithMetrics)
}

func TestCursorsGoWithTheirJournals(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		killed := Serve(t, storage)
		owner := killed.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		killed.Visit(l.Path())
		_ = killed.Stop(os.Kill) // Its exit status is the signal.

		for run := range int64(2) {
			s := Start(t, storage)
			s.Visit(l.Path())
			awaitCounted(t, s.As(owner.Token), 2+run)
			Eventually(t, func() int { return s.Rows("journal_cursors") }, 2)
			s.Stop()
			NotContains(t, s.Log.String(), "skipped")
		}
	})
}

func TestAnotherNodeKeepsTheCursorsOfOneThatIsDown(t *testing.T) {
	t.Parallel()
	storage := OnPostgres(t)
	down := Serve(t, storage)
	owner := down.SignUp("owner")
	l := owner.Create(Vars{"url": pageURL})
	down.Visit(l.Path())
	awaitCounted(t, owner, 1)
	down.Visit(l.Path())
	_ = down.Stop(os.Kill) // Its exit status is the signal.

	Start(t, AnotherNode(t, storage)).Stop()
	s := Start(t, storage)
	Eventually(t, func() int { return journalCount(t, storage) }, 1)
	Equal(t, countedClicks(s.As(owner.Token)), [2]int64{2, 2})
}

func TestAClockThatWasAheadDoesNoLastingHarm(t *testing.T) {
	const ahead = 20 * 24 * time.Hour // Within the life of a session.
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		reset := owner.Create(Vars{"url": pageURL + "1"})
		stored := owner.Create(Vars{"url": pageURL + "2"})
		waiting := owner.Create(Vars{"url": pageURL + "3"})

		s.Advance(ahead)
		owner.Change(reset, "linkStatsReset", "")
		s.Visit(stored.Path())
		Eventually(t, func() float64 { return s.Metric("linnet_journal_backlog_bytes") }, 0)
		s.Exec(`ALTER TABLE journal_cursors RENAME TO held`)
		s.Visit(waiting.Path())
		s.Advance(-ahead)
		s.Visit(reset.Path())
		s.Visit(stored.Path())
		s.Exec(`ALTER TABLE held RENAME TO journal_cursors`)

		// The click that was stored by the wrong clock stays on its day.
		Eventually(t, func() [2]int64 { return countedClicks(owner) }, [2]int64{4, 3})
		for _, l := range []Link{reset, stored, waiting} {
			times := owner.Read(l, "lastClickedAt codes { lastClickedAt }")
			for _, path := range []string{"lastClickedAt", "codes.0.lastClickedAt"} {
				Equal(t, time.Since(times.Get(path).Time()).Abs() < time.Hour, true)
			}
		}
		Equal(t, s.Rows("links WHERE reset_at IS NOT NULL"), 0)
		Equal(t, s.Metric("linnet_click_times_corrected_total") > 0, true)
		Contains(t, s.Log.String(), "dated in the future")
	}, WithMetrics)
}
