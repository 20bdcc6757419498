package moderation

import (
	"context"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Users returns a page of the accounts whose name contains search, newest first.
func (s *Service) Users(
	ctx context.Context, caller account.Caller, search string, request pagination.Request,
) (pagination.Page[ent.User], error) {
	search, err := parseSearch(search)
	if err != nil {
		return pagination.Page[ent.User]{}, err
	}
	all := s.DB.Read.User.Query().Where(accountsNamed(search))
	order := orderByID("USERS", true, func(u *ent.User) int64 { return u.ID })
	return listPage(caller, all, order, request,
		func(q *ent.UserQuery, window func(*entsql.Selector)) ([]*ent.User, error) {
			return q.Modify(window).All(ctx)
		})
}

func accountsNamed(search string) predicate.User {
	return entuser.And(account.Live(), database.Contains(entuser.FieldUsernameKey, text.Fold(search)))
}

// LinkCount counts a user's links. It has no caller to check, so pass only a user that this service returned.
func (s *Service) LinkCount(ctx context.Context, user *ent.User) (int64, error) {
	n, err := s.DB.Read.Link.Query().Where(entlink.OwnerID(user.ID)).Count(ctx)
	return int64(n), err
}

// LinkCountElsewhere is LinkCount for the links that a user made, and that are outside their personal workspace.
func (s *Service) LinkCountElsewhere(ctx context.Context, user *ent.User) (int64, error) {
	n, err := s.DB.Read.Link.Query().Where(entlink.CreatorID(user.ID), entlink.OwnerIDNEQ(user.ID)).Count(ctx)
	return int64(n), err
}

// AddUser creates an account.
func (s *Service) AddUser(
	ctx context.Context, caller account.Caller, username, password string, admin bool,
) (*ent.User, error) {
	if err := caller.RequireAdmin(); err != nil {
		return nil, err
	}
	a := action{name: "Added the account", subject: username}
	if admin {
		a.name = "Added the admin"
	}
	return s.Accounts.Add(ctx, username, password, admin, func(tx *database.Tx) error {
		return s.writeAudit(ctx, tx, caller, a)
	})
}

// SetDisabled bars an account from signing in and stops its tokens, or allows both again.
func (s *Service) SetDisabled(ctx context.Context, caller account.Caller, id int64, disabled bool) (*ent.User, error) {
	name := "Enabled the account"
	if disabled {
		name = "Disabled the account"
	}
	return s.updateStatus(ctx, caller, id, name, func(u *ent.User) { u.Disabled = disabled })
}

// SetAdmin gives or takes an admin's rights.
func (s *Service) SetAdmin(ctx context.Context, caller account.Caller, id int64, admin bool) (*ent.User, error) {
	name := "Removed an admin"
	if admin {
		name = "Made an admin"
	}
	return s.updateStatus(ctx, caller, id, name, func(u *ent.User) { u.Admin = admin })
}

func (s *Service) updateStatus(
	ctx context.Context, caller account.Caller, id int64, name string, change func(*ent.User),
) (*ent.User, error) {
	return s.auditedOnUser(ctx, caller, id, action{name: name}, func(tx *database.Tx, user *ent.User) error {
		change(user)
		return account.UpdateStatus(ctx, tx, id, change)
	})
}

func (s *Service) auditedOnUser(
	ctx context.Context, caller account.Caller, id int64, a action, change func(*database.Tx, *ent.User) error,
) (user *ent.User, _ error) {
	err := s.audited(ctx, caller, a, func(tx *database.Tx, a *action) (err error) {
		user, err = tx.User.Query().Where(entuser.ID(id), account.Live()).Only(ctx)
		if err != nil {
			return err
		}
		a.subject = user.Username
		return change(tx, user)
	})
	if err != nil {
		return nil, err
	}
	return user, nil
}
