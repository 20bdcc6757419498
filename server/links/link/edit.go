package link

import (
	"cmp"
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fair"
)

// editFunc changes a copy of a link in memory. A correctable fault concerns that link alone, and leaves it as it was.
type editFunc func(*unitOfWork, *ent.Link) error

// editLinks calls change for each link, and stores those that became different. It takes a transaction for each part of
// them, so after an error the leading ones may have been changed.
func (s *Service) editLinks(
	ctx context.Context, caller account.Caller, ids []int64, kind EventKind, change editFunc,
) ([]Result, error) {
	return s.editLinksAddingRows(ctx, caller, ids, 0, kind, change)
}

// editLinksAddingRows is editLinks for a change that can add so many codes or tags to each link.
func (s *Service) editLinksAddingRows(
	ctx context.Context, caller account.Caller, ids []int64, addedRows int, kind EventKind, change editFunc,
) ([]Result, error) {
	if err := cmp.Or(caller.RequireScope(account.Write), checkBatchSize(len(ids))); err != nil {
		return nil, err
	}
	if err := s.takeEdits(caller, len(ids)); err != nil {
		return nil, err
	}
	parts, err := s.splitEdit(ctx, caller, distinct(ids), addedRows)
	if err != nil {
		return nil, err
	}
	return resultsOfParts(ctx, ids, parts, func(ctx context.Context, part []int64) (map[int64]Result, error) {
		var results map[int64]Result
		err := s.write(ctx, caller, func(u *unitOfWork) (err error) {
			results, err = u.editAll(ctx, part, kind, change)
			return err
		})
		return results, err
	})
}

// splitEdit cuts a batch into parts. It charges the request for all the links that its results will hold, so that a
// batch that is too large is refused before anything has changed.
func (s *Service) splitEdit(ctx context.Context, caller account.Caller, ids []int64, addedRows int) ([][]int64, error) {
	if len(ids) == 1 {
		return [][]int64{ids}, nil
	}
	sizes, err := s.readSizes(ctx, s.db.Read, ids, ownedBy(caller))
	if err != nil {
		return nil, err
	}
	var memory int64
	for id, grown := range sizes {
		grown.Rows += int64(addedRows)
		sizes[id] = grown
		memory += grown.memory()
	}
	if err := fair.ChargeMemory(ctx, memory); err != nil {
		return nil, err
	}
	return splitByCost(ids, func(id int64) int64 { return sizes[id].cost() }), nil
}

// editAll is editLink for each of the ids, which must be distinct.
func (u *unitOfWork) editAll(
	ctx context.Context, ids []int64, kind EventKind, change editFunc,
) (map[int64]Result, error) {
	links, err := u.load(ctx, ids)
	if err != nil {
		return nil, err
	}
	results := make(map[int64]Result, len(ids))
	for _, id := range ids {
		results[id], err = u.editLink(ctx, links[id], kind, change)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (u *unitOfWork) editLink(ctx context.Context, before *ent.Link, kind EventKind, change editFunc) (Result, error) {
	if before == nil {
		return Result{Err: errNotFound}, nil
	}
	l := new(*before)
	if err := change(u, l); err != nil {
		return failureOf(err)
	}
	if l.ExternalID != before.ExternalID {
		if err := u.requireFreeExternalID(ctx, l); err != nil {
			return failureOf(err)
		}
	}
	if err := u.keepInReach(ctx, l); err != nil {
		return failureOf(err)
	}
	dropFetched(before, l)
	p := &pendingLink{kind: kind, actor: u.caller, before: before, link: l, changes: differences(before, l)}
	codesAdded := len(l.Edges.Codes) > len(before.Edges.Codes)
	if len(p.changes) > 0 || codesAdded || isTrashed(l) != isTrashed(before) || kind == StatsReset {
		if err := u.admitEdit(ctx, p); err != nil {
			return failureOf(err)
		}
		l.UpdatedAt = u.startedAt
		l.Revision++
		u.queue(p)
	}
	return Result{Link: l}, nil
}

// editOrRollBack is editLinks for one link, and for a change that may be refused after it has claimed an alias.
// A claim deletes a tombstone or respells a code at once. The caller must check the scope.
func (s *Service) editOrRollBack(ctx context.Context, caller account.Caller, id int64, change editFunc) Result {
	if err := s.takeEdits(caller, 1); err != nil {
		return Result{Err: err}
	}
	var result Result
	err := s.write(ctx, caller, func(u *unitOfWork) error {
		results, err := u.editAll(ctx, []int64{id}, Updated, change)
		result = results[id]
		return cmp.Or(err, result.Err)
	})
	if err != nil {
		return Result{Err: err}
	}
	return result
}
