package link

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/linkevent"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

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
)

type setting struct {
	name  string
	value any // Points into the link.
}

// settings lists what history records and can bring back.
func settings(l *ent.Link) []setting {
	return []setting{
		{"url", &l.URL}, {"code", &l.PrimaryCode}, {"title", &l.Title}, {"tags", &l.TagNames},
		{"expiresAt", &l.ExpiresAt}, {"redirectStatus", &l.RedirectStatus}, {"enabled", &l.Enabled},
		{"startsAt", &l.StartsAt}, {"fallbackUrl", &l.FallbackURL}, {"maxClicks", &l.MaxClicks}, {"forwardQuery", &l.ForwardQuery}, {"rules", &l.Rules},
	}
}

// recorded returns a value as JSON, or nil if it is not set.
func recorded(value any) json.RawMessage {
	// Most settings are unset, and encoding them all showed in the profile of an import.
	if v := reflect.Indirect(reflect.ValueOf(value)); v.Kind() != reflect.Bool && v.IsZero() {
		return nil
	}
	encoded, _ := json.Marshal(value) // Strings, numbers and checked times always encode.
	if slices.Contains([]string{"null", `""`, "[]"}, string(encoded)) {
		return nil
	}
	return encoded
}

func differences(before, after *ent.Link) []schema.Change {
	changes, earlier := []schema.Change{}, settings(before)
	for i, setting := range settings(after) {
		if was, is := recorded(earlier[i].value), recorded(setting.value); !bytes.Equal(was, is) {
			changes = append(changes, schema.Change{Field: setting.name, Before: was, After: is})
		}
	}
	if before.PasswordHash != after.PasswordHash {
		isSet := func(l *ent.Link) json.RawMessage { return recorded(map[bool]string{true: "set"}[l.PasswordHash != ""]) }
		changes = append(changes, schema.Change{Field: "password", Before: isSet(before), After: isSet(after)})
	}
	var channels []string
	for _, code := range after.Edges.Codes[len(before.Edges.Codes):] {
		if code.Channel != nil {
			channels = append(channels, *code.Channel)
		}
	}
	if channels != nil {
		changes = append(changes, schema.Change{Field: "channels", After: recorded(channels)})
	}
	return changes
}

func (w *work) storeEvents(ctx context.Context) error {
	events := make([]database.Row, len(w.entries))
	for i, e := range w.entries {
		var token *string
		if !e.by.Credential.Session {
			token = &e.by.Credential.Name
		}
		changes, _ := json.Marshal(e.changes) // Its values are JSON already.
		events[i] = database.Row{
			linkevent.FieldLinkID:        e.link.ID,
			linkevent.FieldRevision:      e.link.Revision,
			linkevent.FieldKind:          string(e.kind),
			linkevent.FieldAt:            w.at,
			linkevent.FieldUsername:      e.by.User.Username,
			linkevent.FieldTokenName:     token,
			linkevent.FieldReplacementID: w.replacement,
			linkevent.FieldChanges:       json.RawMessage(changes),
		}
		if e.link.Revision > maxEvents {
			_, err := w.tx.LinkEvent.Delete().Where(linkevent.LinkID(e.link.ID), linkevent.RevisionLT(oldestRevision(e.link))).Exec(ctx)
			if err != nil {
				return err
			}
		}
	}
	return w.tx.Insert(ctx, linkevent.Table, events)
}

func oldestRevision(l *ent.Link) int64 { return max(1, l.Revision-maxEvents+1) }

var newestFirst = pagination.Order[ent.LinkEvent]{
	Name: "HISTORY", Descending: true, Key: func(e *ent.LinkEvent) []any { return []any{e.Revision} },
}

// History returns the same page of the histories of links that the caller was given, by link.
func (s *Service) History(ctx context.Context, caller account.Caller, links []*ent.Link, request pagination.Request) (map[int64]pagination.Page[ent.LinkEvent], error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	pages := map[int64]pagination.Page[ent.LinkEvent]{}
	var ranges []predicate.LinkEvent
	for _, l := range links {
		p, err := pagination.Numbered(newestFirst, request, l.Revision, oldestRevision(l), func(n int64) *ent.LinkEvent { return &ent.LinkEvent{Revision: n} })
		if err != nil {
			return nil, err
		}
		p.Count = func(context.Context) (int, error) { return int(min(l.Revision, maxEvents)), nil }
		pages[l.ID] = p
		if len(p.Rows) > 0 {
			newest, oldest := p.Rows[0].Revision, p.Rows[len(p.Rows)-1].Revision
			ranges = append(ranges, linkevent.And(linkevent.LinkID(l.ID), linkevent.RevisionLTE(newest), linkevent.RevisionGTE(oldest)))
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

// Revert gives a link the settings that it had right after an event, by undoing all later ones.
func (s *Service) Revert(ctx context.Context, caller account.Caller, id, eventID int64) Result {
	return One(s.edit(ctx, caller, []int64{id}, Reverted, func(w *work, l *ent.Link) error {
		events, err := w.tx.LinkEvent.Query().Where(linkevent.LinkID(id), linkevent.IDGTE(eventID)).
			Order(linkevent.ByRevision(entsql.OrderDesc())).All(ctx)
		if err != nil {
			return err
		}
		if len(events) == 0 || events[len(events)-1].ID != eventID {
			return fault.At("eventId", fault.NotFound, "The link has no such event.")
		}
		past, err := undo(l, events[:len(events)-1])
		if err != nil {
			return err
		}
		// The old settings pass today's checks like any edit.
		if err := s.apply(l, allOf(past)); err != nil {
			return err
		}
		l.Enabled = past.Enabled
		if err := setPrimary(l, past.PrimaryCode); err != nil {
			return err
		}
		return w.spellTags(ctx, l)
	}))
}

// undo returns a link with just the settings that l had before the events, which run from newest to oldest.
func undo(l *ent.Link, events []*ent.LinkEvent) (*ent.Link, error) {
	values := map[string]json.RawMessage{}
	for _, setting := range settings(l) {
		values[setting.name] = recorded(setting.value)
	}
	for _, event := range events {
		for _, change := range event.Changes {
			values[change.Field] = change.Before
		}
	}
	past := &ent.Link{}
	for _, setting := range settings(past) {
		if value := values[setting.name]; value != nil {
			if err := json.Unmarshal(value, setting.value); err != nil {
				return nil, err
			}
		}
	}
	return past, nil
}
