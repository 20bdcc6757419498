package cache

import (
	"cmp"
	"context"
	"slices"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// ownersPerQuery keeps each query short, however many accounts there are.
const ownersPerQuery = 1000

// ranking is an order of one owner's links that the index links_by_clicks serves.
type ranking struct {
	// clauses follows the condition on the owner.
	clauses string
	clicked bool
}

var (
	mostClicked     = ranking{clauses: `ORDER BY clicks DESC, created_at DESC, id DESC`, clicked: true}
	newestUnclicked = ranking{clauses: `AND clicks = 0 ORDER BY created_at DESC, id DESC`}
)

type listedLink struct {
	id, ownerID, clicks int64
	// rank is the link's place among its owner's.
	rank int
}

// listInTurns returns up to limit links: the first of each owner, then the second of each, and so on. Its cost depends
// on the limit and on the number of owners, and not on how many links they have.
func (r *Resolver) listInTurns(ctx context.Context, owners []int64, by ranking, limit int) ([]listedLink, error) {
	var links []listedLink
	for offset := 0; len(owners) > 0 && len(links) < limit; {
		// Each round shares the room that is left among the owners who may have more. It at least doubles the offset,
		// so there are few rounds.
		count := max(1, offset, (limit-len(links))/len(owners))
		var withMore []int64
		for chunk := range slices.Chunk(owners, ownersPerQuery) {
			byOwner, err := r.listRanks(ctx, chunk, by, offset, count)
			if err != nil {
				return nil, err
			}
			for _, owner := range chunk {
				links = append(links, byOwner[owner]...)
				if len(byOwner[owner]) == count {
					withMore = append(withMore, owner)
				}
			}
		}
		owners = withMore
		offset += count
	}
	slices.SortFunc(links, func(a, b listedLink) int { return cmp.Or(cmp.Compare(a.rank, b.rank), betterFirst(a, b)) })
	return links[:min(limit, len(links))], nil
}

func betterFirst(a, b listedLink) int {
	return cmp.Or(cmp.Compare(b.clicks, a.clicks), cmp.Compare(b.id, a.id))
}

// listRanks returns up to count links of each owner, after the first offset.
func (r *Resolver) listRanks(
	ctx context.Context, owners []int64, by ranking, offset, count int,
) (map[int64][]listedLink, error) {
	ofOwner := `FROM links WHERE owner_id = users.id ` + by.clauses + ` LIMIT $1 OFFSET $2`
	join := `links l ON l.id IN (SELECT id ` + ofOwner + `)`
	if r.db.Postgres() {
		join = `LATERAL (SELECT id, clicks ` + ofOwner + `) l`
	}
	condition, argument := database.OneOf(r.db.Postgres(), "users.id", "$3", owners)
	query := `SELECT l.id, users.id, l.clicks FROM users CROSS JOIN ` + join + ` WHERE ` + condition
	rows, err := r.db.QueryInIndexOrder(ctx, query, count, offset, argument)
	if err != nil {
		return nil, err
	}
	var l listedLink
	byOwner := map[int64][]listedLink{}
	err = eachRow(rows, []any{&l.id, &l.ownerID, &l.clicks}, func() {
		if l.clicks > 0 || !by.clicked {
			byOwner[l.ownerID] = append(byOwner[l.ownerID], l)
		}
	})
	for _, links := range byOwner {
		slices.SortFunc(links, betterFirst)
		for i := range links {
			links[i].rank = offset + i
		}
	}
	return byOwner, err
}
