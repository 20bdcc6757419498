package cache

import (
	"context"
	"slices"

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
// newest.
func (r *Resolver) Warm(ctx context.Context) error {
	if err := r.redis.start(ctx); err != nil {
		return err
	}
	capacity := r.known.capacity
	// It reads more than fits, so that one owner's long links leave the others their turn.
	budget := newAllowance(3*capacity, capacity)
	limit := min(maxWarmLinks, capacity/typicalBytes)
	clicked, err := r.listLinks(ctx, `WHERE clicks > 0 ORDER BY clicks DESC`, limit)
	if err != nil {
		return err
	}
	if err := r.warmLinks(ctx, clicked, placement{busy: true, firstToGo: true}, budget); err != nil {
		return err
	}
	newest, err := r.listLinks(ctx, `ORDER BY id DESC`, limit-int64(len(clicked)))
	if err != nil {
		return err
	}
	newest = slices.DeleteFunc(newest, func(l listedLink) bool { return l.clicks > 0 })
	return r.warmLinks(ctx, newest, placement{firstToGo: true}, budget)
}

type listedLink struct{ id, ownerID, clicks int64 }

func (r *Resolver) listLinks(ctx context.Context, order string, limit int64) (links []listedLink, _ error) {
	var l listedLink
	rows, err := r.db.Query(ctx, `SELECT id, owner_id, clicks FROM links `+order+` LIMIT $1`, limit)
	if err != nil {
		return nil, err
	}
	err = eachRow(rows, []any{&l.id, &l.ownerID, &l.clicks}, func() { links = append(links, l) })
	return links, err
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
		byLink[linkID] = append(byLink[linkID], key)
	})
	for _, id := range linkIDs {
		keys = append(keys, byLink[id]...)
	}
	return keys, err
}
