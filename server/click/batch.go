package click

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/lib/pq"

	"github.com/linnetlinks/linnet/server/database"
)

// tally is what a batch adds to one link or code.
type tally struct {
	clicks, bots int64
	last         int64 // Unix microseconds of the latest of clicks; 0, which is database.Never, without any.
}

type tallies map[int64]tally

func (t tallies) add(id int64, more tally) {
	sum := t[id]
	t[id] = tally{sum.clicks + more.clicks, sum.bots + more.bots, max(sum.last, more.last)}
}

func (t tallies) ids() []int64 { return slices.Sorted(maps.Keys(t)) }

// batch is clicks summed by link and by code.
type batch struct{ links, codes tallies }

func newBatch() batch { return batch{tallies{}, tallies{}} }

func (b batch) add(click Click) {
	if click.Bot {
		b.links.add(click.LinkID, tally{bots: 1})
		return
	}
	one := tally{clicks: 1, last: click.At.UnixMicro()}
	b.links.add(click.LinkID, one)
	b.codes.add(click.CodeID, one)
}

func (b batch) merge(other batch) {
	for id, t := range other.links {
		b.links.add(id, t)
	}
	for id, t := range other.codes {
		b.codes.add(id, t)
	}
}

func (b batch) store(ctx context.Context, tx *database.Tx) error {
	if tx.Postgres() {
		const from = ` FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::timestamptz[]) AS b (id, n, bots, at) WHERE t.id = b.id`
		err := b.links.storeAtOnce(ctx, tx, `UPDATE links t SET clicks = clicks + n, bot_clicks = bot_clicks + bots,
			last_clicked_at = greatest(last_clicked_at, at)`+from)
		if err != nil {
			return err
		}
		return b.codes.storeAtOnce(ctx, tx, `UPDATE codes t SET clicks = clicks + n, last_clicked_at = greatest(last_clicked_at, at)`+from)
	}
	err := b.links.storeEach(ctx, tx, `UPDATE links SET clicks = clicks + ?2, bot_clicks = bot_clicks + ?3,
		last_clicked_at = max(last_clicked_at, ?4) WHERE id = ?1`)
	if err != nil {
		return err
	}
	return b.codes.storeEach(ctx, tx, `UPDATE codes SET clicks = clicks + ?2,
		last_clicked_at = max(coalesce(last_clicked_at, 0), ?4) WHERE id = ?1`)
}

// storeEach runs the statement for each tally, which is fastest in SQLite.
func (t tallies) storeEach(ctx context.Context, tx *database.Tx, statement string) error {
	prepared, err := tx.SQL.PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer prepared.Close()
	for _, id := range t.ids() {
		if _, err := prepared.ExecContext(ctx, id, t[id].clicks, t[id].bots, t[id].last); err != nil {
			return err
		}
	}
	return nil
}

// storeAtOnce sends all the tallies as arrays, which saves PostgreSQL the round trips.
func (t tallies) storeAtOnce(ctx context.Context, tx *database.Tx, statement string) error {
	ids := t.ids()
	clicks, bots, last := make([]int64, len(ids)), make([]int64, len(ids)), make([]string, len(ids))
	for i, id := range ids {
		clicks[i], bots[i], last[i] = t[id].clicks, t[id].bots, time.UnixMicro(t[id].last).UTC().Format(time.RFC3339Nano)
	}
	_, err := tx.SQL.ExecContext(ctx, statement, pq.Array(ids), pq.Array(clicks), pq.Array(bots), pq.Array(last))
	return err
}
