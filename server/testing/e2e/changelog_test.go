package e2e

import (
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// openAsCommand opens the database as a CLI command does while a server is running.
func openAsCommand(t *testing.T, storage config.Storage) *database.DB {
	db, err := database.Open(t.Context(), database.Location{URL: storage.DatabaseURL, Dir: storage.DataDir})
	Must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

// updateAndPublish changes the destination of the link with a lower-case alias, and adds that to the change log.
func updateAndPublish(t *testing.T, tx *database.Tx, alias, url string) error {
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

func TestServerSeesChangesMadeByACommand(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		p := Serve(t, storage)
		p.SignUp("owner").Create(Vars{"url": pageURL, "alias": "docs"})
		Equal(t, p.Visit("/docs").Location(), pageURL)
		Must(t, openAsCommand(t, storage).Write(t.Context(), func(tx *database.Tx) error {
			return updateAndPublish(t, tx, "docs", pageURL+"moved")
		}))
		awaitLocation(t, p.Site, "/docs", pageURL+"moved")
	})
}

func TestServerSeesTransactionsCommittedOutOfOrder(t *testing.T) {
	t.Parallel()
	s := Start(t, OnPostgres(t))
	owner := s.SignUp("owner")
	owner.Create(Vars{"url": pageURL, "alias": "early"})
	owner.Create(Vars{"url": pageURL, "alias": "late"})

	db := openAsCommand(t, s.Storage)
	Must(t, db.Write(t.Context(), func(early *database.Tx) error {
		Must(t, updateAndPublish(t, early, "early", pageURL+"1"))
		Must(t, db.Write(t.Context(), func(late *database.Tx) error {
			return updateAndPublish(t, late, "late", pageURL+"2")
		}))
		awaitLocation(t, s.Site, "/late", pageURL+"2")
		awaitCaughtUp(t, s)
		return nil
	}))
	awaitLocation(t, s.Site, "/early", pageURL+"1")
}

func TestNodeThatFellBehindKeepsItsCache(t *testing.T) {
	for name, pruned := range map[string]bool{"the log has it all": false, "the log was pruned": true} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, s *Server) {
				owner := s.SignUp("owner")
				owner.Create(Vars{"url": pageURL, "alias": "edited"})
				owner.Create(Vars{"url": pageURL, "alias": "kept"})
				awaitCaughtUp(t, s)

				s.Exec(`ALTER TABLE changes RENAME TO missed`)
				s.Exec(`UPDATE links SET url = $1 WHERE primary_code = 'edited'`, pageURL+"moved")
				s.Exec(`UPDATE instances SET last_change = last_change + 1`)
				s.Exec(`INSERT INTO missed SELECT position + 1, at, 0, $1 FROM missed ORDER BY position DESC LIMIT 1`,
					[]byte(`{"codes":["edited"]}`))
				if pruned {
					s.Exec(`DELETE FROM missed`)
				}
				s.Exec(`ALTER TABLE missed RENAME TO changes`)
				awaitLocation(t, s.Site, "/edited", pageURL+"moved")

				// Without the codes table, only the cache can answer.
				awaitCaughtUp(t, s)
				s.Exec(`ALTER TABLE codes RENAME TO hidden`)
				Equal(t, s.Visit("/kept").Location(), pageURL)
				s.Exec(`ALTER TABLE hidden RENAME TO codes`)
			})
		})
	}
}
