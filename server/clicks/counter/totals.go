package counter

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/lib/pq"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// totals is the stage that keeps the counts of links and codes.
var totals = Stage{Name: "totals", BusyRate: 1000, MaxPause: 3 * time.Second, LinksPerCommit: 2500, Store: storeTotals}

// tally is what a batch adds to one link or code.
type tally struct {
	clicks, bots int64
	last         int64 // Unix microseconds of the latest of clicks; 0, which is database.Never, without any.
}

func (t *tally) add(click *Click) {
	if click.Bot != "" {
		t.bots++
	} else {
		t.clicks++
		t.last = max(t.last, click.At.UnixMicro())
	}
}

type tallies map[int64]*tally

func (t tallies) of(id int64) *tally {
	if t[id] == nil {
		t[id] = &tally{}
	}
	return t[id]
}

func storeTotals(ctx context.Context, tx *database.Tx, groups []*LinkClicks) error {
	links, codes := tallies{}, tallies{}
	for _, g := range groups {
		tx.Yield()
		link := links.of(g.LinkID)
		for click := range g.Clicks() {
			link.add(&click)
			if click.Bot == "" {
				codes.of(click.CodeID).add(&click)
			}
		}
		tx.Publish(database.Totals, strconv.FormatInt(g.LinkID, 10))
	}
	if tx.Postgres() {
		const from = ` FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::timestamptz[]) AS b (id, n, bots, at) WHERE t.id = b.id`
		err := links.storeAtOnce(ctx, tx, `UPDATE links t SET clicks = clicks + n, bot_clicks = bot_clicks + bots,
			last_clicked_at = greatest(last_clicked_at, at)`+from)
		if err != nil {
			return err
		}
		return codes.storeAtOnce(ctx, tx, `UPDATE codes t SET clicks = clicks + n, last_clicked_at = greatest(last_clicked_at, at)`+from)
	}
	err := links.storeEach(ctx, tx, `UPDATE links SET clicks = clicks + ?2, bot_clicks = bot_clicks + ?3,
		last_clicked_at = max(last_clicked_at, ?4) WHERE id = ?1`)
	if err != nil {
		return err
	}
	return codes.storeEach(ctx, tx, `UPDATE codes SET clicks = clicks + ?2,
		last_clicked_at = max(coalesce(last_clicked_at, 0), ?4) WHERE id = ?1`)
}

// storeEach runs the statement for each tally, which is fastest in SQLite.
func (t tallies) storeEach(ctx context.Context, tx *database.Tx, statement string) error {
	prepared, err := tx.SQL.PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer prepared.Close()
	for _, id := range slices.Sorted(maps.Keys(t)) {
		tx.Yield()
		if _, err := prepared.ExecContext(ctx, id, t[id].clicks, t[id].bots, t[id].last); err != nil {
			return err
		}
	}
	return nil
}

// storeAtOnce sends all the tallies as arrays, which saves PostgreSQL the round trips.
func (t tallies) storeAtOnce(ctx context.Context, tx *database.Tx, statement string) error {
	var (
		ids, clicks, bots []int64
		last              []string
	)
	for id, tally := range t {
		ids, clicks, bots = append(ids, id), append(clicks, tally.clicks), append(bots, tally.bots)
		last = append(last, time.UnixMicro(tally.last).UTC().Format(time.RFC3339Nano))
	}
	_, err := tx.SQL.ExecContext(ctx, statement, pq.Array(ids), pq.Array(clicks), pq.Array(bots), pq.Array(last))
	return err
}
