package link

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strings"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/linkevent"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxReplaced = 100_000
	maxSamples  = 50
	// maxTextsBytes is more than the longest destination.
	maxTextsBytes = 40_000
)

// Replacement is text to replace in the destinations of some links.
type Replacement struct {
	Find, Replace string
	// IDs, unless nil, narrows what passes the filter.
	IDs    []int64
	Filter Filter
}

// Sample is one destination before and after a replacement.
type Sample struct {
	LinkID                  int64
	ShortURL, Before, After string
	Problem                 *string
}

// Replaced is what a replacement or its undoing did, or would do.
type Replaced struct {
	ID               *string
	Changed, Skipped int
	Samples          []*Sample
}

// edit returns the edit that makes the replacement, and the destinations that it changes.
func (r Replacement) edit(l *ent.Link) (_ Edit, changed []*Sample) {
	after := &ent.Link{URL: l.URL, FallbackURL: l.FallbackURL}
	for _, rule := range l.Rules {
		after.Rules = append(after.Rules, new(*rule))
	}
	for _, location := range locations(after) {
		if find := r.foundIn(*location); find != "" {
			// A result that is too long to be accepted need not be built whole.
			n := 1 + maxTextsBytes/max(1, len(r.Replace)-len(find))
			changed = append(changed, &Sample{LinkID: l.ID, Before: *location, After: strings.Replace(*location, find, r.Replace, n)})
			*location = changed[len(changed)-1].After
		}
	}
	return Edit{URL: Set(&after.URL), FallbackURL: Set(&after.FallbackURL), Rules: Set(&after.Rules)}, changed
}

// foundIn returns the text to find as the location spells it, or "".
func (r Replacement) foundIn(location string) string {
	for _, find := range destination.Spellings(r.Find) {
		if strings.Contains(location, find) {
			return find
		}
	}
	return ""
}

// eachAffected calls visit with the links that have the text.
func (s *Service) eachAffected(ctx context.Context, caller account.Caller, r Replacement, visit func(*ent.Link)) error {
	switch {
	case r.Find == "" || r.Find == r.Replace:
		return fault.At("find", fault.Invalid, "Give the text to find, and something else to put in its place.")
	case len(r.Find)+len(r.Replace) > maxTextsBytes:
		return fault.At("find", fault.Invalid, "The two texts can have at most 40,000 bytes together.")
	}
	chosen, err := s.find(ctx, caller, r.Filter)
	if err := cmp.Or(checkBatch(len(r.IDs)), err); err != nil {
		return err
	}
	if r.IDs != nil {
		chosen.narrowTo(r.IDs)
	}
	n := 0
	return pagination.Each(OrderNewest.keyset(), func(window func(*entsql.Selector)) ([]*ent.Link, error) {
		return chosen.query().Modify(window).All(ctx)
	}, func(l *ent.Link) error {
		if !slices.ContainsFunc(locations(l), func(location *string) bool { return r.foundIn(*location) != "" }) {
			return nil
		}
		n++
		if n > maxReplaced {
			return fault.At("filter", fault.Invalid, "More than 100,000 links have this text. Narrow the filter, and replace in parts.")
		}
		visit(l)
		return nil
	})
}

// PreviewReplace says what Replace would do.
func (s *Service) PreviewReplace(ctx context.Context, caller account.Caller, r Replacement) (preview Replaced, _ error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return preview, err
	}
	var accepted, refused []*Sample
	err := s.eachAffected(ctx, caller, r, func(l *ent.Link) {
		edit, samples := r.edit(l)
		count, kept, problem := &preview.Changed, &accepted, (*string)(nil)
		if err := s.applyDestinations(l, edit); err != nil {
			count, kept, problem = &preview.Skipped, &refused, new(err.Error())
		}
		*count++
		for _, sample := range samples[:min(len(samples), maxSamples-len(*kept))] {
			sample.ShortURL, sample.Problem = s.ShortURL(l), problem
			*kept = append(*kept, sample)
		}
	})
	if err != nil {
		return Replaced{}, err
	}
	preview.Samples = slices.Concat(accepted, refused)
	return preview, nil
}

