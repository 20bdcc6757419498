package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/ent/ticket"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

// A ticket is a secret that works once. Without a TicketKind, it is an invitation, or an admin's reset link if it has
// a user.
const (
	// InvitationLifetime is also that of an invitation to a team.
	InvitationLifetime = 7 * 24 * time.Hour
	resetLifetime      = 24 * time.Hour
	maxInvitations     = 1000
)

// HashSecret returns what is stored of a ticket's secret, so that a copy of the database opens no account.
func HashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// ErrVoidInvitation refuses a sign-up whose invitation does not work.
var ErrVoidInvitation = fault.At("invitation", fault.Invalid,
	"This invitation has been used, has expired, or was revoked.")

func (s *Service) openInvitation(secret string) predicate.Ticket {
	return ticket.And(ticket.Hash(HashSecret(secret)), s.OpenInvitations())
}

func (s *Service) openResetTicket(secret string) predicate.Ticket {
	return ticket.Or(ticket.And(ticket.Hash(HashSecret(secret)), s.OpenResetTickets()), s.openMailedReset(secret))
}

// OpenInvitations is the condition on tickets with which somebody can still sign up.
func (s *Service) OpenInvitations() predicate.Ticket {
	return ticket.And(ticket.UserIDIsNil(), s.openTickets())
}

// OpenResetTickets is the condition on tickets with which somebody can still choose a password.
func (s *Service) OpenResetTickets() predicate.Ticket {
	return ticket.And(ticket.HasUserWith(Live()), s.openTickets())
}

// openTickets is the condition on tickets that have not expired, and whose creator, if one is recorded, is still an
// admin who can sign in.
func (s *Service) openTickets() predicate.Ticket {
	creatorIsAdmin := func(tickets *entsql.Selector) {
		users := entsql.Table(entuser.Table)
		admins := entsql.Select(users.C(entuser.FieldID)).From(users)
		entuser.And(entuser.Admin(true), entuser.Disabled(false), Live())(admins)
		tickets.Where(entsql.In(tickets.C(ticket.FieldCreatorID), admins))
	}
	return ticket.And(ticket.Kind(""), ticket.ExpiresAtGT(s.now()), ticket.Or(ticket.CreatorIDIsNil(), creatorIsAdmin))
}

// Invite returns the secret of a new invitation.
func (s *Service) Invite(ctx context.Context, tx *database.Tx, creator Caller, note string) (string, error) {
	if s.mode == SignUpClosed {
		return "", fault.New(fault.Invalid,
			"Sign-up is closed on this server, also to those with an invitation. Set LINNET_SIGNUP=invite.")
	}
	open, err := tx.Ticket.Query().Where(s.OpenInvitations()).Count(ctx)
	if err != nil {
		return "", err
	}
	if open >= maxInvitations {
		return "", fault.New(fault.Invalid, "At most 1,000 invitations can be open. Revoke one first.")
	}
	return s.issueTicket(ctx, tx, creator, tx.Ticket.Create().SetNote(note), InvitationLifetime)
}

// CreateResetTicket returns the secret with which the user can choose a new password, and voids any earlier one.
func (s *Service) CreateResetTicket(
	ctx context.Context, tx *database.Tx, creator Caller, userID int64,
) (string, error) {
	if s.passwordsOff {
		return "", ErrPasswordsOff
	}
	resets := ticket.KindIn("", string(MailedResetTicket))
	if _, err := tx.Ticket.Delete().Where(ticket.UserID(userID), resets).Exec(ctx); err != nil {
		return "", err
	}
	return s.issueTicket(ctx, tx, creator, tx.Ticket.Create().SetNote("").SetUserID(userID), resetLifetime)
}

func (s *Service) issueTicket(
	ctx context.Context, tx *database.Tx, creator Caller, create *ent.TicketCreate, lifetime time.Duration,
) (string, error) {
	if creator.Operator {
		create.SetCreatorName("")
	} else {
		create.SetCreatorID(creator.User.ID).SetCreatorName(creator.User.Username)
	}
	secret := rand.Text()
	now := database.Timestamp(s.now())
	if _, err := tx.Ticket.Delete().Where(ticket.ExpiresAtLTE(now)).Exec(ctx); err != nil {
		return "", err
	}
	return secret, create.SetHash(HashSecret(secret)).SetCreatedAt(now).SetExpiresAt(now.Add(lifetime)).Exec(ctx)
}

// CheckInvitation returns the fault with which SignUp would refuse the invitation. It uses nothing up.
func (s *Service) CheckInvitation(ctx context.Context, invitation string, trial bool) error {
	if err := s.ticketChecks.Take(ratelimit.Source(ctx), 1); err != nil {
		return err
	}
	_, err := s.checkSignUp(ctx, s.db.Read, SignUp{Invitation: invitation, Trial: trial})
	return err
}
