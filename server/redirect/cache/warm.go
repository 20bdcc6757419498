package cache

import (
	"context"
	"slices"

	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Warming considers as many links as would fit if they were of a typical size, up to maxWarmLinks.
const (
	typicalBytes = 512
	maxWarmLinks = 100_000
	// warmChunk is how many links' codes are listed at a time. Each can have a hundred.
	warmChunk = 100
)

// Warm connects to Redis for as long as ctx lasts, and fills the cache with the most clicked links, and then with the
// newest. Owners take turns in both, because an import can give links any number of clicks.
func (r *Resolver) Warm(ctx context.Context) error {
	if err := r.redis.start(ctx); err != nil {
		return err
	}
	capacity := r.known.capacity
	// It reads more than fits, so that one owner's long links leave the others their turn.
	budget := newAllowance(3*capacity, capacity)
	limit := int(min(maxWarmLinks, capacity/typicalBytes))
	owners, err := database.QueryColumn[int64](ctx, r.db, `SELECT id FROM users`)
	if err != nil {
		return err
	}
	clicked, err := r.listInTurns(ctx, owners, mostClicked, limit)
	if err != nil {
		return err
	}
	if err := r.warmLinks(ctx, clicked, placement{busy: true, firstToGo: true}, budget); err != nil {
		return err
	}
	newest, err := r.listInTurns(ctx, owners, newestUnclicked, limit-len(clicked))
	if err != nil {
		return err
	}
	return r.warmLinks(ctx, newest, placement{firstToGo: true}, budget)
}

func (r *Resolver) warmLinks(ctx context.Context, links []listedLink, place placement, budget *allowance) error {
	for chunk := range slices.Chunk(links, warmChunk) {
		var ids []int64
		for _, l := range chunk {
			if budget.covers(l.ownerID) {
				ids = append(ids, l.id)
			}
		}
		if ids == nil {
			continue
		}
		keys, err := r.listCodes(ctx, ids)
		if err != nil {
			return err
		}
		if err := r.preload(ctx, keys, place, budget); err != nil {
			return err
		}
	}
	return nil
}

// listCodes returns the lookups of links' codes, in the order of the links.
func (r *Resolver) listCodes(ctx context.Context, linkIDs []int64) (keys []lookup, _ error) {
	condition, argument := database.OneOf(r.db.Postgres(), "link_id", "$1", linkIDs)
	rows, err := r.db.QueryKeys(ctx, `SELECT link_id, family, text FROM codes WHERE `+condition, argument)
	if err != nil {
		return nil, err
	}
	var (
		linkID int64
		key    lookup
	)
	byLink := map[int64][]lookup{}
	err = eachRow(rows, []any{&linkID, &key.name, &key.address}, func() {
		byLink[linkID] = append(byLink[linkID], lookup{shortcode.Group(key.name), key.address})
	})
	for _, id := range linkIDs {
		keys = append(keys, byLink[id]...)
	}
	return keys, err
}
