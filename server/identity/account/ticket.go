package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/ent/ticket"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// A ticket is a secret that works once: an invitation, or a password reset if it has a user.
const (
	invitationLifetime = 7 * 24 * time.Hour
	resetLifetime      = 24 * time.Hour
	maxInvitations     = 1000
)

// Only a hash of a ticket's secret is stored, so that a copy of the database opens no account.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func (s *Service) openInvitation(secret string) predicate.Ticket {
	return ticket.And(ticket.Hash(hashSecret(secret)), s.OpenInvitations())
}

// OpenInvitations is the condition on tickets with which somebody can still sign up.
func (s *Service) OpenInvitations() predicate.Ticket {
	return ticket.And(ticket.UserIDIsNil(), ticket.ExpiresAtGT(s.now()))
}

// Invite returns the secret of a new invitation.
func (s *Service) Invite(ctx context.Context, tx *database.Tx, note string) (string, error) {
	if s.mode == SignUpClosed {
		return "", fault.New(fault.Invalid,
			"Sign-up is closed on this server, also to those with an invitation. Set LINNET_SIGNUP=invite.")
	}
	open, err := tx.Ticket.Query().Where(s.OpenInvitations()).Count(ctx)
	if err != nil {
		return "", err
	}
	if open >= maxInvitations {
		return "", fault.New(fault.Invalid, "At most 1,000 invitations can be open. Withdraw one first.")
	}
	return s.issueTicket(ctx, tx, tx.Ticket.Create().SetNote(note), invitationLifetime)
}

// CreateResetTicket returns the secret with which the user can choose a new password, and voids any earlier one.
func (s *Service) CreateResetTicket(ctx context.Context, tx *database.Tx, userID int64) (string, error) {
	if _, err := tx.Ticket.Delete().Where(ticket.UserID(userID)).Exec(ctx); err != nil {
		return "", err
	}
	return s.issueTicket(ctx, tx, tx.Ticket.Create().SetNote("").SetUserID(userID), resetLifetime)
}

func (s *Service) issueTicket(
	ctx context.Context, tx *database.Tx, create *ent.TicketCreate, lifetime time.Duration,
) (string, error) {
	secret := rand.Text()
	now := database.Timestamp(s.now())
	if _, err := tx.Ticket.Delete().Where(ticket.ExpiresAtLTE(now)).Exec(ctx); err != nil {
		return "", err
	}
	return secret, create.SetHash(hashSecret(secret)).SetCreatedAt(now).SetExpiresAt(now.Add(lifetime)).Exec(ctx)
}

// ResetPassword uses up the secret of CreateResetTicket, ends the user's sessions, and starts a new one.
func (s *Service) ResetPassword(ctx context.Context, secret, password, client string) (IssuedToken, error) {
	valid := ticket.And(ticket.Hash(hashSecret(secret)), ticket.ExpiresAtGT(s.now()))
	invalid := fault.At("token", fault.Invalid,
		"This reset link has been used or has expired. Ask an admin for a new one.")
	user, err := s.db.Read.Ticket.Query().Where(valid).QueryUser().Only(ctx)
	if ent.IsNotFound(err) {
		return IssuedToken{}, invalid
	}
	if err != nil {
		return IssuedToken{}, err
	}
	user.PasswordHash, err = s.hasher.Hash(ctx, "password", password, minPasswordLength)
	if err != nil {
		return IssuedToken{}, err
	}
	err = s.db.Write(ctx, func(tx *database.Tx) error {
		deleted, err := tx.Ticket.Delete().Where(valid).Exec(ctx)
		if err != nil {
			return err
		}
		if deleted == 0 {
			return invalid
		}
		return setPassword(ctx, tx, user, user.PasswordHash, "")
	})
	if err != nil {
		return IssuedToken{}, err
	}
	return s.startSession(ctx, user, client)
}
