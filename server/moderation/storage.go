package moderation

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/storage"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// SetDefaultStorageLimit sets the limit of accounts that have none of their own.
func (s *Service) SetDefaultStorageLimit(ctx context.Context, caller account.Caller, limit storage.Limit) error {
	a := action{name: "Set the default storage limit", subject: limit.String()}
	if limit == storage.Default {
		a.subject = "built-in"
	}
	return s.audited(ctx, caller, a, func(tx *database.Tx, _ *action) error {
		_, err := tx.SQL.ExecContext(ctx, `UPDATE instances SET storage_limit = $1`, limit.Column())
		return err
	})
}

// SetStorageLimit sets one account's limit.
func (s *Service) SetStorageLimit(
	ctx context.Context, caller account.Caller, id int64, limit storage.Limit,
) (*ent.User, error) {
	a := action{name: "Set the storage limit", detail: limit.String()}
	return s.auditedOnUser(ctx, caller, id, a, func(tx *database.Tx, user *ent.User) error {
		return storeStorageLimit(ctx, tx, user, limit)
	})
}

// SetTeamStorageLimit gives a team a limit of its own. With the default, it counts against its oldest owner again.
func (s *Service) SetTeamStorageLimit(
	ctx context.Context, caller account.Caller, id int64, limit storage.Limit,
) (team *Workspace, _ error) {
	a := action{name: "Set the storage limit", detail: limit.String(), workspaceID: id}
	err := s.audited(ctx, caller, a, func(tx *database.Tx, a *action) (err error) {
		team, err = findTeam(ctx, tx.Client, "id", id)
		if err != nil {
			return err
		}
		a.subject = team.label()
		return storeStorageLimit(ctx, tx, team.Row, limit)
	})
	if err != nil {
		return nil, err
	}
	return team, nil
}

// storeStorageLimit sets the limit in the row of an account or of a team's placeholder.
func storeStorageLimit(ctx context.Context, tx *database.Tx, row *ent.User, limit storage.Limit) error {
	row.StorageLimit = limit.Column()
	_, err := tx.SQL.ExecContext(ctx, `UPDATE users SET storage_limit = $1 WHERE id = $2`, row.StorageLimit, row.ID)
	return err
}
