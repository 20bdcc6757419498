package link

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/jobs"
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
	affected := 0
	return s.eachLink(ctx, scan{links: chosen.query(), order: OrderNewest.keyset()}, func(l *ent.Link) error {
		if !r.affects(l) {
			return nil
		}
		affected++
		if affected > maxReplacedLinks {
			return fault.At("filter", fault.Invalid,
				"More than 100,000 links have this text. Narrow the filter, and replace in parts.")
		}
		return s.parseInTurn(ctx, func() error {
			visit(l)
			return nil
		})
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
		if err == nil {
			preview.Changed++
		} else {
			preview.Skipped++
		}
	})
	if err != nil {
		return ReplaceResult{}, err
	}
	preview.Samples = slices.Concat(accepted, refused)
	return preview, nil
}

// replaceJob makes a replacement in the links that had the text when it began, each as it is by then, and each once.
type replaceJob = jobs.Job[replaceArguments, replaceProgress]

type replaceArguments struct {
	Actor         actor   `json:"actor"`
	ReplacementID string  `json:"replacementId"`
	Find          string  `json:"find"`
	Replace       string  `json:"replace"`
	LinkIDs       []int64 `json:"linkIds"`
}

type replaceProgress struct{ rewriteCounts }

// Replace changes the links in a job, which is finished even if the client leaves or the server stops.
func (s *Service) Replace(ctx context.Context, caller account.Caller, r Replacement) (result ReplaceResult, _ error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return result, err
	}
	var (
		ids    []int64
		growth int64
	)
	err := s.eachAffected(ctx, caller, r, func(l *ent.Link) {
		ids = append(ids, l.ID)
		growth += r.estimateGrowth(l)
	})
	if err != nil || ids == nil {
		return result, err
	}
	if err := s.requireRoomForJob(ctx, caller, growth); err != nil {
		return result, err
	}
	if err := s.takeEdits(caller, len(ids)); err != nil {
		return result, err
	}
	id := rand.Text()
	done, err := s.replacements.EnqueueAndRun(ctx, replaceJob{
		OwnerID: caller.OwnerID(),
		Arguments: replaceArguments{
			Actor: actorOf(caller), ReplacementID: id, Find: r.Find, Replace: r.Replace, LinkIDs: ids,
		},
	})
	result.Changed, result.Skipped = done.Changed, done.Skipped
	if done.Changed > 0 {
		result.ID = &id
	}
	return result, err
}

func (s *Service) planReplace(ctx context.Context, job replaceJob) (jobs.Step[replaceProgress], error) {
	arguments := job.Arguments
	remaining := arguments.LinkIDs[job.Progress.Changed+job.Progress.Skipped:]
	part, err := s.firstPart(ctx, s.db.Read, remaining, 0)
	if err != nil {
		return nil, err
	}
	r := &rewrite{
		caller:        arguments.Actor.caller(job.OwnerID),
		kind:          Updated,
		replacementID: &arguments.ReplacementID,
		ids:           part,
		change: func(l *ent.Link) error {
			_, err := s.replaceIn(l, Replacement{Find: arguments.Find, Replace: arguments.Replace})
			return err
		},
	}
	if err := s.parseInTurn(ctx, func() error { return r.prepare(ctx, s.db.Read) }); err != nil {
		return nil, err
	}
	return func(tx *database.Tx) (replaceProgress, bool, error) {
		progress := job.Progress
		handled, err := s.storeRewrite(ctx, tx, r, &progress.rewriteCounts)
		return progress, handled == len(remaining), err
	}, nil
}
