package database_test

import (
	"slices"
	"strings"
	"testing"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/check"
)

func TestPredicatesTakeTextLiterally(t *testing.T) {
	onEachEngine(t, func(t *testing.T, db *database.DB) {
		createThings(t, db)
		Must(t, insert(t, db, "things", rowsOf(newThings(len(awkwardTexts), 0))))
		notesWhere := func(predicate func(*entsql.Selector)) []string {
			// The first condition takes parameter 1, so the predicate must number its own correctly.
			selector := db.Builder().Select("note").From(entsql.Table("things")).Where(entsql.GT("id", 0))
			predicate(selector)
			query, args := selector.OrderBy("id").Query()
			return column[string](t, db, query, args...)
		}

		for _, word := range awkwardTexts {
			Equal(t, notesWhere(database.In("note", []string{word})), []string{word})
			Equal(t, notesWhere(database.In("note", []string{word, "absent"})), []string{word})

			condition, argument := database.OneOf(db.Postgres(), "note", "$1", []string{"absent", word})
			Equal(t, column[string](t, db, `SELECT note FROM things WHERE `+condition, argument), []string{word})

			lacksWord := func(note string) bool { return !strings.Contains(note, word) }
			want := slices.DeleteFunc(slices.Clone(awkwardTexts), lacksWord)
			Equal(t, notesWhere(database.Contains("note", word)), want)
		}
		Equal(t, notesWhere(database.Contains("note", "%")), []string{"100%"})
		Equal(t, notesWhere(database.In[string]("note", nil)), nil)
		Equal(t, notesWhere(database.In("id", []int64{})), nil)

		// More values than either engine allows parameters.
		ids := make([]int64, 70_000)
		for i := range ids {
			ids[i] = int64(i + 3)
		}
		Equal(t, notesWhere(database.In("id", ids)), awkwardTexts[2:])
	})
}

func TestAnUnindexedColumnFiltersRowsButIsNotLookedUp(t *testing.T) {
	onEachEngine(t, func(t *testing.T, db *database.DB) {
		Must(t, db.Write(t.Context(), func(tx *database.Tx) error {
			_, err := tx.SQL.ExecContext(t.Context(), `CREATE TABLE pairs (a bigint, b bigint, PRIMARY KEY (a, b));
				INSERT INTO pairs VALUES (1, 10), (1, 20), (2, 30), (3, 10)`)
			return err
		}))
		pairs := db.Builder().Select("b").From(entsql.Table("pairs"))
		database.In("a", []int64{1, 2})(pairs)
		database.In(database.Unindexed(pairs, "b"), []int64{10, 30})(pairs)
		query, args := pairs.OrderBy("a").Query()
		Equal(t, column[int64](t, db, query, args...), []int64{10, 30})
		if db.Postgres() {
			return
		}
		plan, err := db.Read.QueryContext(t.Context(), "EXPLAIN QUERY PLAN "+query, args...)
		Must(t, err)
		defer plan.Close()
		var firstStep string
		plan.Next()
		Must(t, plan.Scan(new(int), new(int), new(int), &firstStep))
		Must(t, plan.Err())
		Equal(t, firstStep, "SEARCH pairs USING COVERING INDEX sqlite_autoindex_pairs_1 (a=?)")
	})
}
