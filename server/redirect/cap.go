package redirect

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/platform/batch"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/failures"
)

// capTimeout is how long a visitor waits for the database.
const capTimeout = 1500 * time.Millisecond

// capVisits keeps an address to a small part of a batch, so that other addresses' visits never wait behind its backlog.
var capVisits = fair.Limits{Resource: "counting of capped links", Total: 16_384, PerCaller: 32, MaxWaiting: 4096}

// Caps counts visitors against links' caps on clicks. It counts in the database, so that a cap holds across nodes.
type Caps struct {
	db    *database.DB
	turns *fair.Semaphore
	// batches lets the visits to one owner's links share a commit. Owners share none, because an owner's own long
	// transaction can keep a link's row locked.
	batches  *batch.Group[int64, *cappedVisit]
	failures *failures.Log
}

// cappedVisit is a visitor who waits to be counted.
type cappedVisit struct {
	linkID int64
	// gone is closed when the visitor has stopped waiting.
	gone     <-chan struct{}
	admitted bool
}

// NewCaps returns the caps of the links in db.
func NewCaps(db *database.DB, log *slog.Logger) *Caps {
	c := &Caps{
		db:       db,
		turns:    fair.NewSemaphore(capVisits),
		failures: failures.NewLog(log, "visits to links with a cap cannot be counted", "caps are counted again"),
	}
	c.batches = batch.New(c.write)
	return c
}

// Failures returns how many visitors have got no answer because their visit could not be counted.
func (c *Caps) Failures() int64 { return c.failures.Count() }

// Usage implements fair.Meter, for the visits that are being counted.
func (c *Caps) Usage() fair.Usage { return c.turns.Usage() }

// use takes one click of a link's cap, and reports whether there was one left. The error is cache.ErrUnavailable, or
// a RateLimited fault. A click that is committed after the timeout still counts against the cap, so a cap may admit
// too few visitors but never too many.
func (c *Caps) use(ctx context.Context, target *cache.Target) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, capTimeout)
	defer cancel()
	visit := &cappedVisit{linkID: target.LinkID, gone: ctx.Done()}
	endTurn, err := c.turns.Acquire(ctx, 1)
	if err == nil {
		defer endTurn()
		err = c.batches.Do(ctx, target.OwnerID, visit)
	}
	switch {
	case err == nil:
		c.failures.Record(nil)
		return visit.admitted, nil
	case fault.Is(err, fault.RateLimited):
		return false, err
	case !errors.Is(ctx.Err(), context.Canceled):
		c.failures.Record(err)
	}
	return false, cache.ErrUnavailable
}

// write counts a batch. It has a queue of its own, since it is for many addresses, and must wait for none of their
// other writes, nor for the owner's.
func (c *Caps) write(ctx context.Context, ownerID int64, visits []*cappedVisit) error {
	ctx = fair.WithCaller(ctx, "visitors of "+fair.Account(ownerID))
	return c.db.WriteForVisitors(ctx, func(tx *database.Tx) error {
		byLink := map[int64][]*cappedVisit{}
		for _, visit := range visits {
			select {
			case <-visit.gone:
			default:
				byLink[visit.linkID] = append(byLink[visit.linkID], visit)
			}
		}
		for _, id := range slices.Sorted(maps.Keys(byLink)) { // In one order on all nodes, to avoid deadlocks.
			taken, err := takeClicks(ctx, tx, id, len(byLink[id]))
			if err != nil {
				return err
			}
			for i, visit := range byLink[id] {
				visit.admitted = i < taken
			}
		}
		return nil
	})
}

// takeClicksStatement returns no row if the cap is used up, and otherwise by how much the clicks exceed it. It also
// admits visitors to a link whose cap was removed after the link was looked up.
const takeClicksStatement = `UPDATE links SET used_clicks = used_clicks + $1
	WHERE id = $2 AND (max_clicks IS NULL OR used_clicks < max_clicks)
	RETURNING coalesce(used_clicks - max_clicks, -1)`

// takeClicks takes as many of the wanted clicks as a link's cap has left.
func takeClicks(ctx context.Context, tx *database.Tx, id int64, wanted int) (taken int, _ error) {
	excess, err := database.ScanColumn[int64](tx.SQL.QueryContext(ctx, takeClicksStatement, wanted, id))
	if err != nil || len(excess) == 0 {
		return 0, err
	}
	if excess[0] < 0 {
		return wanted, nil
	}
	if _, err := tx.SQL.ExecContext(ctx, `UPDATE links SET used_clicks = max_clicks WHERE id = $1`, id); err != nil {
		return 0, err
	}
	// Announce that the cap is used up, so that every node can refuse visitors from its cache.
	families, err := tx.Code.Query().Where(entcode.LinkID(id)).Select(entcode.FieldFamily).Strings(ctx)
	tx.Publish(database.Codes, families...)
	return wanted - int(excess[0]), err
}
