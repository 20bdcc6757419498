package moderation

import (
	"context"
	"strings"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/blockedhost"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxReasonLength = 500
	maxHosts        = 100_000
)

// parseReason checks that the caller is an admin, and returns the cleaned reason. For nil, which unblocks, that is "".
func parseReason(caller account.Caller, reason *string) (string, error) {
	if err := caller.RequireAdmin(); err != nil || reason == nil {
		return "", err
	}
	line, err := text.SingleLine("reason", "reason", *reason, maxReasonLength)
	if err == nil && line == "" {
		err = fault.At("reason", fault.Invalid, "Give a reason. The link's owner will see it.")
	}
	return line, err
}

// BlockLink blocks a link, or unblocks it if the reason is nil. It returns the link with its owner loaded.
func (s *Service) BlockLink(
	ctx context.Context, caller account.Caller, id int64, optionalReason *string,
) (*ent.Link, error) {
	reason, err := parseReason(caller, optionalReason)
	if err != nil {
		return nil, err
	}
	name := "Blocked the link"
	if reason == "" {
		name = "Unblocked the link"
	}
	var l *ent.Link
	err = s.audited(ctx, caller, action{name: name, detail: reason}, func(tx *database.Tx, a *action) (err error) {
		l, err = tx.Link.Query().Where(entlink.ID(id)).WithOwner().Only(ctx)
		if err != nil {
			return err
		}
		if err := link.ShowAccountsAsOwners(ctx, tx.Client, l); err != nil {
			return err
		}
		a.subject = s.Links.ShortURL(l)
		l.Blocked = reason != ""
		l.BlockReason = reason
		return s.Links.SetBlocked(ctx, tx, l, reason)
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

// BlockLinksOf is BlockLink for the links of a user's personal workspace, and those that they made anywhere.
func (s *Service) BlockLinksOf(
	ctx context.Context, caller account.Caller, id int64, optionalReason *string,
) (*ent.User, error) {
	reason, err := parseReason(caller, optionalReason)
	if err != nil {
		return nil, err
	}
	a := action{name: "Blocked all links of", detail: reason}
	if reason == "" {
		a.name = "Unblocked all links of"
	}
	var finish func(context.Context) error
	user, err := s.auditedOnUser(ctx, caller, id, a, func(tx *database.Tx, _ *ent.User) (err error) {
		finish, err = s.Links.SetAllBlocked(ctx, tx, id, reason)
		return err
	})
	if err != nil {
		return nil, err
	}
	return user, finish(ctx)
}

// BlockHost blocks a host with its subdomains, or changes the reason. It closes the reports of the links to it.
func (s *Service) BlockHost(ctx context.Context, caller account.Caller, typed, reason string) error {
	if err := caller.RequireAdmin(); err != nil {
		return err
	}
	host, err := blocklist.ParseHostToBlock(typed)
	if err != nil {
		return err
	}
	err = s.auditedOnHost(ctx, caller, host, "Blocked the host", func(tx *database.Tx, a *action, _ bool) (err error) {
		a.detail, err = text.SingleLine("reason", "reason", reason, maxReasonLength)
		if err != nil {
			return err
		}
		count, err := tx.BlockedHost.Query().Count(ctx)
		if err != nil {
			return err
		}
		if count >= maxHosts {
			return fault.At("host", fault.Invalid,
				"At most 100,000 hosts can be blocked here. Put long lists in LINNET_BLOCKLIST.")
		}
		return tx.BlockedHost.Create().
			SetHost(a.subject).
			SetReason(a.detail).
			SetCreatedAt(database.Timestamp(s.Now())).
			Exec(ctx)
	})
	if err != nil {
		return err
	}
	// Afterwards, so that a long queue cannot delay the block. If this is interrupted, blocking again finishes it.
	return s.closeReportsOfHost(ctx, host)
}

// UnblockHost lifts BlockHost. It also takes hosts that BlockHost refuses, since a database may hold a block of one.
func (s *Service) UnblockHost(ctx context.Context, caller account.Caller, host string) error {
	const name = "Unblocked the host"
	return s.auditedOnHost(ctx, caller, host, name, func(_ *database.Tx, a *action, wasBlocked bool) error {
		if !wasBlocked {
			return fault.At("host", fault.NotFound, "No admin has blocked %s.", a.subject)
		}
		return nil
	})
}

// auditedOnHost takes the host off the list before it calls change.
func (s *Service) auditedOnHost(
	ctx context.Context, caller account.Caller, typed, name string,
	change func(tx *database.Tx, a *action, wasBlocked bool) error,
) error {
	return s.audited(ctx, caller, action{name: name}, func(tx *database.Tx, a *action) (err error) {
		a.subject, err = blocklist.ParseHost(typed)
		if err != nil {
			return err
		}
		if err := tx.Lock(ctx, "hosts"); err != nil {
			return err
		}
		n, err := tx.BlockedHost.Delete().Where(blockedhost.Host(a.subject)).Exec(ctx)
		if err != nil {
			return err
		}
		tx.Publish(database.Hosts, a.subject)
		return change(tx, a, n > 0)
	})
}

var hostOrder = pagination.Order[ent.BlockedHost]{
	Name:    "HOSTS",
	Columns: []string{blockedhost.FieldHost},
	Key:     func(h *ent.BlockedHost) []any { return []any{h.Host} },
}

// BlockedHosts returns a page of the hosts blocked by admins that contain search.
func (s *Service) BlockedHosts(
	ctx context.Context, caller account.Caller, search string, request pagination.Request,
) (pagination.Page[ent.BlockedHost], error) {
	search, err := parseSearch(search)
	if err != nil {
		return pagination.Page[ent.BlockedHost]{}, err
	}
	all := s.DB.Read.BlockedHost.Query().Where(database.Contains(blockedhost.FieldHost, strings.ToLower(search)))
	return listPage(caller, all, hostOrder, request,
		func(q *ent.BlockedHostQuery, window func(*entsql.Selector)) ([]*ent.BlockedHost, error) {
			return q.Modify(window).All(ctx)
		})
}
