package account

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/credential"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// A request is authenticated when it arrives, and may then wait for a long time, as for a password to be hashed. So a
// transaction that changes who can get in confirms its caller again, under the locks that a revocation takes. Whoever
// takes both locks takes usersLock first.

// confirmSession returns the caller's user as stored, or ErrSignedOut if the session has ended. The session cannot be
// ended by a new password or by an admin until tx ends.
func confirmSession(ctx context.Context, tx *database.Tx, caller Caller) (*ent.User, error) {
	if err := lockCredentials(ctx, tx, caller.User); err != nil {
		return nil, err
	}
	stored, err := tx.Credential.Query().Where(credential.ID(caller.Credential.ID)).QueryUser().Only(ctx)
	if ent.IsNotFound(err) || err == nil && stored.Disabled {
		return nil, ErrSignedOut
	}
	return stored, err
}

// confirmSessionAndPassword also refuses if the password that the caller gave in field has been replaced since.
func confirmSessionAndPassword(ctx context.Context, tx *database.Tx, caller Caller, field string) (*ent.User, error) {
	stored, err := confirmSession(ctx, tx, caller)
	if err == nil && stored.PasswordHash != caller.User.PasswordHash {
		return nil, fault.At(field, fault.WrongCredentials, "The password has just been changed.")
	}
	return stored, err
}

// ConfirmAdmin is RequireAdmin inside a transaction. The caller stays an admin until tx ends.
func ConfirmAdmin(ctx context.Context, tx *database.Tx, caller Caller) error {
	if err := tx.Lock(ctx, usersLock); err != nil || caller.Operator {
		return err
	}
	stored, err := confirmSession(ctx, tx, caller)
	if err != nil {
		return err
	}
	return Caller{User: stored, Credential: caller.Credential}.RequireAdmin()
}
