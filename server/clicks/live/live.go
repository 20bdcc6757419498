// Package live sends links' click totals to subscribers as they change.
package live

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

const (
	maxWatchedLinks  = 1000
	maxSubscriptions = 10_000 // For one account on one node.
)

// Hub sends totals to subscribers. One goroutine reads them all from the
// database, one read after another, so no subscriber ever sees a total step back.
type Hub struct {
	db   *database.DB
	wake chan struct{}

	mu          sync.Mutex
	subscribers map[int64]map[*subscriber]bool // By owner.
	stale       map[int64]bool                 // Links whose totals changed.
	newcomers   []*subscriber                  // Still owed their first message.
}

// NewHub returns a Hub that sends nothing until Run is called.
func NewHub(db *database.DB) *Hub {
	h := &Hub{db: db, wake: make(chan struct{}, 1), subscribers: map[int64]map[*subscriber]bool{}, stale: map[int64]bool{}}
	db.Subscribe(database.Totals, h.changed)
	return h
}

// Subscribe sends the totals of the listed links at once and on every change, or
// with a nil list those of any link of the caller's that changes. Only the
// totals of the links are set. The channel closes when ctx ends.
func (h *Hub) Subscribe(ctx context.Context, caller account.Caller, linkIDs []int64) (<-chan []*ent.Link, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	if len(linkIDs) > maxWatchedLinks {
		return nil, fault.New(fault.BadRequest, "A subscription takes at most 1,000 ids. Leave them out to follow all links.")
	}
	s := newSubscriber(caller.OwnerID(), linkIDs)
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.subscribers[s.owner]) >= maxSubscriptions {
		return nil, fault.New(fault.RateLimited, "An account can have at most 10,000 subscriptions open.")
	}
	if h.subscribers[s.owner] == nil {
		h.subscribers[s.owner] = map[*subscriber]bool{}
	}
	h.subscribers[s.owner][s] = true
	if linkIDs != nil {
		h.newcomers = append(h.newcomers, s)
		signal(h.wake)
	}
	out := make(chan []*ent.Link)
	go func() {
		defer close(out)
		defer h.remove(s)
		s.forward(ctx, out)
	}()
	return out, nil
}

func (h *Hub) remove(s *subscriber) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.subscribers[s.owner], s)
	if len(h.subscribers[s.owner]) == 0 {
		delete(h.subscribers, s.owner)
	}
}

// changed notes that the links' stored totals are new. After missed changes
// there is nothing to do, as every subscriber is then made to connect again.
func (h *Hub) changed(change database.Change) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.subscribers) == 0 {
		return
	}
	for _, key := range change.Keys {
		id, _ := strconv.ParseInt(key, 10, 64)
		h.stale[id] = true
	}
	signal(h.wake)
}

// Run serves subscribers until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-h.wake:
		case <-retry:
		}
		retry = nil
		if !h.publish(ctx) {
			retry = time.After(500 * time.Millisecond)
		}
	}
}

// publish reads and sends what is owed. If the database is away it stays owed.
func (h *Hub) publish(ctx context.Context) (ok bool) {
	h.mu.Lock()
	stale, newcomers := h.stale, h.newcomers
	h.stale, h.newcomers = map[int64]bool{}, nil
	h.mu.Unlock()

	wanted := maps.Clone(stale)
	for _, s := range newcomers {
		maps.Copy(wanted, s.links)
	}
	links, err := h.db.Read.Link.Query().
		Where(database.In(entlink.FieldID, slices.Collect(maps.Keys(wanted)))).
		Select(entlink.FieldOwnerID, entlink.FieldClicks, entlink.FieldBotClicks, entlink.FieldLastClickedAt, entlink.FieldResetAt).
		All(ctx)

	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil {
		maps.Copy(h.stale, stale)
		h.newcomers = append(h.newcomers, newcomers...)
		return false
	}
	all, changed := map[int64][]*ent.Link{}, map[int64][]*ent.Link{}
	for _, link := range links {
		all[link.OwnerID] = append(all[link.OwnerID], link)
		if stale[link.ID] {
			changed[link.OwnerID] = append(changed[link.OwnerID], link)
		}
	}
	for _, s := range newcomers {
		s.offer(all[s.owner], true)
	}
	for owner, links := range changed {
		for s := range h.subscribers[owner] {
			s.offer(links, false)
		}
	}
	return true
}

// signal wakes whoever waits on a channel with room for one, without blocking.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
