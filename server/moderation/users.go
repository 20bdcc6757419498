package moderation

import (
	"context"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/ticket"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Users returns a page of the accounts whose name contains search, newest first.
func (s *Service) Users(ctx context.Context, caller account.Caller, search string, request pagination.Request) (pagination.Page[ent.User], error) {
	search, err := text.SingleLine("search", "search", search, 1000)
	if err != nil {
		return pagination.Page[ent.User]{}, err
	}
	all := s.DB.Read.User.Query().Where(database.Contains(entuser.FieldUsernameKey, text.Fold(search)))
	return list(caller, all, byID("USERS", true, func(u *ent.User) int64 { return u.ID }), request,
		func(q *ent.UserQuery, window func(*entsql.Selector)) ([]*ent.User, error) {
			return q.Modify(window).All(ctx)
		})
}

// LinkCount counts the links of a user whom an admin was shown.
func (s *Service) LinkCount(ctx context.Context, user *ent.User) (int64, error) {
	n, err := s.DB.Read.Link.Query().Where(entlink.OwnerID(user.ID)).Count(ctx)
	return int64(n), err
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// AddUser creates an account.
func (s *Service) AddUser(ctx context.Context, caller account.Caller, username, password string, admin bool) (*ent.User, error) {
	if err := caller.RequireAdmin(); err != nil {
		return nil, err
	}
	return s.Accounts.Add(ctx, username, password, admin, func(tx *database.Tx) error {
		return s.record(ctx, tx, caller, action{what: either(admin, "Added the admin", "Added the account"), subject: username})
	})
}

// SetDisabled bars an account from signing in and stops its tokens, or lifts that.
func (s *Service) SetDisabled(ctx context.Context, caller account.Caller, id int64, disabled bool) (*ent.User, error) {
	return s.setStanding(ctx, caller, id, either(disabled, "Disabled the account", "Enabled the account"), func(u *ent.User) { u.Disabled = disabled })
}

// SetAdmin gives or takes an admin's rights.
func (s *Service) SetAdmin(ctx context.Context, caller account.Caller, id int64, admin bool) (*ent.User, error) {
	return s.setStanding(ctx, caller, id, either(admin, "Made an admin", "Removed an admin"), func(u *ent.User) { u.Admin = admin })
}

func (s *Service) setStanding(ctx context.Context, caller account.Caller, id int64, what string, change func(*ent.User)) (*ent.User, error) {
	return s.actOnUser(ctx, caller, id, action{what: what}, func(tx *database.Tx, user *ent.User) error {
		change(user)
		return account.UpdateStatus(ctx, tx, id, change)
	})
}

func (s *Service) actOnUser(ctx context.Context, caller account.Caller, id int64, a action, change func(*database.Tx, *ent.User) error) (user *ent.User, _ error) {
	err := s.act(ctx, caller, a, func(tx *database.Tx, a *action) (err error) {
		user, err = tx.User.Get(ctx, id)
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

// ResetLink returns the URL at which the user can choose a new password.
func (s *Service) ResetLink(ctx context.Context, caller account.Caller, id int64) (string, error) {
	var secret string
	_, err := s.actOnUser(ctx, caller, id, action{what: "Made a password-reset link"}, func(tx *database.Tx, _ *ent.User) (err error) {
		secret, err = s.Accounts.CreateResetTicket(ctx, tx, id)
		return err
	})
	return either(err == nil, s.AppURL+"/app/reset?token="+secret, ""), err
}

// Invite returns the URL at which one person can sign up.
func (s *Service) Invite(ctx context.Context, caller account.Caller, note string) (string, error) {
	var secret string
	err := s.act(ctx, caller, action{what: "Made an invitation"}, func(tx *database.Tx, a *action) (err error) {
		a.subject, err = text.SingleLine("note", "note", note, 200)
		if err == nil {
			secret, err = s.Accounts.Invite(ctx, tx, a.subject)
		}
		return err
	})
	return either(err == nil, s.AppURL+"/app/sign-up?invitation="+secret, ""), err
}

// Invitations returns those that can still be used, newest first.
func (s *Service) Invitations(ctx context.Context, caller account.Caller) ([]*ent.Ticket, error) {
	if err := caller.RequireAdmin(); err != nil {
		return nil, err
	}
	return s.DB.Read.Ticket.Query().Where(s.Accounts.OpenInvitations()).Order(ticket.ByID(entsql.OrderDesc())).All(ctx)
}

// RevokeInvitation withdraws an invitation.
func (s *Service) RevokeInvitation(ctx context.Context, caller account.Caller, id int64) error {
	return s.act(ctx, caller, action{what: "Withdrew an invitation"}, func(tx *database.Tx, a *action) error {
		invitation, err := tx.Ticket.Query().Where(ticket.ID(id), s.Accounts.OpenInvitations()).Only(ctx)
		if err != nil {
			return err
		}
		a.subject = invitation.Note
		return tx.Ticket.DeleteOneID(id).Exec(ctx)
	})
}
