package account

import (
	"context"
	"crypto/rand"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/credential"
	"github.com/linnetlinks/linnet/ent/ticket"
	"github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// confirm asks for the password again, so that an unattended session cannot take the account.
func (s *Service) confirm(ctx context.Context, caller Caller, field, password string) error {
	if err := caller.needsSession(); err != nil {
		return err
	}
	ok, err := s.hasher.Matches(ctx, "account "+caller.User.UsernameKey, caller.User.PasswordHash, password)
	if err == nil && !ok {
		return fault.At(field, fault.WrongCredentials, "The password is wrong.")
	}
	return err
}

// ChangePassword sets a new password and ends the caller's other sessions.
func (s *Service) ChangePassword(ctx context.Context, caller Caller, current, replacement string) error {
	if err := s.confirm(ctx, caller, "currentPassword", current); err != nil {
		return err
	}
	hash, err := s.hasher.Hash(ctx, "newPassword", replacement, minPasswordLength)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *database.Tx) error { return setPassword(ctx, tx, caller.User, hash, caller.Credential.ID) })
}

// setPassword also voids any reset link, and ends all sessions but the one to keep.
func setPassword(ctx context.Context, tx *database.Tx, of *ent.User, hash, keep string) error {
	if err := lockCredentials(ctx, tx, of); err != nil {
		return err
	}
	if err := tx.User.Update().Where(user.ID(of.ID)).SetPasswordHash(hash).Exec(ctx); err != nil {
		return err
	}
	if _, err := tx.Ticket.Delete().Where(ticket.UserID(of.ID)).Exec(ctx); err != nil {
		return err
	}
	return revoke(ctx, tx, credential.UserID(of.ID), credential.Session(true), credential.IDNEQ(keep))
}

// Delete removes the caller's account with all that it owns. Its codes stay
// behind as tombstones that nobody can use.
func (s *Service) Delete(ctx context.Context, caller Caller, password string) error {
	if err := s.confirm(ctx, caller, "password", password); err != nil {
		return err
	}
	id := caller.User.ID
	return s.db.Write(ctx, func(tx *database.Tx) error {
		if err := releaseAdmin(ctx, tx, caller); err != nil {
			return err
		}
		if err := s.onDelete(ctx, tx, id); err != nil {
			return err
		}
		if err := revoke(ctx, tx, credential.UserID(id)); err != nil {
			return err
		}
		_, err := tx.User.Delete().Where(user.ID(id)).Exec(ctx)
		return err
	})
}

// releaseAdmin keeps a server that has users from losing its last admin. One
// that is left empty starts over, with a new invitation for its first admin.
func releaseAdmin(ctx context.Context, tx *database.Tx, caller Caller) error {
	if !caller.User.Admin {
		return nil
	}
	if err := tx.Lock(ctx, usersLock); err != nil {
		return err
	}
	others := tx.User.Query().Where(user.IDNEQ(caller.User.ID))
	if another, err := others.Clone().Where(user.Admin(true), user.Disabled(false)).Exist(ctx); another || err != nil {
		return err
	}
	inUse, err := others.Exist(ctx)
	if err != nil {
		return err
	}
	if inUse {
		return fault.New(fault.Invalid, "You are the only admin. Make somebody else an admin first.")
	}
	return tx.Instance.Update().SetAdminInvitation(rand.Text()).Exec(ctx)
}
