package moderation

import (
	"context"
	"fmt"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entmail "github.com/linnetlinks/linnet/ent/mail"
	"github.com/linnetlinks/linnet/ent/ticket"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/mail"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

// The kinds of mail. Both have the admin's name, and an invitation has its ticket's id.
const (
	invitationMail = "invitation to sign up"
	testMail       = "test"
)

const invitationBody = `%s invites you to make an account at %s, where you can create and manage short links.

To sign up, open this link within 7 days. It works once.

%s

If you do not know who that is, ignore this mail.
`

const testBody = `%s, an admin at %s, has sent this mail to test the server's settings.

It has arrived, so they work. There is nothing to do.
`

// UseMail turns on what needs mail.
func (s *Service) UseMail(outbox *mail.Outbox) {
	s.outbox = outbox
	outbox.Register(invitationMail, s.writeInvitation)
	outbox.Register(testMail, s.writeTest)
}

// auditedMail is audited for an action that sends one mail. prepare, if set, returns the id that the mail is about.
func (s *Service) auditedMail(
	ctx context.Context, caller account.Caller, name, kind, typed string,
	prepare func(tx *database.Tx, address string) (int64, error),
) error {
	if err := caller.RequireAdmin(); err != nil {
		return err
	}
	address, err := s.outbox.Admit(ctx, caller.RateLimitKey(), true, typed)
	if err != nil {
		return err
	}
	return s.audited(ctx, caller, action{name: name, subject: address}, func(tx *database.Tx, _ *action) (err error) {
		order := mail.Order{Kind: kind, To: address, Name: caller.User.Username}
		if prepare != nil {
			order.ID, err = prepare(tx, address)
		}
		if err != nil {
			return err
		}
		return s.outbox.Add(ctx, tx, order)
	})
}

// InviteByMail mails an invitation to sign up. The address becomes its note.
func (s *Service) InviteByMail(ctx context.Context, caller account.Caller, typed string) error {
	reserve := func(tx *database.Tx, address string) (int64, error) {
		invited, err := tx.Ticket.Query().Where(s.Accounts.OpenInvitations(), ticket.NoteEqualFold(address)).Exist(ctx)
		if err != nil {
			return 0, err
		}
		if invited {
			return 0, fault.At("address", fault.Taken,
				"%s has an open invitation. Revoke it to send a new one.", address)
		}
		return s.Accounts.ReserveInvitation(ctx, tx, caller, address)
	}
	return s.auditedMail(ctx, caller, "Mailed an invitation", invitationMail, typed, reserve)
}

// SendTestMail queues a mail whose fate shows whether the settings work.
func (s *Service) SendTestMail(ctx context.Context, caller account.Caller, typed string) error {
	return s.auditedMail(ctx, caller, "Sent a test mail", testMail, typed, nil)
}

func (s *Service) writeInvitation(
	ctx context.Context, tx *database.Tx, order mail.Order, secret string,
) (*mail.Message, error) {
	reserved, err := tx.Ticket.Query().Where(ticket.ID(order.ID), s.Accounts.OpenInvitations()).Only(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	body := fmt.Sprintf(invitationBody, mail.Quote(order.Name), s.AppURL, s.invitationURL(secret))
	return &mail.Message{Subject: "You are invited to make an account", Body: body},
		s.Accounts.ActivateTicket(ctx, tx, reserved, secret, account.InvitationLifetime)
}

func (s *Service) writeTest(_ context.Context, _ *database.Tx, order mail.Order, _ string) (*mail.Message, error) {
	return &mail.Message{Subject: "A test mail", Body: fmt.Sprintf(testBody, mail.Quote(order.Name), s.AppURL)}, nil
}

// Mails returns a page of recent mail, newest first. With failing, it has only what was given up or is being retried.
func (s *Service) Mails(
	ctx context.Context, caller account.Caller, request pagination.Request, failing bool,
) (pagination.Page[ent.Mail], error) {
	all := s.DB.Read.Mail.Query()
	if failing {
		all.Where(entmail.StateIn(mail.Queued, mail.Failed), entmail.LastErrorNEQ(""))
	}
	order := orderByID("MAILS", true, func(m *ent.Mail) int64 { return m.ID })
	return listPage(caller, all, order, request,
		func(q *ent.MailQuery, window func(*entsql.Selector)) ([]*ent.Mail, error) {
			return q.Modify(window).All(ctx)
		})
}
