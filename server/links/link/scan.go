package link

import (
	"context"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

// scan is a pass over any number of links, outside a transaction and in bounded memory.
type scan struct {
	links     *ent.LinkQuery
	order     pagination.Order[ent.Link]
	withCodes bool
}

// eachLink calls visit with each link of a scan, until ctx ends.
func (s *Service) eachLink(ctx context.Context, all scan, visit func(*ent.Link) error) error {
	return s.eachPart(ctx, all, func(links []*ent.Link) error {
		for _, l := range links {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := visit(l); err != nil {
				return err
			}
		}
		return nil
	})
}

// eachPart calls visit with a part of the scan's links at a time. It reads their keys first, and then their sizes, so
// that it knows how many it can load at once.
func (s *Service) eachPart(ctx context.Context, all scan, visit func([]*ent.Link) error) error {
	fetchKeys := func(window func(*entsql.Selector)) ([]*ent.Link, error) {
		ctx, release := fair.OpenMemoryScope(ctx)
		defer release()
		return all.links.Clone().Select(all.order.Columns...).Modify(window).All(ctx)
	}
	var ids []int64
	err := pagination.Each(all.order, fetchKeys, func(key *ent.Link) error {
		ids = append(ids, key.ID)
		if len(ids) < MaxBatch {
			return nil
		}
		full := ids
		ids = nil
		return s.visitInParts(ctx, full, all.withCodes, visit)
	})
	if err != nil || ids == nil {
		return err
	}
	return s.visitInParts(ctx, ids, all.withCodes, visit)
}

func (s *Service) visitInParts(ctx context.Context, ids []int64, withCodes bool, visit func([]*ent.Link) error) error {
	sizesCtx, release := fair.OpenMemoryScope(ctx)
	defer release()
	sizes, err := s.readSizes(sizesCtx, s.db.Read, ids)
	if err != nil {
		return err
	}
	for _, part := range splitByCost(ids, func(id int64) int64 { return sizes[id].cost() }) {
		err := inMemoryScope(ctx, func(ctx context.Context) error {
			query := s.db.Read.Link.Query().Where(database.In(entlink.FieldID, part))
			if withCodes {
				query.WithCodes(oldestFirst)
			}
			links, err := query.All(ctx)
			if err != nil {
				return err
			}
			return visit(inOrderOf(part, links))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// inMemoryScope runs one part of a long call, whose memory is free again when it returns.
func inMemoryScope(ctx context.Context, do func(context.Context) error) error {
	ctx, release := fair.OpenMemoryScope(ctx)
	defer release()
	return do(ctx)
}

func indexByID(links []*ent.Link) map[int64]*ent.Link {
	byID := make(map[int64]*ent.Link, len(links))
	for _, l := range links {
		byID[l.ID] = l
	}
	return byID
}

// inOrderOf sorts links like ids, which may also name links that have been deleted.
func inOrderOf(ids []int64, links []*ent.Link) []*ent.Link {
	byID := indexByID(links)
	sorted := make([]*ent.Link, 0, len(links))
	for _, id := range ids {
		if l := byID[id]; l != nil {
			sorted = append(sorted, l)
		}
	}
	return sorted
}
