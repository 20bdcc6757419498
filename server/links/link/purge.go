package link

import (
	"cmp"
	"context"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/jobs"
)

// purgeJob deletes the links with the given ids, which have too much history or analytics for one transaction.
type purgeJob = jobs.Job[[]int64, struct{}]

// Purge deletes trashed links for good, and leaves their codes as tombstones. A result's link has only its id.
func (s *Service) Purge(ctx context.Context, caller account.Caller, ids []int64) ([]Result, error) {
	if err := cmp.Or(caller.RequireScope(account.Write), checkBatchSize(len(ids))); err != nil {
		return nil, err
	}
	unique := distinct(ids)
	sizes, err := s.readSizes(ctx, s.db.Read, unique, ownedBy(caller))
	if err != nil {
		return nil, err
	}
	parts := splitByCost(unique, func(id int64) int64 { return sizes[id].cost() })
	return resultsOfParts(ctx, ids, parts, func(ctx context.Context, part []int64) (map[int64]Result, error) {
		return s.purgePart(ctx, caller, part)
	})
}

func (s *Service) purgePart(ctx context.Context, caller account.Caller, ids []int64) (map[int64]Result, error) {
	var (
		results map[int64]Result
		jobID   int64
	)
	err := s.write(ctx, caller, func(u *unitOfWork) error {
		results = map[int64]Result{}
		jobID = 0
		links, err := u.tx.Link.Query().Where(ownedBy(caller), database.In(entlink.FieldID, ids)).
			Select(entlink.FieldTrashedAt).All(ctx)
		if err != nil {
			return err
		}
		var trashed []int64
		for _, l := range links {
			if isTrashed(l) {
				trashed = append(trashed, l.ID)
				results[l.ID] = Result{Link: l}
			} else {
				results[l.ID] = Result{Err: fault.At("id", fault.Invalid, "Only a link in the trash can be purged.")}
			}
		}
		purge := deletion{ownerID: caller.OwnerID(), linkIDs: trashed, actor: caller.User.Username}
		gone, err := s.deleteLinks(ctx, u.tx, purge)
		if err == nil && !gone {
			job := purgeJob{OwnerID: caller.OwnerID(), AccountID: caller.User.ID, Arguments: trashed}
			jobID, err = s.purges.Enqueue(ctx, u.tx, job)
		}
		return err
	})
	if err == nil && jobID != 0 {
		_, err = s.purges.RunToEnd(ctx, jobID)
	}
	return results, err
}

func (s *Service) planPurge(ctx context.Context, job purgeJob) (jobs.Step[struct{}], error) {
	return func(tx *database.Tx) (none struct{}, done bool, err error) {
		if err := lockOwner(ctx, tx, job.OwnerID); err != nil {
			return none, false, err
		}
		purge := deletion{ownerID: job.OwnerID, linkIDs: job.Arguments}
		user, err := tx.User.Query().Where(entuser.ID(job.AccountID), account.Live()).Only(ctx)
		if ent.MaskNotFound(err) != nil {
			return none, false, err
		}
		if user != nil {
			purge.actor = user.Username
		}
		done, err = s.deleteLinks(ctx, tx, purge)
		return none, done, err
	}, nil
}

// beingPurged reports whether a job has begun to delete the link.
func (u *unitOfWork) beingPurged(ctx context.Context, l *ent.Link) (bool, error) {
	if u.purging == nil {
		unfinished, err := u.purges.Unfinished(ctx, u.tx.Client, l.OwnerID)
		if err != nil {
			return false, err
		}
		u.purging = map[int64]bool{}
		for _, job := range unfinished {
			for _, id := range job.Arguments {
				u.purging[id] = true
			}
		}
	}
	return u.purging[l.ID], nil
}
