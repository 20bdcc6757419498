package account

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/credential"
	"github.com/linnetlinks/linnet/ent/ticket"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/ent/workspaceinvitation"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// UpdateStatus stores whether a user is an admin and whether they are disabled, as
// change has it. It refuses to leave the server without an admin who can sign in.
func UpdateStatus(ctx context.Context, tx *database.Tx, id int64, change func(*ent.User)) error {
	if err := LockUsers(ctx, tx); err != nil {
		return err
	}
	user, err := tx.User.Query().Where(entuser.ID(id), Live()).Only(ctx)
	if err != nil {
		return err
	}
	if err := lockCredentials(ctx, tx, user); err != nil {
		return err
	}
	wasActiveAdmin := user.Admin && !user.Disabled
	change(user)
	if err := tx.User.UpdateOneID(id).SetAdmin(user.Admin).SetDisabled(user.Disabled).Exec(ctx); err != nil {
		return err
	}
	if !user.Admin || user.Disabled {
		// Deleted, so that they stay void if the user becomes an admin again.
		if _, err := tx.Ticket.Delete().Where(ticket.CreatorID(id)).Exec(ctx); err != nil {
			return err
		}
	}
	hasActiveAdmin, err := tx.User.Query().Where(entuser.Admin(true), entuser.Disabled(false)).Exist(ctx)
	switch {
	case err != nil:
		return err
	case wasActiveAdmin && !hasActiveAdmin:
		return fault.At("id", fault.Invalid, "%s is the last admin. Make somebody else an admin first.", user.Username)
	case user.Disabled:
		return revokeAccess(ctx, tx, user)
	case user.Admin:
		if !wasActiveAdmin {
			tx.Publish(database.Revocations, requirementKey)
		}
		return tx.Instance.Update().SetAdminInvitation("").Exec(ctx)
	default:
		return nil
	}
}

// LockUsers keeps accounts from being added, deleted or disabled, and admins from changing, until tx ends.
func LockUsers(ctx context.Context, tx *database.Tx) error { return tx.Lock(ctx, usersLock) }

// LockStatus takes the lock that UpdateStatus needs, for a transaction that holds usersLock and will lock members or
// links first. UpdateStatus must come after those, because whoever holds them goes on to write the user's row.
func LockStatus(ctx context.Context, tx *database.Tx, user *ent.User) error {
	return lockCredentials(ctx, tx, user)
}

// revokeAccess ends the user's sessions and sign-ins in progress, their invitations to teams, their shared reports, and
// the streams of their API tokens. The tokens are kept, to work again if the account is enabled.
func revokeAccess(ctx context.Context, tx *database.Tx, user *ent.User) error {
	if _, err := tx.WorkspaceInvitation.Delete().Where(workspaceinvitation.CreatorID(user.ID)).Exec(ctx); err != nil {
		return err
	}
	if _, err := tx.SQL.ExecContext(ctx, `DELETE FROM shared_reports WHERE creator_id = $1`, user.ID); err != nil {
		return err
	}
	if err := voidTickets(ctx, tx, user, challengeTicket, signInLinkTicket); err != nil {
		return err
	}
	tokens, err := tokensOf(tx.Client, user).IDs(ctx)
	if err != nil {
		return err
	}
	tx.Publish(database.Revocations, tokens...)
	return revoke(ctx, tx, credential.UserID(user.ID), credential.Session(true))
}
