package account

import (
	"context"
	"maps"
	"slices"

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
	if err := LockUsers(ctx, tx); err != nil || caller.Operator {
		return err
	}
	stored, err := confirmSession(ctx, tx, caller)
	if err != nil {
		return err
	}
	return Caller{User: stored, Credential: caller.Credential}.RequireAdmin()
}

// ConfirmRoles checks inside a transaction that the caller's session goes on, and that they have at least the needed
// role in each workspace, by id. Both stay so until tx ends. The operator has every role.
func ConfirmRoles(ctx context.Context, tx *database.Tx, caller Caller, needed map[int64]Role) error {
	_, err := confirmRoles(ctx, tx, caller, needed)
	return err
}

// ConfirmRole is ConfirmRoles for the workspace that the caller acts on. It returns that workspace as it is stored.
func ConfirmRole(ctx context.Context, tx *database.Tx, caller Caller, needed Role) (Workspace, error) {
	confirmed, err := confirmRoles(ctx, tx, caller, map[int64]Role{caller.OwnerID(): needed})
	if caller.Operator {
		return caller.Workspace(), err
	}
	return confirmed[caller.OwnerID()], err
}

func confirmRoles(
	ctx context.Context, tx *database.Tx, caller Caller, needed map[int64]Role,
) (map[int64]Workspace, error) {
	ids := slices.Sorted(maps.Keys(needed))
	if caller.Operator {
		return nil, LockMembers(ctx, tx, ids...)
	}
	if err := caller.RequireSession(); err != nil {
		return nil, err
	}
	if _, err := confirmSession(ctx, tx, caller); err != nil {
		return nil, err
	}
	if err := LockMembers(ctx, tx, ids...); err != nil {
		return nil, err
	}
	confirmed := map[int64]Workspace{}
	for _, id := range ids {
		workspace, err := FindWorkspace(ctx, tx.Client, caller.User, id)
		if err != nil {
			return nil, err
		}
		if !Includes(workspace.Role, needed[id]) {
			return nil, errRoleTooLow(workspace, needed[id])
		}
		confirmed[id] = workspace
	}
	return confirmed, nil
}
