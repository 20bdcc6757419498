// Package moderation is what admins do to accounts, links and hosts, from the app and
// from the command line. Each change and its entry in the audit log are written in one transaction.
package moderation

import (
	"context"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/clicks/privacy"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/certificate"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/audit"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/mail"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	"github.com/linnetlinks/linnet/server/watch"
)

// Service has admins' actions. A method that takes a caller checks that it is an admin. Only UpdateDomain also serves a
// workspace's owners.
type Service struct {
	DB        *database.DB
	Accounts  *account.Service
	Links     *link.Service
	Blocklist *blocklist.List
	Domains   *domain.Set
	Fetching  *watch.Switch
	Privacy   privacy.Settings
	// Certificates is nil unless built-in HTTPS is on.
	Certificates *certificate.Service
	// Edits is the rate at which an account can change things.
	Edits *ratelimit.Limiter
	// AppURL is what invitations and reset links start with.
	AppURL string
	Now    func() time.Time

	// outbox is nil on a server that sends no mail.
	outbox *mail.Outbox
}

// action is an entry for the audit log. A change may fill in the subject and detail once it knows them.
type action struct {
	name, subject, detail string
	// workspaceID is the team whose log gets the entry too, if any.
	workspaceID int64
}

// audited checks that the caller is an admin, runs change, and writes the audit log in the same transaction.
func (s *Service) audited(
	ctx context.Context, caller account.Caller, a action, change func(*database.Tx, *action) error,
) error {
	if err := caller.RequireAdmin(); err != nil {
		return err
	}
	err := s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := account.ConfirmAdmin(ctx, tx, caller); err != nil {
			return err
		}
		if err := change(tx, &a); err != nil {
			return err
		}
		return s.writeAudit(ctx, tx, caller, a)
	})
	if ent.IsNotFound(err) {
		return fault.At("id", fault.NotFound, "That no longer exists.")
	}
	return err
}

func (s *Service) writeAudit(ctx context.Context, tx *database.Tx, caller account.Caller, a action) error {
	entry := s.entryOf(caller, a)
	if err := audit.Write(ctx, tx, entry); err != nil || a.workspaceID == 0 {
		return err
	}
	return audit.WriteForWorkspace(ctx, tx, a.workspaceID, entry)
}

func (s *Service) entryOf(caller account.Caller, a action) audit.Entry {
	entry := audit.Entry{At: s.Now(), Action: a.name, Subject: a.subject, Detail: a.detail}
	if !caller.Operator {
		entry.Username = &caller.User.Username
	}
	return entry
}

// Actions returns a page of the audit log, newest first.
func (s *Service) Actions(
	ctx context.Context, caller account.Caller, request pagination.Request,
) (pagination.Page[ent.AdminAction], error) {
	order := orderByID("ACTIONS", true, func(a *ent.AdminAction) int64 { return a.ID })
	return listPage(caller, s.DB.Read.AdminAction.Query(), order, request,
		func(q *ent.AdminActionQuery, window func(*entsql.Selector)) ([]*ent.AdminAction, error) {
			return q.Modify(window).All(ctx)
		})
}
