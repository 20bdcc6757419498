package database_test

import (
	"fmt"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/check"
)

func TestASQLiteStatementCanHaveTwoSetsOfOpenRows(t *testing.T) {
	db := open(t, config.Storage{DataDir: t.TempDir()})
	Must(t, db.Write(t.Context(), func(tx *database.Tx) error {
		const query = `SELECT value FROM json_each($1)`
		outer, err := tx.SQL.QueryContext(t.Context(), query, "[1, 2, 3]")
		Must(t, err)
		defer outer.Close()
		var all []int64
		for outer.Next() {
			var n int64
			Must(t, outer.Scan(&n))
			inner, err := database.ScanColumn[int64](tx.SQL.QueryContext(t.Context(), query, fmt.Sprintf("[%d0]", n)))
			Must(t, err)
			all = append(append(all, n), inner...)
		}
		Equal(t, all, []int64{1, 10, 2, 20, 3, 30})
		return outer.Err()
	}))
}

func TestStatementsWorkAgainAfterAFailureAndAfterManyOthers(t *testing.T) {
	onEachEngine(t, func(t *testing.T, db *database.DB) {
		try := func(statement string, args ...any) error {
			return db.Write(t.Context(), func(tx *database.Tx) error {
				_, err := tx.SQL.ExecContext(t.Context(), statement, args...)
				return err
			})
		}
		const insert = `INSERT INTO numbers (n) VALUES ($1)`
		Must(t, try(`CREATE TABLE numbers (n bigint PRIMARY KEY)`))
		Must(t, try(insert, 1))
		Equal(t, try(insert, 1) != nil, true)
		Must(t, try(insert, 2))
		for round := range 2 {
			for i := range 100 {
				Must(t, try(fmt.Sprintf(`INSERT INTO numbers (n) VALUES ($1 + %d)`, i), 1000*(round+1)))
			}
			Must(t, try(fmt.Sprintf(`ALTER TABLE numbers ADD COLUMN added%d text`, round)))
			Must(t, try(insert, 3+round))
		}
		Equal(t, column[int64](t, db, `SELECT n FROM numbers WHERE n < $1 ORDER BY n`, 1000), []int64{1, 2, 3, 4})
		Equal(t, column[int64](t, db, `SELECT count(*) FROM numbers`), []int64{204})
	})
}
