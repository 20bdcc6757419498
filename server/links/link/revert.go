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

// Revert gives a link the settings that it had right after an event, by undoing all later ones. The password stays.
func (s *Service) Revert(ctx context.Context, caller account.Caller, id, eventID int64) Result {
	return One(s.editLinks(ctx, caller, []int64{id}, Reverted, func(u *unitOfWork, l *ent.Link) error {
		events, err := u.tx.LinkEvent.Query().Where(linkevent.LinkID(id), linkevent.IDGTE(eventID)).
			Order(linkevent.ByRevision(entsql.OrderDesc())).All(ctx)
		if err != nil {
			return err
		}
		if len(events) == 0 || events[len(events)-1].ID != eventID {
			return fault.At("eventId", fault.NotFound, "The link has no such event.")
		}
		accepted := Destinations(l)
		for _, event := range events[:len(events)-1] {
			if err := undoChanges(l, event.Changes); err != nil {
				return err
			}
		}
		// The old settings must pass today's checks, like any others.
		if err := s.validate(l, accepted); err != nil {
			return err
		}
		if err := setPrimary(l, l.PrimaryCode); err != nil {
			return err
		}
		return u.useStoredTagNames(ctx, l)
	}))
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
