package link

import (
	"context"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	entreport "github.com/linnetlinks/linnet/ent/report"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/jobs"
)

// blockJob blocks all of an owner's links for a reason, or unblocks them if that is empty.
type blockJob = jobs.Job[string, blockProgress]

// blockProgress names the last link that is done, in the order of age.
type blockProgress struct {
	CreatedAt time.Time `json:"createdAt"`
	LinkID    int64     `json:"linkId"`
}

// SetAllBlocked starts SetBlocked for all of an owner's links, in place of any earlier call that is still at work.
// Call finish once tx has committed.
func (s *Service) SetAllBlocked(
	ctx context.Context, tx *database.Tx, ownerID int64, reason string,
) (finish func(context.Context) error, _ error) {
	if err := lockOwner(ctx, tx, ownerID); err != nil {
		return nil, err
	}
	if err := s.blocks.Cancel(ctx, tx, ownerID); err != nil {
		return nil, err
	}
	id, err := s.blocks.Enqueue(ctx, tx, blockJob{OwnerID: ownerID, Arguments: reason})
	return func(ctx context.Context) error {
		_, err := s.blocks.RunToEnd(ctx, id)
		return err
	}, err
}

func (s *Service) planBlock(ctx context.Context, job blockJob) (jobs.Step[blockProgress], error) {
	ctx = fair.WithCaller(ctx, fair.Node) // An owner must not hold a block up by using all their share of memory.
	return func(tx *database.Tx) (progress blockProgress, done bool, _ error) {
		if err := lockOwner(ctx, tx, job.OwnerID); err != nil {
			return progress, false, err
		}
		remaining := tx.Link.Query().Where(entlink.OwnerID(job.OwnerID))
		if last := job.Progress; last.LinkID != 0 {
			remaining.Where(func(links *entsql.Selector) {
				links.Where(entsql.CompositeGT(OrderOldest.keyset().Columns, last.CreatedAt, last.LinkID))
			})
		}
		ids, err := remaining.Order(entlink.ByCreatedAt(), entlink.ByID()).Limit(MaxBatch).IDs(ctx)
		if err != nil || len(ids) == 0 {
			return progress, true, err
		}
		part, err := s.firstPart(ctx, tx.Client, ids, 0)
		if err != nil {
			return progress, false, err
		}
		last, err := tx.Link.Query().Where(entlink.ID(part[len(part)-1])).Select(entlink.FieldCreatedAt).Only(ctx)
		if err != nil {
			return progress, false, err
		}
		err = SetBlocked(ctx, tx, job.OwnerID, job.Arguments, part...)
		return blockProgress{CreatedAt: last.CreatedAt, LinkID: last.ID}, false, err
	}, nil
}

// SetBlocked blocks those of an owner's links that are not blocked yet, and closes their reports. An empty reason
// lifts their blocks instead.
func SetBlocked(ctx context.Context, tx *database.Tx, ownerID int64, reason string, ids ...int64) error {
	if err := lockOwner(ctx, tx, ownerID); err != nil {
		return err
	}
	blocked := reason != ""
	families, err := tx.Code.Query().Where(database.In(entcode.FieldLinkID, ids)).
		Select(entcode.FieldFamily).Strings(ctx)
	if err != nil {
		return err
	}
	tx.Publish(database.Codes, families...)
	if blocked {
		if _, err := tx.Report.Delete().Where(database.In(entreport.FieldLinkID, ids)).Exec(ctx); err != nil {
			return err
		}
	}
	return tx.Link.Update().Where(database.In(entlink.FieldID, ids), entlink.Blocked(!blocked)).
		SetBlocked(blocked).SetBlockReason(reason).Exec(ctx)
}
