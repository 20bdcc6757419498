package link

import (
	"context"
	"fmt"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// These bound a job's progress and a request key's result.
const (
	maxSkippedLinks = 20
	maxReasonLength = 200
)

// SkippedLink is a link that a replacement, or its undoing, left as it was.
type SkippedLink struct {
	LinkID int64  `json:"linkId"`
	Reason string `json:"reason"`
	// ShortURL is read for each answer. It is nil if the link has been purged.
	ShortURL *string `json:"-"`
}

// rewriteCounts is what a job that rewrites destinations has done so far.
type rewriteCounts struct {
	Changed int `json:"changed"`
	Skipped int `json:"skipped"`
	// SkippedLinks has the first of those.
	SkippedLinks []SkippedLink `json:"skippedLinks,omitempty"`
}

// counts lets generic code read the counts of any progress that embeds them.
func (c rewriteCounts) counts() rewriteCounts { return c }

func (c *rewriteCounts) skip(linkID int64, reason error) {
	c.Skipped++
	if len(c.SkippedLinks) < maxSkippedLinks {
		skipped := SkippedLink{LinkID: linkID, Reason: fmt.Sprintf("%.*s", maxReasonLength, reason.Error())}
		c.SkippedLinks = append(slices.Clip(c.SkippedLinks), skipped) // A step may run again.
	}
}

// rewrite is one step's new destinations. They are worked out before its transaction, because parsing them is slow.
type rewrite struct {
	caller        account.Caller
	kind          EventKind
	replacementID *string
	ids           []int64
	// change gives a copy of a link its new destinations, and validates them.
	change func(*ent.Link) error

	prepared map[int64]Result
}

// prepare works out the new destinations. If they make the links larger than one part, it drops the later links.
func (r *rewrite) prepare(ctx context.Context, client *ent.Client) error {
	links, err := client.Link.Query().Where(ownedBy(r.caller), database.In(entlink.FieldID, r.ids)).All(ctx)
	if err != nil {
		return err
	}
	r.prepared = map[int64]Result{}
	var bytes int64
	for _, l := range inOrderOf(r.ids, links) {
		if bytes >= maxPartCost {
			r.ids = r.ids[:slices.Index(r.ids, l.ID)]
			break
		}
		r.prepared[l.ID] = Result{Link: l, Err: r.change(l)}
		bytes += estimateSize(l).Bytes
	}
	return nil
}

func (r *rewrite) isPreparedFor(l *ent.Link) bool {
	prepared := r.prepared[l.ID].Link
	return prepared != nil && prepared.Revision == l.Revision
}

// edit is the rewrite's editFunc.
func (r *rewrite) edit(_ *unitOfWork, l *ent.Link) error {
	if !r.isPreparedFor(l) {
		return r.change(l)
	}
	prepared := r.prepared[l.ID]
	l.URL, l.FallbackURL, l.Rules = prepared.Link.URL, prepared.Link.FallbackURL, prepared.Link.Rules
	l.Variants = prepared.Link.Variants
	return prepared.Err
}

// storeRewrite stores the rewrite's leading links, and returns how many those are. It stops before a link that has been
// edited since it was prepared. If that is the first, it works that one out again, so that every step gets further.
func (s *Service) storeRewrite(
	ctx context.Context, tx *database.Tx, r *rewrite, counts *rewriteCounts,
) (handled int, _ error) {
	err := s.writeIn(ctx, tx, r.caller, func(u *unitOfWork) error {
		u.replacementID = r.replacementID
		u.tally.exempt = r.kind == Reverted // An undo adds about as much as its replacement did, and is finished.
		links, err := u.load(ctx, r.ids)
		if err != nil {
			return err
		}
		for _, id := range r.ids {
			if l := links[id]; handled > 0 && l != nil && !r.isPreparedFor(l) {
				return nil
			}
			result, err := u.editLink(ctx, links[id], r.kind, r.edit)
			if err != nil {
				return err
			}
			if result.Err == nil {
				counts.Changed++
			} else {
				counts.skip(id, result.Err)
			}
			handled++
		}
		return nil
	})
	return handled, err
}
