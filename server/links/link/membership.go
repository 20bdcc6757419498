package link

import (
	"context"
	"errors"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// A caller's role is read when a request arrives, and the request may then wait or run for minutes. So work on a team's
// links reads the role again. A job's steps do not, because their caller has no Team.

// confirmEvery is how often a pass over a team's links reads the role again.
const confirmEvery = 500 * time.Millisecond

var errTeamDeleted = fault.New(fault.Forbidden, "This workspace has just been deleted.")

// lockAsEditor takes the owner's lock, and then confirms that the caller may still change the links.
func lockAsEditor(ctx context.Context, tx *database.Tx, caller account.Caller) error {
	if err := lockOwner(ctx, tx, caller.OwnerID()); err != nil {
		return err
	}
	if err := account.ConfirmReach(ctx, tx.Client, caller); err != nil {
		return err
	}
	return confirmRole(ctx, tx.Client, caller, account.Editor)
}

// confirmRole returns a fault if the caller has lost the role in their team. The operator needs none.
func confirmRole(ctx context.Context, client *ent.Client, caller account.Caller, needed account.Role) error {
	if caller.Team == nil {
		return nil
	}
	if caller.Operator {
		return requireWorkspace(ctx, client, caller.Team.ID)
	}
	err := account.CheckStoredRole(ctx, client, caller, needed)
	if errors.Is(err, account.ErrNotMember) {
		if err := requireWorkspace(ctx, client, caller.Team.ID); err != nil {
			return err
		}
	}
	return err
}

func requireWorkspace(ctx context.Context, client *ent.Client, id int64) error {
	exists, err := client.User.Query().Where(entuser.ID(id), entuser.Deleted(false)).Exist(ctx)
	if err == nil && !exists {
		return errTeamDeleted
	}
	return err
}

// whileMember returns a visit that fails once the caller has left their team.
func (s *Service) whileMember(
	ctx context.Context, caller account.Caller, visit func(*ent.Link) error,
) func(*ent.Link) error {
	if caller.Team == nil {
		return visit
	}
	confirmedAt := s.clock()
	return func(l *ent.Link) error {
		if now := s.clock(); now.Sub(confirmedAt).Abs() >= confirmEvery {
			confirmedAt = now
			err := inMemoryScope(ctx, func(ctx context.Context) error {
				return confirmRole(ctx, s.db.Read, caller, account.Viewer)
			})
			if err != nil {
				return err
			}
		}
		return visit(l)
	}
}
