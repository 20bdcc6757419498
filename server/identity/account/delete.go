package account

import (
	"context"
	"crypto/rand"
	"strconv"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/credential"
	"github.com/linnetlinks/linnet/ent/ticket"
	"github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Delete removes the caller's account with all that it owns. Its codes stay
// behind as tombstones that nobody can use. A large account's links are deleted in the background.
func (s *Service) Delete(ctx context.Context, caller Caller, password string) error {
	return s.delete(ctx, caller, password, nil)
}

// HandOverAndDelete is Delete, except that the links of the caller's personal workspace are moved to a team.
func (s *Service) HandOverAndDelete(ctx context.Context, caller Caller, password string, teamID int64) error {
	return s.delete(ctx, caller, password, &teamID)
}

// confirmOwner asks for the password, or for a recent sign-in if the account has no password that works.
func (s *Service) confirmOwner(ctx context.Context, caller Caller, password string) error {
	if err := caller.RequireSession(); err != nil {
		return err
	}
	if s.HasPassword(caller.User) {
		return s.confirmPassword(ctx, caller, "password", password)
	}
	return s.RequireRecentSignIn(caller)
}

func (s *Service) delete(ctx context.Context, caller Caller, password string, moveLinksTo *int64) error {
	if err := s.confirmOwner(ctx, caller, password); err != nil {
		return err
	}
	var afterCommit func(context.Context)
	var invitation string
	err := s.db.Write(ctx, func(tx *database.Tx) (err error) {
		if err := s.confirmDeletion(ctx, tx, caller); err != nil {
			return err
		}
		invitation, err = adminInvitation(ctx, tx.Client)
		if err != nil {
			return err
		}
		afterCommit, err = s.disposeOfLinks(ctx, tx, caller, moveLinksTo)
		if err != nil {
			return err
		}
		if err := s.teams.LeaveAll(ctx, tx, caller.User); err != nil {
			return err
		}
		return markDeleted(ctx, tx, caller.User)
	})
	if err != nil {
		return err
	}
	if invitation != "" {
		s.announce(ctx, invitation)
	}
	afterCommit(ctx)
	return nil
}

// markDeleted ends all access to an account and frees its username, while its row waits for its links to be deleted.
func markDeleted(ctx context.Context, tx *database.Tx, owner *ent.User) error {
	if err := lockCredentials(ctx, tx, owner); err != nil {
		return err
	}
	unusableKey := "deleted " + strconv.FormatInt(owner.ID, 10) // No username has a space.
	_, err := tx.SQL.ExecContext(ctx, `UPDATE users SET deleted = true, disabled = true, admin = false,
		password_hash = '', email = NULL, email_key = NULL, username_key = $1 WHERE id = $2`, unusableKey, owner.ID)
	if err != nil {
		return err
	}
	if _, err := tx.Ticket.Delete().Where(ticket.UserID(owner.ID)).Exec(ctx); err != nil {
		return err
	}
	if err := removeOtherWaysIn(ctx, tx, owner); err != nil {
		return err
	}
	return revoke(ctx, tx, credential.UserID(owner.ID))
}

// confirmDeletion checks that the caller may still delete the account, which may have become an admin's meanwhile.
func (s *Service) confirmDeletion(ctx context.Context, tx *database.Tx, caller Caller) (err error) {
	if err := LockUsers(ctx, tx); err != nil {
		return err
	}
	caller.User, err = confirmSessionAndPassword(ctx, tx, caller, "password")
	if err != nil {
		return err
	}
	if err := s.teams.ConfirmNotLastOwner(ctx, tx, caller.User); err != nil {
		return err
	}
	return prepareAdminDeletion(ctx, tx, caller)
}

// prepareAdminDeletion refuses to delete the last admin of a server that has other users. If the admin is the only
// user, it creates a new invitation for the next first admin.
func prepareAdminDeletion(ctx context.Context, tx *database.Tx, caller Caller) error {
	if !caller.User.Admin {
		return nil
	}
	others := tx.User.Query().Where(user.IDNEQ(caller.User.ID), Live())
	hasOtherAdmin, err := others.Clone().Where(user.Admin(true), user.Disabled(false)).Exist(ctx)
	if err != nil || hasOtherAdmin {
		return err
	}
	hasOtherUsers, err := others.Exist(ctx)
	if err != nil {
		return err
	}
	if hasOtherUsers {
		return fault.New(fault.Invalid, "You are the only admin. Make somebody else an admin first.")
	}
	return tx.Instance.Update().SetAdminInvitation(rand.Text()).Exec(ctx)
}
