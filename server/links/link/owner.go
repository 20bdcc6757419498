package link

import (
	"context"
	"strconv"

	entlink "github.com/linnetlinks/linnet/ent/link"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/jobs"
)

// lockOwner keeps every other change to an owner's links waiting, on any node, until tx ends.
func lockOwner(ctx context.Context, tx *database.Tx, ownerID int64) error {
	return tx.Lock(ctx, ownerLock(ownerID))
}

func ownerLock(ownerID int64) string { return "links of " + strconv.FormatInt(ownerID, 10) }

// ownerDeletionJob deletes an owner's links, and then the owner.
type ownerDeletionJob = jobs.Job[struct{}, struct{}]

// awaitedDeletionSteps is how many steps of deleting an owner, or old statistics, the request waits for.
const awaitedDeletionSteps = 10

// DeleteOwner starts to delete a user with all their links. Call afterCommit once tx has committed. When that returns,
// a small account is gone, and a large one is being deleted in the background.
func (s *Service) DeleteOwner(
	ctx context.Context, tx *database.Tx, ownerID int64,
) (afterCommit func(context.Context), _ error) {
	if err := lockOwner(ctx, tx, ownerID); err != nil {
		return nil, err
	}
	// An admin's block goes on, or the remaining links would redirect until the deletion reaches them.
	if err := jobs.CancelAll(ctx, tx, ownerID, s.blocks.Name()); err != nil {
		return nil, err
	}
	id, err := s.ownerDeletions.Enqueue(ctx, tx, ownerDeletionJob{OwnerID: ownerID})
	return func(ctx context.Context) { s.ownerDeletions.RunFirstSteps(ctx, id, awaitedDeletionSteps) }, err
}

func (s *Service) planOwnerDeletion(ctx context.Context, job ownerDeletionJob) (jobs.Step[struct{}], error) {
	return func(tx *database.Tx) (none struct{}, done bool, _ error) {
		if err := lockOwner(ctx, tx, job.OwnerID); err != nil {
			return none, false, err
		}
		ids, err := tx.Link.Query().Where(entlink.OwnerID(job.OwnerID)).
			Order(entlink.ByCreatedAt(), entlink.ByID()).Limit(MaxBatch).IDs(ctx)
		if err != nil {
			return none, false, err
		}
		if len(ids) == 0 {
			search.ForgetOwner(tx, job.OwnerID)
			_, err := tx.User.Delete().Where(entuser.ID(job.OwnerID)).Exec(ctx)
			return none, true, err
		}
		part, err := s.firstPart(ctx, tx.Client, ids, 0)
		if err != nil {
			return none, false, err
		}
		_, err = s.deleteLinks(ctx, tx, deletion{ownerID: job.OwnerID, linkIDs: part})
		return none, false, err
	}, nil
}
