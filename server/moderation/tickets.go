package moderation

import (
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/ticket"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Invite returns the URL at which one person can sign up.
func (s *Service) Invite(ctx context.Context, caller account.Caller, note string) (string, error) {
	var secret string
	err := s.audited(ctx, caller, action{name: "Made an invitation"}, func(tx *database.Tx, a *action) (err error) {
		a.subject, err = text.SingleLine("note", "note", note, 200)
		if err == nil {
			secret, err = s.Accounts.Invite(ctx, tx, caller, a.subject)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return s.invitationURL(secret), nil
}

func (s *Service) invitationURL(secret string) string {
	return s.AppURL + "/app/sign-up?invitation=" + secret
}

// Invitations returns those that can still be used, newest first.
func (s *Service) Invitations(ctx context.Context, caller account.Caller) ([]*ent.Ticket, error) {
	if err := caller.RequireAdmin(); err != nil {
		return nil, err
	}
	return s.DB.Read.Ticket.Query().Where(s.Accounts.OpenInvitations()).Order(ticket.ByID(entsql.OrderDesc())).All(ctx)
}

// RevokeInvitation voids an invitation.
func (s *Service) RevokeInvitation(ctx context.Context, caller account.Caller, id int64) error {
	return s.audited(ctx, caller, action{name: "Revoked an invitation"}, func(tx *database.Tx, a *action) error {
		invitation, err := tx.Ticket.Query().Where(ticket.ID(id), s.Accounts.OpenInvitations()).Only(ctx)
		if err != nil {
			return err
		}
		a.subject = invitation.Note
		return tx.Ticket.DeleteOneID(id).Exec(ctx)
	})
}

// ResetLink returns the URL at which the user can choose a new password.
func (s *Service) ResetLink(ctx context.Context, caller account.Caller, id int64) (string, error) {
	var secret string
	a := action{name: "Made a password-reset link"}
	_, err := s.auditedOnUser(ctx, caller, id, a, func(tx *database.Tx, _ *ent.User) (err error) {
		secret, err = s.Accounts.CreateResetTicket(ctx, tx, caller, id)
		return err
	})
	if err != nil {
		return "", err
	}
	return s.resetURL(secret), nil
}

func (s *Service) resetURL(secret string) string { return s.AppURL + "/app/reset?token=" + secret }

// ResetLinks returns a page of those that can still be used, newest first, with the account that each is for.
func (s *Service) ResetLinks(
	ctx context.Context, caller account.Caller, request pagination.Request,
) (pagination.Page[ent.Ticket], error) {
	order := orderByID("RESET_LINKS", true, func(t *ent.Ticket) int64 { return t.ID })
	return listPage(caller, s.DB.Read.Ticket.Query().Where(s.Accounts.OpenResetTickets()), order, request,
		func(q *ent.TicketQuery, window func(*entsql.Selector)) ([]*ent.Ticket, error) {
			tickets, err := q.WithUser().Modify(window).All(ctx)
			// An account can be deleted between the queries.
			return slices.DeleteFunc(tickets, func(t *ent.Ticket) bool { return t.Edges.User == nil }), err
		})
}

// RevokeResetLink voids a reset link.
func (s *Service) RevokeResetLink(ctx context.Context, caller account.Caller, id int64) error {
	a := action{name: "Revoked a password-reset link"}
	return s.audited(ctx, caller, a, func(tx *database.Tx, a *action) error {
		user, err := tx.Ticket.Query().Where(ticket.ID(id), s.Accounts.OpenResetTickets()).QueryUser().Only(ctx)
		if err != nil {
			return err
		}
		a.subject = user.Username
		return tx.Ticket.DeleteOneID(id).Exec(ctx)
	})
}
