package counter

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// openWithLinks returns a database with links whose ids start at 1. Those after the short ones have 32 KiB each.
func openWithLinks(t *testing.T, links, short int) *database.DB {
	ctx := t.Context()
	db, err := database.Open(ctx, database.Location{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	err = db.Write(ctx, func(tx *database.Tx) error {
		_, err := tx.SQL.ExecContext(ctx, fmt.Sprintf(`
			INSERT INTO users (username, username_key, password_hash, created_at) VALUES ('a', 'a', '', 0);
			WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
			INSERT INTO links (owner_id, primary_code, last_clicked_at, created_at, updated_at, url_hash, url)
			SELECT 1, n, 0, 0, 0, n, hex(zeroblob(iif(n > %d, 16384, 20))) FROM numbers`, links, short))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func TestACommitTakesFewerLinksWhenTheyAreLong(t *testing.T) {
	ctx := t.Context()
	db := openWithLinks(t, 600, 300)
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

func TestABatchTooLargeForMemoryIsStoredOnceDespiteFailures(t *testing.T) {
	const links = maxLinks + 1000
	db := openWithLinks(t, links, links)
	counts, commits := map[int64]int{}, 0
	failing := Stage{Name: "failing", LinksPerCommit: maxLinks / 4}
	failing.Store = func(_ context.Context, _ *database.Tx, groups []*LinkClicks) error {
		commits++
		if commits%3 == 0 {
			return errors.New("a failure")
		}
		for _, g := range groups {
			counts[g.LinkID] += len(slices.Collect(g.Clicks()))
		}
		return nil
	}
	log := slog.New(slog.DiscardHandler)
	options := Options{Dir: t.TempDir(), MaxBytes: 1 << 30, Stages: []Stage{failing}, Log: log, Now: time.Now}
	c, err := NewCounter(t.Context(), db, options)
	if err != nil {
		t.Fatal(err)
	}
	defer c.writer.Close()
	want := map[int64]int{}
	for i := range int64(2 * links) {
		c.Record(Click{LinkID: 1 + i%links, CodeID: 1, At: time.Now()})
		want[1+i%links]++
	}
	for attempt := 0; c.current[1].catchUp(t.Context(), c.writer.End()) != nil; attempt++ {
		if attempt == 20 {
			t.Fatal("it makes no progress")
		}
	}
	if !maps.Equal(counts, want) {
		t.Errorf("%d of %d links have clicks, or some have the wrong number", len(counts), links)
	}
}

func TestAStageRestsOnlyAfterABatchOfManyLinks(t *testing.T) {
	for _, c := range []struct {
		links      int
		took, want time.Duration
	}{
		{manyLinks, 10 * time.Second, totals.MaxPause},
		{manyLinks + 1, time.Second, totals.MaxPause},
		{manyLinks + 1, 10 * time.Second, 20 * time.Second},
		{manyLinks + 1, time.Hour, time.Hour + maxRest},
	} {
		if got := totals.busyInterval(c.links, c.took); got != c.want {
			t.Errorf("%d links in %v: got %v, want %v", c.links, c.took, got, c.want)
		}
	}
}

func TestABatchEndsIfItsFilesGoBetweenTwoReadings(t *testing.T) {
	const links = 4 * maxLinks
	dir := t.TempDir()
	deleting := Stage{Name: "deleting", LinksPerCommit: maxLinks}
	deleting.Store = func(context.Context, *database.Tx, []*LinkClicks) error { return os.RemoveAll(dir) }
	log := slog.New(slog.DiscardHandler)
	options := Options{Dir: dir, MaxBytes: 1 << 30, Stages: []Stage{deleting}, Log: log, Now: time.Now}
	c, err := NewCounter(t.Context(), openWithLinks(t, 1, 1), options)
	if err != nil {
		t.Fatal(err)
	}
	for i := range int64(links) {
		c.Record(Click{LinkID: 1 + i, CodeID: 1, At: time.Now()})
	}
	c.writer.Close()
	stage := c.current[1]
	if err := stage.catchUp(t.Context(), c.writer.End()); err != nil || stage.linksStored > maxLinks {
		t.Errorf("it stored %d links, with the error %v", stage.linksStored, err)
	}
}
