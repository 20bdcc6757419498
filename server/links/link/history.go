package link

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/linkevent"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

// maxEvents is how many events a link keeps. Older ones are deleted.
const maxEvents = 1000

// EventKind is what happened to a link.
type EventKind string

// The kinds of event. They are stored.
const (
	Created    EventKind = "CREATED"
	Updated    EventKind = "UPDATED"
	CodesAdded EventKind = "CODES_ADDED"
	Trashed    EventKind = "TRASHED"
	Restored   EventKind = "RESTORED"
	StatsReset EventKind = "STATS_RESET"
	Reverted   EventKind = "REVERTED"
	Moved      EventKind = "MOVED"
)

// differences returns what history records about a change to a link.
func differences(before, after *ent.Link) []schema.Change {
	changes := []schema.Change{}
	for _, s := range storedSettings {
		if was, is := s.toJSON(before), s.toJSON(after); !bytes.Equal(was, is) {
			changes = append(changes, schema.Change{Field: s.name, Before: was, After: is})
		}
	}
	if before.PasswordHash != after.PasswordHash {
		change := schema.Change{Field: "password", Before: passwordMarker(before), After: passwordMarker(after)}
		changes = append(changes, change)
	}
	var codes []string
	for _, code := range after.Edges.Codes[len(before.Edges.Codes):] {
		if code.Channel == nil && before.ID != 0 && code.Text != after.PrimaryCode {
			codes = append(codes, code.Text)
		}
	}
	channels, channelChanges := channelDifferences(before, after)
	changes = append(appendAdded(changes, "channels", channels), channelChanges...)
	return appendAdded(changes, "codes", codes)
}

func appendAdded(changes []schema.Change, field string, added []string) []schema.Change {
	if added != nil {
		changes = append(changes, schema.Change{Field: field, After: encodeJSON(added)})
	}
	return changes
}

var passwordSet = json.RawMessage(`"set"`)

// passwordMarker says that a link has a password, and nothing about it.
func passwordMarker(l *ent.Link) json.RawMessage {
	if l.PasswordHash == "" {
		return nil
	}
	return passwordSet
}

func (u *unitOfWork) storeEvents(ctx context.Context) error {
	events := make([]database.Row, len(u.pending))
	for i, p := range u.pending {
		events[i] = database.Row{
			linkevent.FieldLinkID:        p.link.ID,
			linkevent.FieldRevision:      p.link.Revision,
			linkevent.FieldKind:          string(p.kind),
			linkevent.FieldAt:            p.at,
			linkevent.FieldUsername:      p.event.Username,
			linkevent.FieldTokenName:     p.event.TokenName,
			linkevent.FieldReplacementID: p.event.ReplacementID,
			linkevent.FieldChanges:       p.encodedChanges,
		}
	}
	return u.tx.Insert(ctx, linkevent.Table, events)
}

// pruneEvents deletes the events that the pending ones push out of their links' histories.
func (u *unitOfWork) pruneEvents(ctx context.Context) error {
	for _, p := range u.pending {
		if p.link.Revision > maxEvents {
			if err := u.pruneEventsOf(ctx, p.link); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *unitOfWork) pruneEventsOf(ctx context.Context, l *ent.Link) error {
	ctx, releaseMemory := fair.OpenMemoryScope(ctx)
	defer releaseMemory()
	tooOld := linkevent.And(linkevent.LinkID(l.ID), linkevent.RevisionLT(oldestRevision(l)))
	if isMeasured(l) {
		events, err := u.tx.LinkEvent.Query().Where(tooOld).All(ctx)
		if err != nil {
			return err
		}
		for _, event := range events {
			u.resize(l, -eventBytes(event, encodeJSON(event.Changes)))
		}
	}
	_, err := u.tx.LinkEvent.Delete().Where(tooOld).Exec(ctx)
	return err
}

func oldestRevision(l *ent.Link) int64 { return max(1, l.Revision-maxEvents+1) }

var newestFirst = pagination.Order[ent.LinkEvent]{
	Name: "HISTORY", Descending: true, Key: func(e *ent.LinkEvent) []any { return []any{e.Revision} },
}

// History returns the same page of each link's history, by link. The links must have come from this service, for this
// caller. Revisions have no gaps, so the pages are worked out first, and one query then fills them all.
func (s *Service) History(
	ctx context.Context, caller account.Caller, links []*ent.Link, request pagination.Request,
) (map[int64]pagination.Page[ent.LinkEvent], error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	placeholder := func(revision int64) *ent.LinkEvent { return &ent.LinkEvent{Revision: revision} }
	pages := map[int64]pagination.Page[ent.LinkEvent]{}
	var ranges []predicate.LinkEvent
	for _, l := range links {
		page, err := pagination.Numbered(newestFirst, request, l.Revision, oldestRevision(l), placeholder)
		if err != nil {
			return nil, err
		}
		page.Count = func(context.Context) (int, error) { return int(min(l.Revision, maxEvents)), nil }
		pages[l.ID] = page
		if len(page.Rows) > 0 {
			ranges = append(ranges, linkevent.And(
				linkevent.LinkID(l.ID),
				linkevent.RevisionLTE(page.Rows[0].Revision),
				linkevent.RevisionGTE(page.Rows[len(page.Rows)-1].Revision),
			))
		}
	}
	return pages, database.InChunks(ranges, func(chunk []predicate.LinkEvent) error {
		events, err := s.db.Read.LinkEvent.Query().Where(linkevent.Or(chunk...)).All(ctx)
		for _, event := range events {
			rows := pages[event.LinkID].Rows
			rows[rows[0].Revision-event.Revision] = event
		}
		return err
	})
}