// Replace changes the links a batch at a time, each as it is by then. It goes on if
// the client leaves; what a stopping server leaves half done can be undone from any link's history.
func (s *Service) Replace(ctx context.Context, caller account.Caller, r Replacement) (done Replaced, _ error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return done, err
	}
	var ids []int64
	if err := s.eachAffected(ctx, caller, r, func(l *ent.Link) { ids = append(ids, l.ID) }); err != nil {
		return done, err
	}
	ctx, id := context.WithoutCancel(ctx), rand.Text()
	for batch := range slices.Chunk(ids, MaxBatch) {
		err := done.add(s.edit(ctx, caller, batch, Updated, func(w *work, l *ent.Link) error {
			w.replacement = &id
			edit, _ := r.edit(l)
			return s.applyDestinations(l, edit)
		}))
		if err != nil {
			return done, err
		}
	}
	if done.Changed > 0 {
		done.ID = &id
	}
	return done, nil
}

func (r *Replaced) add(results []Result, err error) error {
	for _, result := range results {
		if result.Err == nil {
			r.Changed++
		} else {
			r.Skipped++
		}
	}
	return err
}

// UndoReplace brings back the destinations that a replacement changed, where they are still as it left them.
func (s *Service) UndoReplace(ctx context.Context, caller account.Caller, id string) (done Replaced, _ error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return done, err
	}
	ctx = context.WithoutCancel(ctx)
	for after := int64(0); text.Storable(id); {
		events, err := s.db.Read.LinkEvent.Query().
			Where(linkevent.ReplacementID(id), entsql.FieldGT(linkevent.FieldLinkID, after), ofLinks(ownedBy(caller))).Order(linkevent.ByLinkID()).Limit(MaxBatch).All(ctx)
		if err != nil || len(events) == 0 && after > 0 {
			return done, err
		}
		if len(events) == 0 {
			break
		}
		byLink := map[int64]*ent.LinkEvent{}
		for _, event := range events {
			byLink[event.LinkID], after = event, event.LinkID
		}
		err = done.add(s.edit(ctx, caller, slices.Sorted(maps.Keys(byLink)), Reverted, func(_ *work, l *ent.Link) error { return s.undoIfUntouched(l, byLink[l.ID]) }))
		if err != nil {
			return done, err
		}
	}
	return done, fault.At("replacementId", fault.NotFound, "There is no such replacement.")
}

// ofLinks is linkevent.HasLinkWith, but looks up each event's link and does not list all that match.
func ofLinks(which predicate.Link) predicate.LinkEvent {
	return func(events *entsql.Selector) {
		links := entsql.Dialect(events.Dialect()).Select(entlink.FieldID).From(entsql.Table(entlink.Table))
		which(links)
		events.Where(entsql.Exists(links.Where(entsql.ColumnsEQ(links.C(entlink.FieldID), events.C(linkevent.FieldLinkID)))))
	}
}

func (s *Service) undoIfUntouched(l *ent.Link, event *ent.LinkEvent) error {
	redo := &ent.LinkEvent{}
	for _, change := range event.Changes {
		redo.Changes = append(redo.Changes, schema.Change{Field: change.Field, Before: change.After})
	}
	left, redoErr := undo(l, []*ent.LinkEvent{redo})
	past, undoErr := undo(l, []*ent.LinkEvent{event})
	if err := errors.Join(redoErr, undoErr); err != nil {
		return err
	}
	if !slices.EqualFunc(settings(left), settings(l), func(a, b setting) bool { return bytes.Equal(recorded(a.value), recorded(b.value)) }) {
		return fault.New(fault.Invalid, "It has been edited since.")
	}
	return s.applyDestinations(l, allOf(past))
}
