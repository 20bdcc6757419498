package link

import (
	"context"
	"log/slog"
	"slices"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	entreport "github.com/linnetlinks/linnet/ent/report"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// AdminFilter chooses among everybody's links.
type AdminFilter struct {
	Search  string
	OwnerID *int64
	Blocked *bool
}

var latestFirst = pagination.Order[ent.Link]{
	Name: "ALL", Columns: []string{entlink.FieldID}, Descending: true, Key: func(l *ent.Link) []any { return []any{l.ID} },
}

// All returns a page of everybody's links, with their owners, to an admin.
func (s *Service) All(ctx context.Context, caller account.Caller, filter AdminFilter, request pagination.Request) (none pagination.Page[ent.Link], _ error) {
	if err := caller.RequireAdmin(); err != nil {
		return none, err
	}
	words, err := searchWords(filter.Search)
	if err != nil {
		return none, err
	}
	all := s.db.Read.Link.Query()
	for _, word := range words {
		if _, _, isShortURL := s.codeIn(word); !isShortURL {
			all.Where(hasText([]string{text.Fold(word)}))
			continue
		}
		id, err := s.Locate(ctx, caller, word)
		if err != nil {
			return none, err
		}
		all.Where(entlink.ID(id))
	}
	if filter.OwnerID != nil {
		all.Where(entlink.OwnerID(*filter.OwnerID))
	}
	if filter.Blocked != nil && *filter.Blocked {
		all.Where(isBlocked())
	} else if filter.Blocked != nil {
		all.Where(entlink.Not(isBlocked()))
	}
	p, err := pagination.Read(latestFirst, request, func(window func(*entsql.Selector)) ([]*ent.Link, error) {
		return all.Clone().WithOwner().Modify(window).All(ctx)
	})
	p.Count = all.Count
	return p, err
}

// Locate tells an admin the id of the link with a code or short URL, or 0.
func (s *Service) Locate(ctx context.Context, caller account.Caller, address string) (int64, error) {
	if err := caller.RequireAdmin(); err != nil {
		return 0, err
	}
	if on, code, ok := s.codeIn(address); ok {
		return s.linkAt(ctx, on.Name, code)
	}
	return s.linkAt(ctx, "", address)
}

// SetBlocked blocks those of an owner's links that match and are not blocked yet,
// and closes their reports. An empty reason lifts their blocks instead.
func SetBlocked(ctx context.Context, tx *database.Tx, ownerID int64, reason string, which ...predicate.Link) error {
	if err := lockOwner(ctx, tx, ownerID); err != nil {
		return err
	}
	blocked, chosen := reason != "", entlink.And(append(which, entlink.OwnerID(ownerID))...)
	families, err := tx.Code.Query().Where(entcode.HasLinkWith(chosen, entlink.Blocked(!blocked))).Select(entcode.FieldFamily).Strings(ctx)
	if err != nil {
		return err
	}
	tx.Publish(database.Codes, families...)
	if blocked {
		if _, err := tx.Report.Delete().Where(entreport.HasLinkWith(chosen)).Exec(ctx); err != nil {
			return err
		}
	}
	return tx.Link.Update().Where(chosen, entlink.Blocked(!blocked)).SetBlocked(blocked).SetBlockReason(reason).Exec(ctx)
}

// FollowBlocklist marks the links that the blocklist holds, after each change to it
// and until ctx ends. Only filters and totals wait for the marks: redirects and
// statuses ask the list itself.
func (s *Service) FollowBlocklist(ctx context.Context, log *slog.Logger) {
	for retry := (<-chan time.Time)(nil); ; {
		select {
		case <-ctx.Done():
			return
		case <-s.blocklist.Changed:
		case <-retry:
		}
		retry = nil
		if err := s.markListed(ctx); err != nil && ctx.Err() == nil {
			log.Warn("cannot mark the links that the blocklist holds yet", "error", err)
			retry = time.After(10 * time.Second)
		}
	}
}

func (s *Service) markListed(ctx context.Context) error {
	sum := s.blocklist.Checksum()
	instance, err := s.db.Read.Instance.Query().Only(ctx)
	if err != nil || instance.BlocklistSum == sum {
		return err
	}
	note := func(sum int64) error {
		return s.db.Write(ctx, func(tx *database.Tx) error { return tx.Instance.Update().SetBlocklistSum(sum).Exec(ctx) })
	}
	// Until the end, the marks are those of no list at all.
	if err := note(-1); err != nil {
		return err
	}
	for after := int64(0); ; {
		start := time.Now()
		links, err := s.db.Read.Link.Query().Where(entlink.IDGT(after)).Order(entlink.ByID()).Limit(MaxBatch).All(ctx)
		if err != nil {
			return err
		}
		if err := s.flipMarks(ctx, links); err != nil {
			return err
		}
		if len(links) < MaxBatch {
			return note(sum)
		}
		after = links[len(links)-1].ID
		time.Sleep(min(time.Since(start), 100*time.Millisecond)) // Leaves half of a core to visitors.
	}
}

func (s *Service) flipMarks(ctx context.Context, links []*ent.Link) error {
	wrong := slices.DeleteFunc(slices.Clone(links), func(l *ent.Link) bool { return l.Listed == (s.listed(l) != "") })
	if len(wrong) == 0 {
		return nil
	}
	return s.db.Write(ctx, func(tx *database.Tx) error {
		for _, l := range wrong {
			// An edit since it was read has marked the link itself.
			if err := tx.Link.Update().Where(entlink.ID(l.ID), entlink.Revision(l.Revision)).SetListed(!l.Listed).Exec(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}
