package link

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/identity/account"
)

const (
	// maxFeedEvents is how many events any workspace keeps at most.
	maxFeedEvents = 5_000_000
	// storagePerFeedEvent is how much of a storage limit allows one event.
	storagePerFeedEvent = 1 << 10
)

// blockChange is what a block or its end changes, as the API names it.
var blockChange = []string{"blockReason"}

// feedEvents returns what the feed tells of the pending links, once they have their ids.
func (u *unitOfWork) feedEvents() []*events.Event {
	all := make([]*events.Event, 0, len(u.pending))
	for _, p := range u.pending {
		cause := events.Cause{Type: feedType(p), At: p.at, Actor: p.event.Username}
		if p.before == nil {
			all = append(all, cause.Of(p.link))
			continue
		}
		for _, change := range p.changes {
			cause.ChangedFields = append(cause.ChangedFields, change.Field)
		}
		cause.ChangedFields = distinct(cause.ChangedFields) // Each channel has a change of its own.
		event := cause.Of(p.link)
		event.AddTags(p.before.TagNames) // A token must learn that the link has left its reach.
		all = append(all, event)
		// The edit stores the blocklist's verdict, so no later pass would notice that it has changed.
		if listed := u.blocklistReason(p.link) != ""; listed != p.before.Listed && !p.link.Blocked {
			all = append(all, u.blockCause(listed).Of(p.link))
		}
	}
	return all
}

func feedType(p *pendingLink) string {
	switch {
	case p.before == nil:
		return events.LinkCreated
	case p.kind == Moved:
		return events.LinkMovedIn
	case isTrashed(p.link) == isTrashed(p.before):
		return events.LinkUpdated
	case isTrashed(p.link):
		return events.LinkTrashed
	default:
		return events.LinkRestored
	}
}

// blockCause names no actor, because owners are not told which admin acted.
func (s *Service) blockCause(blocked bool) events.Cause {
	cause := events.Cause{Type: events.LinkUnblocked, At: s.now(), ChangedFields: blockChange}
	if blocked {
		cause.Type = events.LinkBlocked
	}
	return cause
}

// GetLeading is an events.LinkLoader.
func (s *Service) GetLeading(
	ctx context.Context, caller account.Caller, ids []int64,
) (_ map[int64]*ent.Link, bytes int64, _ error) {
	part, err := s.firstPart(ctx, s.db.Read, distinct(ids), 0)
	if err != nil {
		return nil, 0, err
	}
	links, err := s.GetMany(ctx, caller, part)
	if err != nil {
		return nil, 0, err
	}
	for _, id := range part {
		if l := links[id]; l != nil {
			bytes += estimateSize(l).memory()
		} else {
			links[id] = nil
		}
	}
	return links, bytes, nil
}

// FeedLimits is an events.Limits. The workspaces that share a storage limit share its events equally, so that making
// teams gains nothing.
func (s *Service) FeedLimits(ctx context.Context, ownerIDs []int64) (map[int64]int64, error) {
	usages, err := s.storagePolicy.Usages(ctx, s.db, ownerIDs...)
	if err != nil {
		return nil, err
	}
	sharers := map[string]int64{}
	for _, usage := range usages {
		if usage.Account != "" { // A team with a limit of its own shares it with no other.
			sharers[usage.Account]++
		}
	}
	limits := map[int64]int64{}
	for id, usage := range usages {
		limits[id] = maxFeedEvents
		if usage.Limit > 0 {
			limits[id] = min(maxFeedEvents, usage.Limit/storagePerFeedEvent/max(1, sharers[usage.Account]))
		}
	}
	return limits, nil
}
