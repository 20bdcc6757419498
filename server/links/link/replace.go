package link

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

const (
	maxReplacedLinks = 100_000
	maxSamples       = 50
	// maxReplaceBytes bounds the two texts together. It is more than the longest destination.
	maxReplaceBytes = 40_000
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

// ReplaceResult is what a replacement or its undoing did, or would do.
type ReplaceResult struct {
	ID               *string
	Changed, Skipped int
	Samples          []*Sample
}

func (r *ReplaceResult) count(results []Result) {
	for _, result := range results {
		if result.Err == nil {
			r.Changed++
		} else {
			r.Skipped++
		}
	}
}

// spellingIn returns the text to find as the destination spells it, or "" if that does not have it.
func (r Replacement) spellingIn(location string) string {
	for _, find := range destination.Spellings(r.Find) {
		if strings.Contains(location, find) {
			return find
		}
	}
	return ""
}

func (r Replacement) affects(l *ent.Link) bool {
	return slices.ContainsFunc(Destinations(l), func(location string) bool { return r.spellingIn(location) != "" })
}

// replaceIn makes the replacement in memory, and validates it. changed is filled in even if that fails.
func (s *Service) replaceIn(l *ent.Link, r Replacement) (changed []*Sample, _ error) {
	accepted := Destinations(l)
	l.Rules = slices.Clone(l.Rules) // Copies of the link share its rules.
	for i, shared := range l.Rules {
		l.Rules[i] = new(*shared)
	}
	for _, field := range destinationFields(l) {
		find := r.spellingIn(*field)
		if find == "" {
			continue
		}
		// A result that is too long to be accepted need not be built whole.
		times := 1 + maxReplaceBytes/max(1, len(r.Replace)-len(find))
		sample := &Sample{LinkID: l.ID, Before: *field, After: strings.Replace(*field, find, r.Replace, times)}
		changed = append(changed, sample)
		*field = sample.After
	}
	return changed, s.validateDestinations(l, accepted)
}

// eachAffected calls visit with the chosen links that have the text.
func (s *Service) eachAffected(ctx context.Context, caller account.Caller, r Replacement, visit func(*ent.Link)) error {
	switch {
	case r.Find == "" || r.Find == r.Replace:
		return fault.At("find", fault.Invalid, "Give the text to find, and something else to put in its place.")
	case len(r.Find)+len(r.Replace) > maxReplaceBytes:
		return fault.At("find", fault.Invalid, "The two texts can have at most 40,000 bytes together.")
	}
	if err := checkBatchSize(len(r.IDs)); err != nil {
		return err
	}
	chosen, err := s.selectLinks(ctx, caller, r.Filter)
	if err != nil {
		return err
	}
	if r.IDs != nil {
		chosen.restrictToIDs(r.IDs)
	}
	fetch := func(window func(*entsql.Selector)) ([]*ent.Link, error) {
		ctx, releaseMemory := fair.OpenMemoryScope(ctx)
		defer releaseMemory()
		return chosen.query().Modify(window).All(ctx)
	}
	affected := 0
	return pagination.Each(OrderNewest.keyset(), fetch, func(l *ent.Link) error {
		if !r.affects(l) {
			return nil
		}
		affected++
		if affected > maxReplacedLinks {
			return fault.At("filter", fault.Invalid,
				"More than 100,000 links have this text. Narrow the filter, and replace in parts.")
		}
		visit(l)
		return nil
	})
}

// PreviewReplace says what Replace would do.
func (s *Service) PreviewReplace(ctx context.Context, caller account.Caller, r Replacement) (ReplaceResult, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return ReplaceResult{}, err
	}
	var (
		preview           ReplaceResult
		accepted, refused []*Sample
	)
	err := s.eachAffected(ctx, caller, r, func(l *ent.Link) {
		samples, err := s.replaceIn(l, r)
		for _, sample := range samples {
			sample.ShortURL = s.ShortURL(l)
			if err == nil && len(accepted) < maxSamples {
				accepted = append(accepted, sample)
			} else if err != nil && len(refused) < maxSamples {
				sample.Problem = new(err.Error())
				refused = append(refused, sample)
			}
		}
		preview.count([]Result{{Err: err}})
	})
	if err != nil {
		return ReplaceResult{}, err
	}
	preview.Samples = slices.Concat(accepted, refused)
	return preview, nil
}

// Replace changes the links a batch at a time, each as it is by then. It goes on if the client leaves. If the server
// stops halfway, the changed links' histories still have the replacement's id, so it can be undone.
func (s *Service) Replace(ctx context.Context, caller account.Caller, r Replacement) (done ReplaceResult, _ error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return done, err
	}
	var ids []int64
	if err := s.eachAffected(ctx, caller, r, func(l *ent.Link) { ids = append(ids, l.ID) }); err != nil {
		return done, err
	}
	ctx = context.WithoutCancel(ctx)
	id := rand.Text()
	for chunk := range slices.Chunk(ids, MaxBatch) {
		results, err := s.editLinks(ctx, caller, chunk, Updated, func(u *unitOfWork, l *ent.Link) error {
			u.replacementID = &id
			_, err := s.replaceIn(l, r)
			return err
		})
		if err != nil {
			return done, err
		}
		done.count(results)
	}
	if done.Changed > 0 {
		done.ID = &id
	}
	return done, nil
}
