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
// database, one read after another, so no subscriber ever gets an older total after a newer one.
type Hub struct {
	db   *database.DB
	wake chan struct{}

	mu            sync.Mutex
	subscribers   map[int64]map[*subscriber]bool // By owner.
	stale         map[int64]bool                 // Links whose totals changed.
	awaitingFirst []*subscriber                  // Subscribers that have not had their first message.
}

// NewHub returns a Hub that sends nothing until Run is called.
func NewHub(db *database.DB) *Hub {
	h := &Hub{
		db:          db,
		wake:        make(chan struct{}, 1),
		subscribers: map[int64]map[*subscriber]bool{},
		stale:       map[int64]bool{},
	}
	db.Subscribe(database.Totals, h.markStale)
	return h
}

// Subscribe sends the totals of the listed links at once, and again whenever they change. With a nil list it sends
// nothing at first, and then the totals of any of the caller's links that change. The links have only their totals
// filled in. The channel closes when ctx ends.
func (h *Hub) Subscribe(ctx context.Context, caller account.Caller, linkIDs []int64) (<-chan []*ent.Link, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	if len(linkIDs) > maxWatchedLinks {
		return nil, fault.New(fault.BadRequest,
			"A subscription takes at most 1,000 ids. Leave them out to follow all links.")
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
		h.awaitingFirst = append(h.awaitingFirst, s)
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

// markStale notes which links have new totals. It ignores change.All, because every subscriber is made to reconnect
// after changes were missed.
func (h *Hub) markStale(change database.Change) {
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

// publish sends changed totals and first messages. If the database is down, they stay pending and it reports false.
func (h *Hub) publish(ctx context.Context) (ok bool) {
	h.mu.Lock()
	stale, awaitingFirst := h.stale, h.awaitingFirst
	h.stale = map[int64]bool{}
	h.awaitingFirst = nil
	h.mu.Unlock()

	wanted := maps.Clone(stale)
	for _, s := range awaitingFirst {
		maps.Copy(wanted, s.links)
	}
	links, err := h.db.Read.Link.Query().
		Where(database.In(entlink.FieldID, slices.Collect(maps.Keys(wanted)))).
		Select(
			entlink.FieldOwnerID, entlink.FieldClicks, entlink.FieldBotClicks,
			entlink.FieldLastClickedAt, entlink.FieldResetAt,
		).
		All(ctx)

	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil {
		maps.Copy(h.stale, stale)
		h.awaitingFirst = append(h.awaitingFirst, awaitingFirst...)
		return false
	}
	all, changed := map[int64][]*ent.Link{}, map[int64][]*ent.Link{}
	for _, link := range links {
		all[link.OwnerID] = append(all[link.OwnerID], link)
		if stale[link.ID] {
			changed[link.OwnerID] = append(changed[link.OwnerID], link)
		}
	}
	for _, s := range awaitingFirst {
		s.enqueue(all[s.owner], true)
	}
	for owner, links := range changed {
		for s := range h.subscribers[owner] {
			s.enqueue(links, false)
		}
	}
	return true
}

// signal sends on a channel with a buffer of one, unless a signal is already waiting there.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
