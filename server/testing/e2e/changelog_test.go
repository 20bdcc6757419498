package e2e

import (
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// openAsCommand opens the database as a command beside a server does.
func openAsCommand(t *testing.T, storage config.Storage) *database.DB {
	db, err := database.Open(t.Context(), database.Location{URL: storage.DatabaseURL, Dir: storage.DataDir})
	Must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

// repoint changes the destination of the link with a lower-case alias, and announces that.
func repoint(t *testing.T, tx *database.Tx, alias, url string) error {
	tx.Publish(database.Codes, alias)
	_, err := tx.SQL.ExecContext(t.Context(), `UPDATE links SET url = $1 WHERE primary_code = $2`, url, alias)
	return err
}

func awaitCaughtUp(t *testing.T, s *Server) {
	t.Helper()
	last, err := database.ScanColumn[int64](s.DB.Read.QueryContext(t.Context(), `SELECT last_change FROM instances`))
	Must(t, err)
	Eventually(t, func() bool { return s.DB.Position() >= last[0] }, true)
}

func TestServerFollowsACommandBesideIt(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		p := Serve(t, storage)
		p.SignUp("owner").Create(Vars{"url": somewhere, "alias": "docs"})
		Equal(t, p.Visit("/docs").Location(), somewhere)
		Must(t, openAsCommand(t, storage).Write(t.Context(), func(tx *database.Tx) error { return repoint(t, tx, "docs", somewhere+"moved") }))
		awaitLocation(t, p.Site, "/docs", somewhere+"moved")
	})
}

func TestEarlierTransactionThatCommitsLastIsFollowed(t *testing.T) {
	t.Parallel()
	s := Start(t, OnPostgres(t))
	owner := s.SignUp("owner")
	owner.Create(Vars{"url": somewhere, "alias": "early"})
	owner.Create(Vars{"url": somewhere, "alias": "late"})

	db := openAsCommand(t, s.Storage)
	Must(t, db.Write(t.Context(), func(early *database.Tx) error {
		Must(t, repoint(t, early, "early", somewhere+"1"))
		Must(t, db.Write(t.Context(), func(late *database.Tx) error { return repoint(t, late, "late", somewhere+"2") }))
		awaitLocation(t, s.Site, "/late", somewhere+"2")
		awaitCaughtUp(t, s)
		return nil
	}))
	awaitLocation(t, s.Site, "/early", somewhere+"1")
}

func TestNodeThatFellBehindKeepsItsCache(t *testing.T) {
	for name, pruned := range map[string]bool{"the log has it all": false, "the log was pruned": true} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, s *Server) {
				owner := s.SignUp("owner")
				owner.Create(Vars{"url": somewhere, "alias": "edited"})
				owner.Create(Vars{"url": somewhere, "alias": "kept"})
				awaitCaughtUp(t, s)

				s.Exec(`ALTER TABLE changes RENAME TO missed`)
				s.Exec(`UPDATE links SET url = $1 WHERE primary_code = 'edited'`, somewhere+"moved")
				s.Exec(`UPDATE instances SET last_change = last_change + 1`)
				s.Exec(`INSERT INTO missed SELECT position + 1, at, 0, $1 FROM missed ORDER BY position DESC LIMIT 1`, []byte(`{"codes":["edited"]}`))
				if pruned {
					s.Exec(`DELETE FROM missed`)
				}
				s.Exec(`ALTER TABLE missed RENAME TO changes`)
				awaitLocation(t, s.Site, "/edited", somewhere+"moved")

				// With the table gone, only the cache can know.
				awaitCaughtUp(t, s)
				s.Exec(`ALTER TABLE codes RENAME TO hidden`)
				Equal(t, s.Visit("/kept").Location(), somewhere)
				s.Exec(`ALTER TABLE hidden RENAME TO codes`)
			})
		})
	}
}
