package counter

import (
	"testing"

	"github.com/linnetlinks/linnet/server/platform/database"
)

func TestACommitTakesFewerLinksWhenTheyAreLong(t *testing.T) {
	ctx := t.Context()
	db, err := database.Open(ctx, database.Location{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	// The links 1 to 300 are short, and the 300 after them have 32 KiB each.
	err = db.Write(ctx, func(tx *database.Tx) error {
		_, err := tx.SQL.ExecContext(ctx, `
			INSERT INTO users (username, username_key, password_hash, created_at) VALUES ('a', 'a', '', 0);
			WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 600)
			INSERT INTO links (owner_id, primary_code, last_clicked_at, created_at, updated_at, url_hash, url)
			SELECT 1, n, 0, 0, 0, n, hex(zeroblob(iif(n > 300, 16384, 20))) FROM numbers`)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var ids []int64
	for id := range int64(600) {
		ids = append(ids, id+1)
	}
	r := &reader{Stage: totals, db: db}
	for _, c := range []struct{ from, to, want int }{{0, 0, 0}, {0, 300, 300}, {0, 600, 428}, {300, 600, 128}} {
		if got, err := r.countForOneCommit(ctx, ids[c.from:c.to]); got != c.want || err != nil {
			t.Errorf("links %d to %d: got %d, %v; want %d", c.from+1, c.to, got, err, c.want)
		}
	}
}
