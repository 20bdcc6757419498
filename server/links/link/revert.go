package link

import (
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/linkevent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// eventsPerQuery is how many events are read at once where their sizes are not known. One can have 1 MiB.
const eventsPerQuery = 20

// Revert gives a link the settings that it had right after an event, by undoing all later ones. The password stays.
// expectedRevision is as in Update.
func (s *Service) Revert(
	ctx context.Context, caller account.Caller, id, eventID int64, expectedRevision *int64,
) Result {
	if err := caller.RequireScope(account.Write); err != nil {
		return Result{Err: err}
	}
	// What the settings were cannot change, so they are worked out before the transaction.
	past, err := s.requireLink(ctx, caller, id, expectedRevision)
	if err != nil {
		return Result{Err: err}
	}
	accepted, acceptedImage := Destinations(past), cardImage(past)
	if err := s.undoEventsAfter(ctx, past, eventID); err != nil {
		return Result{Err: err}
	}
	// The old settings must pass today's checks, like any others.
	if err := s.parseInTurn(ctx, func() error { return s.validate(past, accepted) }); err != nil {
		return Result{Err: err}
	}
	if err := s.refuseListedCardImage(past, acceptedImage); err != nil {
		return Result{Err: err}
	}
	return One(s.editLinks(ctx, caller, []int64{id}, Reverted, func(u *unitOfWork, l *ent.Link) error {
		if err := checkRevision(l, expectedRevision); err != nil {
			return err
		}
		for _, stored := range storedSettings {
			stored.value(l).Set(stored.value(past))
		}
		if err := setPrimary(l, l.PrimaryCode); err != nil {
			return err
		}
		return u.useStoredTagNames(ctx, l)
	}))
}

// undoEventsAfter takes a link back to an event, in memory.
func (s *Service) undoEventsAfter(ctx context.Context, l *ent.Link, eventID int64) error {
	for revision, reached := l.Revision, false; !reached; revision -= eventsPerQuery {
		err := inMemoryScope(ctx, func(ctx context.Context) error {
			events, err := s.db.Read.LinkEvent.Query().
				Where(linkevent.LinkID(l.ID), linkevent.IDGTE(eventID)).
				Where(linkevent.RevisionLTE(revision), linkevent.RevisionGT(revision-eventsPerQuery)).
				Order(linkevent.ByRevision(entsql.OrderDesc())).All(ctx)
			if err != nil {
				return err
			}
			for _, event := range events {
				if event.ID == eventID {
					reached = true
					return nil
				}
				if err := undoChanges(l, event.Changes); err != nil {
					return err
				}
			}
			if len(events) < eventsPerQuery {
				return fault.At("eventId", fault.NotFound, "The link has no such event.")
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// settingNamed returns false for what history records but cannot bring back, such as the password.
func settingNamed(name string) (setting, bool) {
	i := slices.IndexFunc(storedSettings, func(s setting) bool { return s.name == name })
	if i < 0 {
		return setting{}, false
	}
	return storedSettings[i], true
}

// undoChanges gives the link, in memory, the values that it had before the changes.
func undoChanges(l *ent.Link, changes []schema.Change) error {
	for _, change := range changes {
		if s, ok := settingNamed(change.Field); ok {
			if err := s.setFromJSON(l, change.Before); err != nil {
				return err
			}
		}
	}
	return nil
}

// stillHas reports whether the link has the values that the changes gave it.
func stillHas(l *ent.Link, changes []schema.Change) (bool, error) {
	for _, change := range changes {
		s, ok := settingNamed(change.Field)
		if !ok {
			continue
		}
		// The stored JSON is decoded and encoded again, because PostgreSQL reorders its keys.
		var changed ent.Link
		if err := s.setFromJSON(&changed, change.After); err != nil {
			return false, err
		}
		if s.compareKey(&changed) != s.compareKey(l) {
			return false, nil
		}
	}
	return true, nil
}
