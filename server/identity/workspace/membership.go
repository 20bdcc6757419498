package workspace

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/member"
	"github.com/linnetlinks/linnet/ent/user"
	entworkspace "github.com/linnetlinks/linnet/ent/workspace"
	"github.com/linnetlinks/linnet/ent/workspaceinvitation"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Only the functions here add or remove a member, or change a role. They run under the team's lock.

const (
	maxMembers    = 1000 // In a team.
	maxTeams      = 200  // That an account is in.
	maxOwnedTeams = 100
)

// MakeOwner makes an account an owner of a team, whether or not it is a member. It is for an admin's transaction,
// which has confirmed its caller and writes the audit logs.
func MakeOwner(ctx context.Context, tx *database.Tx, teamID int64, owner *ent.User, now time.Time) error {
	if owner.Disabled {
		return fault.At("userId", fault.Invalid, "A disabled account cannot be made an owner.")
	}
	if err := account.LockMembers(ctx, tx, teamID); err != nil {
		return err
	}
	exists, err := tx.Workspace.Query().Where(entworkspace.ID(teamID), entworkspace.NameNEQ("")).Exist(ctx)
	if err != nil {
		return err
	}
	if !exists {
		return fault.New(fault.NotFound, "There is no such team.")
	}
	m, err := findMember(ctx, tx, teamID, owner.ID)
	if fault.Is(err, fault.NotFound) {
		return addMember(ctx, tx, teamID, owner, account.Owner, now)
	}
	if err != nil || m.Role == account.Owner {
		return err
	}
	return setRole(ctx, tx, m, account.Owner)
}

func addMember(
	ctx context.Context, tx *database.Tx, teamID int64, joiner *ent.User, role account.Role, now time.Time,
) error {
	if err := checkTeamHasRoom(ctx, tx.Client, teamID); err != nil {
		return err
	}
	teams, err := tx.Member.Query().Where(member.UserID(joiner.ID)).Count(ctx)
	if err != nil {
		return err
	}
	if teams >= maxTeams {
		return fault.New(fault.Invalid,
			"An account can be in %d workspaces, and %s must leave one first.", maxTeams, joiner.Username)
	}
	if role == account.Owner {
		if err := checkMayOwnAnother(ctx, tx, joiner); err != nil {
			return err
		}
	}
	err = tx.Member.Create().SetWorkspaceID(teamID).SetUserID(joiner.ID).SetRole(role).
		SetJoinedAt(database.Timestamp(now)).Exec(ctx)
	if err != nil || role != account.Owner {
		return err
	}
	return updateOldestOwner(ctx, tx, teamID)
}

func checkTeamHasRoom(ctx context.Context, client *ent.Client, teamID int64) error {
	n, err := client.Member.Query().Where(member.WorkspaceID(teamID)).Count(ctx)
	if err == nil && n >= maxMembers {
		return fault.New(fault.Invalid, "A workspace can have 1,000 members. An owner must remove one first.")
	}
	return err
}

func checkMayOwnAnother(ctx context.Context, tx *database.Tx, owner *ent.User) error {
	n, err := tx.Member.Query().Where(member.UserID(owner.ID), member.Role(account.Owner)).Count(ctx)
	if err == nil && n >= maxOwnedTeams {
		return fault.New(fault.Invalid,
			"An account can own %d workspaces, and %s must give one up first.", maxOwnedTeams, owner.Username)
	}
	return err
}

// setRole gives a member, loaded with its user, a role that it does not have. The member stops following groups, or
// their next sign-in would undo it.
func setRole(ctx context.Context, tx *database.Tx, m *ent.Member, role account.Role) (err error) {
	if role == account.Owner {
		err = checkMayOwnAnother(ctx, tx, m.Edges.User)
	} else {
		err = giveUpOwnership(ctx, tx, m)
	}
	if err != nil {
		return err
	}
	if !account.Includes(role, account.Editor) {
		// Deleted, so that they stay void if the member becomes an editor again.
		if _, err := tx.SQL.ExecContext(ctx, `DELETE FROM shared_reports WHERE member_id = $1`, m.ID); err != nil {
			return err
		}
	}
	if err := tx.Member.UpdateOneID(m.ID).SetRole(role).SetFromGroup(false).Exec(ctx); err != nil {
		return err
	}
	return updateOldestOwner(ctx, tx, m.WorkspaceID)
}

func removeMember(ctx context.Context, tx *database.Tx, m *ent.Member) error {
	if err := giveUpOwnership(ctx, tx, m); err != nil {
		return err
	}
	if err := tx.Member.DeleteOneID(m.ID).Exec(ctx); err != nil {
		return err
	}
	if err := account.RevokeTeamAccess(ctx, tx, m.WorkspaceID, m.UserID); err != nil {
		return err
	}
	return updateOldestOwner(ctx, tx, m.WorkspaceID)
}

// giveUpOwnership refuses for a team's last owner. It deletes another owner's invitations, so that they stay void if
// that member becomes an owner again.
func giveUpOwnership(ctx context.Context, tx *database.Tx, m *ent.Member) error {
	last, err := isLastOwner(ctx, tx, m)
	if err != nil {
		return err
	}
	if last {
		return fault.At("userId", fault.Invalid,
			"You are the only owner who can sign in. Make somebody else an owner first, or delete the workspace.")
	}
	_, err = tx.WorkspaceInvitation.Delete().
		Where(workspaceinvitation.WorkspaceID(m.WorkspaceID), workspaceinvitation.CreatorID(m.UserID)).Exec(ctx)
	return err
}

// isLastOwner reports whether m is an owner, and no other owner can sign in.
func isLastOwner(ctx context.Context, tx *database.Tx, m *ent.Member) (bool, error) {
	if m.Role != account.Owner {
		return false, nil
	}
	hasOther, err := owners(tx, m.WorkspaceID).
		Where(member.IDNEQ(m.ID), member.HasUserWith(user.Disabled(false))).Exist(ctx)
	return !hasOther, err
}

func owners(tx *database.Tx, teamID int64) *ent.MemberQuery {
	return tx.Member.Query().Where(member.WorkspaceID(teamID), member.Role(account.Owner))
}

// updateOldestOwner goes by the memberships' ids, which are in the order of joining whatever the nodes' clocks say.
func updateOldestOwner(ctx context.Context, tx *database.Tx, teamID int64) error {
	oldest, err := owners(tx, teamID).Order(member.ByID()).First(ctx)
	if err != nil {
		return err
	}
	return tx.Workspace.UpdateOneID(teamID).SetOldestOwnerID(oldest.UserID).Exec(ctx)
}
