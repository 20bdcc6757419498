package live

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/linnetlinks/linnet/ent"
)

// subscriber keeps only the newest unsent totals of each link, so a slow subscriber delays
// nobody else. It just gets fewer messages.
type subscriber struct {
	owner int64
	links map[int64]bool // Nil for all.
	ready chan struct{}

	mu         sync.Mutex
	unsent     map[int64]*ent.Link
	started    bool // False while a subscriber with a list of links waits for its first message.
	hasMessage bool
}

func newSubscriber(owner int64, linkIDs []int64) *subscriber {
	s := &subscriber{
		owner:   owner,
		ready:   make(chan struct{}, 1),
		unsent:  map[int64]*ent.Link{},
		started: linkIDs == nil,
	}
	if linkIDs != nil {
		s.links = make(map[int64]bool, len(linkIDs))
		for _, id := range linkIDs {
			s.links[id] = true
		}
	}
	return s
}

// enqueue queues those of the links that the subscriber follows. The first message goes out even if empty.
func (s *subscriber) enqueue(links []*ent.Link, first bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started = s.started || first
	if !s.started {
		return
	}
	for _, link := range links {
		if s.links == nil || s.links[link.ID] {
			s.unsent[link.ID] = link
		}
	}
	if first || len(s.unsent) > 0 {
		s.hasMessage = true
		signal(s.ready)
	}
}

func (s *subscriber) take() (message []*ent.Link, hasMessage bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	message = slices.SortedFunc(maps.Values(s.unsent), func(a, b *ent.Link) int { return cmp.Compare(a.ID, b.ID) })
	hasMessage = s.hasMessage
	s.hasMessage = false
	clear(s.unsent)
	return message, hasMessage
}

func (s *subscriber) forward(ctx context.Context, out chan<- []*ent.Link) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.ready:
		}
		if message, hasMessage := s.take(); hasMessage {
			select {
			case <-ctx.Done():
				return
			case out <- message:
			}
		}
	}
}
