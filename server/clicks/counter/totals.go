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
var totals = Stage{
	Name:           "totals",
	BusyRate:       1000,
	MaxPause:       3 * time.Second,
	LinksPerCommit: 2500,
	Store:          storeTotals,
}

// increment is what a batch adds to one link or code.
type increment struct {
	clicks, bots int64
	// lastClick is the latest click by a person, in Unix microseconds. Without one it is 0, which is database.Never.
	lastClick int64
}

func (t *increment) add(click *Click) {
	if click.Bot != "" {
		t.bots++
	} else {
		t.clicks++
		t.lastClick = max(t.lastClick, click.At.UnixMicro())
	}
}

type increments map[int64]*increment

func (t increments) of(id int64) *increment {
	if t[id] == nil {
		t[id] = &increment{}
	}
	return t[id]
}

// roundLastClicks rounds each last click up to the second, but not past now. Links with the same time lie in the order
// of their age in the index by last click, so a commit changes a few of its pages for each second, and not one for each
// link.
func (t increments) roundLastClicks(now time.Time) {
	const second = int64(time.Second / time.Microsecond)
	for _, added := range t {
		rounded := (added.lastClick + second - 1) / second * second
		if rounded <= now.UnixMicro() {
			added.lastClick = rounded
		}
	}
}

func storeTotals(ctx context.Context, tx *database.Tx, groups []*LinkClicks) error {
	links, codes := increments{}, increments{}
	for _, g := range groups {
		link := links.of(g.LinkID)
		for click := range g.Clicks() {
			link.add(&click)
			if click.Bot == "" {
				codes.of(click.CodeID).add(&click)
			}
		}
		tx.Publish(database.Totals, strconv.FormatInt(g.LinkID, 10))
	}
	if groups[0].batch.hasManyLinks() {
		links.roundLastClicks(groups[0].now)
		codes.roundLastClicks(groups[0].now)
	}
	// A stored time after this one came from a wrong clock, and gives way to a person's click.
	future := groups[0].now.Add(maxClockSkew)
	if tx.Postgres() {
		const lastClick = `last_clicked_at = CASE WHEN n > 0 AND last_clicked_at > $5 THEN at
			ELSE greatest(last_clicked_at, at) END`
		const updateLinks = `UPDATE links t SET clicks = clicks + n, bot_clicks = bot_clicks + bots, ` + lastClick
		if err := links.storeAsArrays(ctx, tx, updateLinks, future); err != nil {
			return err
		}
		return codes.storeAsArrays(ctx, tx, `UPDATE codes t SET clicks = clicks + n, `+lastClick, future)
	}
	const lastClick = `last_clicked_at = CASE WHEN ?2 > 0 AND last_clicked_at > ?5 THEN ?4
		ELSE max(coalesce(last_clicked_at, 0), ?4) END WHERE id = ?1`
	const updateLinks = `UPDATE links SET clicks = clicks + ?2, bot_clicks = bot_clicks + ?3, ` + lastClick
	if err := links.storeEach(ctx, tx, updateLinks, future); err != nil {
		return err
	}
	return codes.storeEach(ctx, tx, `UPDATE codes SET clicks = clicks + ?2, `+lastClick, future)
}

// storeEach runs the statement for each increment, which is fastest in SQLite. Its parameters are the id (?1), the
// clicks (?2), the bots (?3), the last click (?4) and future (?5).
func (t increments) storeEach(ctx context.Context, tx *database.Tx, statement string, future time.Time) error {
	prepared, err := tx.SQL.PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer prepared.Close()
	for _, id := range slices.Sorted(maps.Keys(t)) {
		_, err := prepared.ExecContext(ctx, id, t[id].clicks, t[id].bots, t[id].lastClick, future.UnixMicro())
		if err != nil {
			return err
		}
	}
	return nil
}

// storeAsArrays sends all the increments at once, which saves PostgreSQL the round trips. The update calls its table
// t, and can use the columns n, bots and at, and future as $5.
func (t increments) storeAsArrays(ctx context.Context, tx *database.Tx, update string, future time.Time) error {
	var (
		ids, clicks, bots []int64
		lastClicks        []string
	)
	for _, id := range slices.Sorted(maps.Keys(t)) { // Neighbours share pages.
		added := t[id]
		ids = append(ids, id)
		clicks = append(clicks, added.clicks)
		bots = append(bots, added.bots)
		lastClicks = append(lastClicks, time.UnixMicro(added.lastClick).UTC().Format(time.RFC3339Nano))
	}
	const from = ` FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::timestamptz[]) AS b (id, n, bots, at)
		WHERE t.id = b.id`
	arguments := []any{pq.Array(ids), pq.Array(clicks), pq.Array(bots), pq.Array(lastClicks), future}
	_, err := tx.SQL.ExecContext(ctx, update+from, arguments...)
	return err
}
