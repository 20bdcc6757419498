package moderation

import (
	"cmp"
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

// parseReason returns the reason for a block, or for lifting one "".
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

// BlockLink stops a link for a reason, or with nil lifts that. The link comes with its owner.
func (s *Service) BlockLink(ctx context.Context, caller account.Caller, id int64, given *string) (*ent.Link, error) {
	reason, err := parseReason(caller, given)
	if err != nil {
		return nil, err
	}
	var l *ent.Link
	err = s.act(ctx, caller, action{what: either(reason != "", "Blocked the link", "Unblocked the link"), detail: reason}, func(tx *database.Tx, a *action) (err error) {
		l, err = tx.Link.Query().Where(entlink.ID(id)).WithOwner().Only(ctx)
		if err != nil {
			return err
		}
		a.subject, l.Blocked, l.BlockReason = s.Links.ShortURL(l), reason != "", reason
		if err := link.SetBlocked(ctx, tx, l.OwnerID, reason, entlink.ID(id)); err != nil {
			return err
		}
		return tx.Link.UpdateOneID(id).SetBlockReason(reason).Exec(ctx) // It may have been blocked for another.
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

// BlockLinksOf is BlockLink for all of a user's links.
func (s *Service) BlockLinksOf(ctx context.Context, caller account.Caller, id int64, given *string) (*ent.User, error) {
	reason, err := parseReason(caller, given)
	if err != nil {
		return nil, err
	}
	a := action{what: either(reason != "", "Blocked all links of", "Unblocked all links of"), detail: reason}
	return s.actOnUser(ctx, caller, id, a, func(tx *database.Tx, _ *ent.User) error { return link.SetBlocked(ctx, tx, id, reason) })
}

// BlockHost blocks a host with its subdomains, or changes the reason.
func (s *Service) BlockHost(ctx context.Context, caller account.Caller, host, reason string) error {
	return s.actOnHost(ctx, caller, host, "Blocked the host", func(tx *database.Tx, a *action, _ bool) (err error) {
		a.detail, err = text.SingleLine("reason", "reason", reason, maxReasonLength)
		if err != nil {
			return err
		}
		if n, err := tx.BlockedHost.Query().Count(ctx); err != nil || n >= maxHosts {
			return cmp.Or[error](err, fault.At("host", fault.Invalid, "At most 100,000 hosts can be blocked here. Put long lists in LINNET_BLOCKLIST."))
		}
		return tx.BlockedHost.Create().SetHost(a.subject).SetReason(a.detail).SetCreatedAt(database.Timestamp(s.Now())).Exec(ctx)
	})
}

// UnblockHost lifts BlockHost.
func (s *Service) UnblockHost(ctx context.Context, caller account.Caller, host string) error {
	return s.actOnHost(ctx, caller, host, "Unblocked the host", func(_ *database.Tx, a *action, wasBlocked bool) error {
		if !wasBlocked {
			return fault.At("host", fault.NotFound, "No admin has blocked %s.", a.subject)
		}
		return nil
	})
}

// actOnHost takes the host off the list before it calls change.
func (s *Service) actOnHost(ctx context.Context, caller account.Caller, typed, what string, change func(tx *database.Tx, a *action, wasBlocked bool) error) error {
	return s.act(ctx, caller, action{what: what}, func(tx *database.Tx, a *action) (err error) {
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

var alphabetical = pagination.Order[ent.BlockedHost]{
	Name: "HOSTS", Columns: []string{blockedhost.FieldHost}, Key: func(h *ent.BlockedHost) []any { return []any{h.Host} },
}

// BlockedHosts returns a page of the admins' hosts that contain search.
func (s *Service) BlockedHosts(ctx context.Context, caller account.Caller, search string, request pagination.Request) (pagination.Page[ent.BlockedHost], error) {
	search, err := text.SingleLine("search", "search", search, 1000)
	if err != nil {
		return pagination.Page[ent.BlockedHost]{}, err
	}
	all := s.DB.Read.BlockedHost.Query().Where(database.Contains(blockedhost.FieldHost, strings.ToLower(search)))
	return list(caller, all, alphabetical, request,
		func(q *ent.BlockedHostQuery, window func(*entsql.Selector)) ([]*ent.BlockedHost, error) {
			return q.Modify(window).All(ctx)
		})
}
