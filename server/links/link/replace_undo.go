package link

import (
	"context"
	"maps"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/linkevent"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

var errNoReplacement = fault.At("replacementId", fault.NotFound, "There is no such replacement.")

// UndoReplace brings back the destinations that a replacement changed, where they are still as it left them.
func (s *Service) UndoReplace(ctx context.Context, caller account.Caller, id string) (done ReplaceResult, _ error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return done, err
	}
	if !text.Storable(id) {
		return done, errNoReplacement
	}
	ctx = context.WithoutCancel(ctx)
	for lastLinkID := int64(0); ; {
		events, err := s.db.Read.LinkEvent.Query().
			Where(linkevent.ReplacementID(id), entsql.FieldGT(linkevent.FieldLinkID, lastLinkID)).
			Where(eventsOfLinks(ownedBy(caller))).
			Order(linkevent.ByLinkID()).Limit(MaxBatch).All(ctx)
		switch {
		case err != nil:
			return done, err
		case len(events) == 0 && lastLinkID == 0:
			return done, errNoReplacement
		case len(events) == 0:
			return done, nil
		}
		results, err := s.undoEvents(ctx, caller, events)
		if err != nil {
			return done, err
		}
		done.count(results)
		lastLinkID = events[len(events)-1].LinkID
	}
}

// undoEvents takes one event of each of several links.
func (s *Service) undoEvents(ctx context.Context, caller account.Caller, events []*ent.LinkEvent) ([]Result, error) {
	changes := map[int64][]schema.Change{}
	for _, event := range events {
		changes[event.LinkID] = event.Changes
	}
	ids := slices.Sorted(maps.Keys(changes))
	return s.editLinks(ctx, caller, ids, Reverted, func(_ *unitOfWork, l *ent.Link) error {
		untouched, err := stillHas(l, changes[l.ID])
		if err != nil {
			return err
		}
		if !untouched {
			return fault.New(fault.Invalid, "It has been edited since.")
		}
		accepted := Destinations(l)
		if err := undoChanges(l, changes[l.ID]); err != nil {
			return err
		}
		return s.validateDestinations(l, accepted)
	})
}

// eventsOfLinks is linkevent.HasLinkWith, except that it looks up each event's link, and does not first list all the
// links that match.
func eventsOfLinks(which predicate.Link) predicate.LinkEvent {
	return func(events *entsql.Selector) {
		links := entsql.Dialect(events.Dialect()).Select(entlink.FieldID).From(entsql.Table(entlink.Table))
		which(links)
		links.Where(entsql.ColumnsEQ(links.C(entlink.FieldID), events.C(linkevent.FieldLinkID)))
		events.Where(entsql.Exists(links))
	}
}
