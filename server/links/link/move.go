package link

import (
	"cmp"
	"context"
	"fmt"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Move gives some of the caller's links to another of their workspaces. It takes a transaction for each part of them,
// so after an error the leading ones may have been moved.
func (s *Service) Move(ctx context.Context, caller account.Caller, ids []int64, toID int64) ([]Result, error) {
	if err := cmp.Or(caller.RequireRole(account.Owner), checkBatchSize(len(ids))); err != nil {
		return nil, err
	}
	if err := s.takeEdits(caller, len(ids)); err != nil {
		return nil, err
	}
	parts, err := s.splitEdit(ctx, caller, distinct(ids), moveCost/rowCost)
	if err != nil {
		return nil, err
	}
	return resultsOfParts(ctx, ids, parts, func(ctx context.Context, part []int64) (map[int64]Result, error) {
		return s.movePart(ctx, caller, part, toID)
	})
}

func (s *Service) movePart(
	ctx context.Context, caller account.Caller, ids []int64, toID int64,
) (results map[int64]Result, _ error) {
	var jobID int64
	err := s.db.Write(ctx, func(tx *database.Tx) error {
		results, jobID = map[int64]Result{}, 0
		if err := confirmMove(ctx, tx, caller, toID); err != nil {
			return err
		}
		m, err := s.newMover(ctx, tx, actorOf(caller), caller.OwnerID(), toID)
		if err != nil {
			return err
		}
		moved, err := m.moveWhileThereIsRoom(ctx, ids, results)
		if err != nil || moved == nil {
			return err
		}
		if err := m.record(ctx, &caller.User.Username, "links", s.describeLinks(moved)); err != nil {
			return err
		}
		rest, err := m.store(ctx)
		if err == nil && len(rest.LinkIDs) > 0 {
			job := statsMoveJob{OwnerID: caller.OwnerID(), Arguments: statsMoveArguments{ToID: toID}, Progress: rest}
			job.AccountID = caller.User.ID
			jobID, err = s.statsMoves.Enqueue(ctx, tx, job)
		}
		return err
	})
	if err == nil && jobID != 0 {
		s.statsMoves.RunFirstSteps(ctx, jobID, awaitedDeletionSteps)
	}
	return results, err
}

// confirmMove checks the caller's roles, which then hold until tx ends.
func confirmMove(ctx context.Context, tx *database.Tx, caller account.Caller, toID int64) error {
	needed := map[int64]account.Role{toID: account.Editor}
	needed[caller.OwnerID()] = account.Owner
	return account.ConfirmRoles(ctx, tx, caller, needed)
}

// moveWhileThereIsRoom queues the links, and adds a result for each that exists.
func (m *mover) moveWhileThereIsRoom(
	ctx context.Context, ids []int64, results map[int64]Result,
) (moved []*ent.Link, _ error) {
	links, err := m.load(ctx, ids)
	if err != nil {
		return nil, err
	}
	for _, l := range links {
		if refusal := cmp.Or(m.requireRoom(ctx, 0), m.checkExternalID(l)); refusal != nil {
			results[l.ID], err = failureOf(refusal)
		} else {
			l, err = m.queue(ctx, l)
			results[l.ID] = Result{Link: l}
			moved = append(moved, l)
		}
		if err != nil {
			return nil, err
		}
	}
	return moved, nil
}

// describeLinks names links for an audit log.
func (s *Service) describeLinks(links []*ent.Link) string {
	if len(links) == 1 {
		return s.ShortURL(links[0])
	}
	return fmt.Sprintf("%s and %d more", s.ShortURL(links[0]), len(links)-1)
}
