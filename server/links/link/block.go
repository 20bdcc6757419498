package link

import (
	"cmp"
	"context"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	entreport "github.com/linnetlinks/linnet/ent/report"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/jobs"
)

// blockJob blocks all of an account's links for a reason, or unblocks them if that is empty. It goes through the
// personal workspace, and then through each other one in which the account made links.
type blockJob = jobs.Job[string, blockProgress]

// blockProgress names the last link that is done, in the order of age.
type blockProgress struct {
	// WorkspaceID is 0 for the personal workspace.
	WorkspaceID int64     `json:"workspaceId,omitempty"`
	CreatedAt   time.Time `json:"createdAt"`
	LinkID      int64     `json:"linkId"`
}

// SetAllBlocked starts setBlocked for all of an account's links, in place of any earlier call that is still at work.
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
	return func(tx *database.Tx) (_ blockProgress, done bool, _ error) {
		last := job.Progress
		workspaceID := cmp.Or(last.WorkspaceID, job.OwnerID)
		if err := lockOwner(ctx, tx, workspaceID); err != nil {
			return last, false, err
		}
		remaining := tx.Link.Query().Where(entlink.OwnerID(workspaceID))
		if workspaceID != job.OwnerID {
			remaining.Where(entlink.CreatorID(job.OwnerID))
		}
		if last.LinkID != 0 {
			remaining.Where(func(links *entsql.Selector) {
				links.Where(entsql.CompositeGT(OrderOldest.keyset().Columns, last.CreatedAt, last.LinkID))
			})
		}
		ids, err := remaining.Order(entlink.ByCreatedAt(), entlink.ByID()).Limit(MaxBatch).IDs(ctx)
		if err != nil {
			return last, false, err
		}
		if len(ids) == 0 {
			next, err := nextWorkspaceOfCreator(ctx, tx, job.OwnerID, last.WorkspaceID)
			return blockProgress{WorkspaceID: next}, next == 0, err
		}
		part, err := s.firstPart(ctx, tx.Client, ids, 0)
		if err != nil {
			return last, false, err
		}
		end, err := tx.Link.Query().Where(entlink.ID(part[len(part)-1])).Select(entlink.FieldCreatedAt).Only(ctx)
		if err != nil {
			return last, false, err
		}
		last.CreatedAt, last.LinkID = end.CreatedAt, end.ID
		return last, false, s.setBlocked(ctx, tx, workspaceID, job.Arguments, part...)
	}, nil
}

// nextWorkspaceOfCreator returns the next workspace, other than its own, with links that an account made, or 0.
func nextWorkspaceOfCreator(ctx context.Context, tx *database.Tx, userID, after int64) (int64, error) {
	later := entsql.FieldGT(entlink.FieldOwnerID, after)
	l, err := tx.Link.Query().Where(entlink.CreatorID(userID), later, entlink.OwnerIDNEQ(userID)).
		Order(entlink.ByOwnerID()).Select(entlink.FieldOwnerID).First(ctx)
	if err != nil {
		return 0, ent.MaskNotFound(err)
	}
	return l.OwnerID, nil
}

// SetBlocked blocks a link or changes the reason, and closes its reports. An empty reason lifts its block instead.
func (s *Service) SetBlocked(ctx context.Context, tx *database.Tx, l *ent.Link, reason string) error {
	if err := s.setBlocked(ctx, tx, l.OwnerID, reason, l.ID); err != nil {
		return err
	}
	changed, err := tx.Link.Update().Where(entlink.ID(l.ID), entlink.Blocked(true), entlink.BlockReasonNEQ(reason)).
		SetBlockReason(reason).Save(ctx)
	if err != nil || changed == 0 {
		return err
	}
	return events.Record(ctx, tx, s.blockCause(true), []int64{l.ID})
}

// setBlocked is SetBlocked for many of an owner's links, but leaves one that is already blocked with its old reason.
func (s *Service) setBlocked(ctx context.Context, tx *database.Tx, ownerID int64, reason string, ids ...int64) error {
	if err := lockOwner(ctx, tx, ownerID); err != nil {
		return err
	}
	blocked := reason != ""
	if err := publishCodesOf(ctx, tx, ids); err != nil {
		return err
	}
	if blocked {
		if _, err := tx.Report.Delete().Where(database.In(entreport.FieldLinkID, ids)).Exec(ctx); err != nil {
			return err
		}
	}
	if err := lockLinks(ctx, tx, ids); err != nil {
		return err
	}
	links, err := tx.Link.Query().Where(database.In(entlink.FieldID, ids), entlink.Blocked(!blocked)).
		Select(entlink.FieldListed).All(ctx)
	if err != nil {
		return err
	}
	// A link that a blocklist holds stays blocked when an admin's block is lifted, for another reason.
	byOutcome := map[bool][]int64{}
	for _, l := range links {
		byOutcome[blocked || l.Listed] = append(byOutcome[blocked || l.Listed], l.ID)
	}
	err = tx.Link.Update().Where(database.In(entlink.FieldID, ids), entlink.Blocked(!blocked)).
		SetBlocked(blocked).SetBlockReason(reason).Exec(ctx)
	if err != nil {
		return err
	}
	return s.recordBlocks(ctx, tx, byOutcome)
}

// recordBlocks writes the events of links that are now blocked (true) and of those that no longer are (false). It
// ends the shared reports of the former.
func (s *Service) recordBlocks(ctx context.Context, tx *database.Tx, idsByBlocked map[bool][]int64) error {
	if err := endSharedReports(ctx, tx, idsByBlocked[true]); err != nil {
		return err
	}
	if err := events.Record(ctx, tx, s.blockCause(true), idsByBlocked[true]); err != nil {
		return err
	}
	return events.Record(ctx, tx, s.blockCause(false), idsByBlocked[false])
}
