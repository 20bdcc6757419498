package link

import (
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/linkcheck"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// URLHash returns what is stored as url_hash. The field is out of date in a link that a change has just returned.
func URLHash(l *ent.Link) int64 { return hashText(l.URL) }

// IsShortLink reports whether requesting a URL would be a visit to one of this server's links.
func (s *Service) IsShortLink(url string) bool { return s.destinations.IsShortLink(url) }

// WithLocked calls do with those of the links that are the owner's, a part at a time, each in a transaction that has
// locked the owner and their rows.
func (s *Service) WithLocked(
	ctx context.Context, ownerID int64, ids []int64, do func(*database.Tx, []*ent.Link) error,
) error {
	const maxPart = 200 // This is background work, so it must not hold the lock for long.
	for ids = distinct(ids); len(ids) > 0; {
		part, err := s.firstPart(ctx, s.db.Read, ids[:min(len(ids), maxPart)], 0)
		if err != nil {
			return err
		}
		ids = ids[len(part):]
		err = s.db.Write(ctx, func(tx *database.Tx) error {
			if err := lockOwner(ctx, tx, ownerID); err != nil {
				return err
			}
			if err := lockLinks(ctx, tx, part); err != nil {
				return err
			}
			links, err := tx.Link.Query().Where(database.In(entlink.FieldID, part)).Order(entlink.ByID()).All(ctx)
			if err != nil {
				return err
			}
			return do(tx, slices.DeleteFunc(links, func(l *ent.Link) bool { return l.OwnerID != ownerID }))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// SetBroken stores whether each of WithLocked's links is broken, and tells the caches and the feed of changes.
func (s *Service) SetBroken(ctx context.Context, tx *database.Tx, links []*ent.Link, broken map[int64]bool) error {
	var (
		ids  []int64
		rows []database.Row
		feed []*events.Event
	)
	for _, l := range links {
		if l.Broken == broken[l.ID] {
			continue
		}
		cause := events.Cause{Type: events.LinkRecovered, At: s.now()}
		if broken[l.ID] {
			cause.Type = events.LinkBroken
		}
		ids, feed = append(ids, l.ID), append(feed, cause.Of(l))
		rows = append(rows, database.Row{entlink.FieldID: l.ID, entlink.FieldBroken: broken[l.ID]})
	}
	if ids == nil {
		return nil
	}
	if err := publishCodesOf(ctx, tx, ids); err != nil {
		return err
	}
	if err := tx.Update(ctx, entlink.Table, rows); err != nil {
		return err
	}
	return events.Append(ctx, tx, feed)
}

// forbidsFetching is watch.WhyNotFetched for the settings besides the destination.
func forbidsFetching(l *ent.Link) bool {
	return l.NeverFetch || l.MaxClicks != nil || l.PasswordHash != ""
}

// dropFetched clears the fetched title, icon and broken state of a link, where an edit has made them out of date.
func dropFetched(before, l *ent.Link) {
	if l.URL != before.URL {
		l.Broken, l.PageTitle, l.PageIcon = false, "", ""
	}
	if forbidsFetching(l) || changesSplit(before, l) {
		l.Broken = false
	}
}

// storeDroppedChecks stores what dropFetched did. Other edits leave those columns alone.
func (u *unitOfWork) storeDroppedChecks(ctx context.Context) error {
	var (
		redirected, forbidden []int64
		rows                  []database.Row
	)
	for _, p := range u.pending {
		before, l := p.before, p.link
		switch {
		case before == nil:
			continue
		case l.URL != before.URL || changesSplit(before, l):
			redirected = append(redirected, l.ID)
		case forbidsFetching(l) && !forbidsFetching(before):
			forbidden = append(forbidden, l.ID)
		}
		if l.Broken != before.Broken || l.PageTitle != before.PageTitle || l.PageIcon != before.PageIcon {
			rows = append(rows, database.Row{
				entlink.FieldID: l.ID, entlink.FieldBroken: l.Broken,
				entlink.FieldPageTitle: l.PageTitle, entlink.FieldPageIcon: l.PageIcon,
			})
		}
	}
	err := u.tx.Update(ctx, entlink.Table, rows)
	if err == nil && redirected != nil {
		_, err = u.tx.LinkCheck.Delete().Where(database.In(linkcheck.FieldLinkID, redirected)).Exec(ctx)
	}
	if err == nil && forbidden != nil {
		err = u.tx.LinkCheck.Update().Where(database.In(linkcheck.FieldLinkID, forbidden)).
			SetState(schema.HealthUnchecked).SetReason("").SetMovedTo("").SetFailures(0).
			ClearDueAt().ClearHTTPStatus().ClearCheckedAt().ClearFailingSince().Exec(ctx)
	}
	return err
}
