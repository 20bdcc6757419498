package live

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func total(id, clicks int64) *ent.Link { return &ent.Link{ID: id, Clicks: clicks} }

// expectMessage checks the waiting message, written as "[id:clicks ...]", or as "none".
func expectMessage(t *testing.T, s *Subscriber, want string) {
	t.Helper()
	got := "none"
	select {
	case <-s.Ready():
		message, err := s.Take()
		if err != nil || message == nil {
			t.Fatalf("got %v, %v", message, err)
		}
		var totals []string
		for _, link := range message {
			totals = append(totals, fmt.Sprintf("%d:%d", link.ID, link.Clicks))
		}
		got = fmt.Sprint(totals)
	default:
	}
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func newTestHub() *Hub {
	return &Hub{
		subscribers: map[int64]map[*Subscriber]bool{},
		backlog:     fair.NewSemaphore(fair.Limits{Total: 4000, PerCaller: 2000}),
	}
}

func subscribe(ctx context.Context, t *testing.T, hub *Hub, owner int64, linkIDs []int64) *Subscriber {
	caller := account.Operator(&ent.User{ID: owner})
	s, err := hub.Subscribe(caller.Attribute(ctx), caller, linkIDs)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestListedLinksBeginWithAFirstMessage(t *testing.T) {
	s := subscribe(t.Context(), t, newTestHub(), 1, []int64{1, 2})
	s.enqueue([]*ent.Link{total(1, 4)}, false)
	expectMessage(t, s, "none")
	s.enqueue([]*ent.Link{total(2, 0), total(3, 9), total(1, 5)}, true)
	expectMessage(t, s, "[1:5 2:0]")
	s.enqueue([]*ent.Link{total(3, 10)}, false)
	expectMessage(t, s, "none")
	s.enqueue([]*ent.Link{total(2, 1)}, false)
	expectMessage(t, s, "[2:1]")
}

func TestEmptyListGetsOnlyAnEmptyFirstMessage(t *testing.T) {
	s := subscribe(t.Context(), t, newTestHub(), 1, []int64{})
	s.enqueue([]*ent.Link{total(1, 1)}, true)
	expectMessage(t, s, "[]")
	s.enqueue([]*ent.Link{total(1, 2)}, false)
	expectMessage(t, s, "none")
}

func TestSlowSubscriberGetsOnlyTheNewestTotals(t *testing.T) {
	s := subscribe(t.Context(), t, newTestHub(), 1, nil)
	expectMessage(t, s, "none")
	for clicks := range int64(100) {
		s.enqueue([]*ent.Link{total(1+clicks%2, clicks)}, false)
	}
	expectMessage(t, s, "[1:98 2:99]")
	expectMessage(t, s, "none")
}

func TestUnsentTotalsAreSentInPartsAndBoundedForAnAccount(t *testing.T) {
	hub := newTestHub()
	var links []*ent.Link
	for id := range int64(1500) {
		links = append(links, total(id, 1))
	}
	first := subscribe(t.Context(), t, hub, 1, nil)
	second := subscribe(t.Context(), t, hub, 1, nil)
	other := subscribe(t.Context(), t, hub, 2, nil)
	for _, s := range []*Subscriber{first, second, other} {
		s.enqueue(links, false)
	}
	if _, err := second.Take(); !fault.Is(err, fault.RateLimited) {
		t.Errorf("the account's second subscriber got %v", err)
	}
	for _, s := range []*Subscriber{first, other} {
		for _, want := range []int{1000, 500} {
			<-s.Ready()
			if message, err := s.Take(); len(message) != want || err != nil {
				t.Errorf("got %d totals and %v, want %d", len(message), err, want)
			}
		}
	}
	if held := hub.Usage().Held; held != 0 {
		t.Errorf("%d are still reserved", held)
	}
}

func TestSubscriptionsAreCheckedAndEndWithTheirContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := newTestHub()
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := hub.Subscribe(ctx, account.Caller{}, nil); err == nil {
			t.Error("a signed-out caller subscribed")
		}
		owner := account.Operator(&ent.User{ID: 1})
		if _, err := hub.Subscribe(ctx, owner, make([]int64, maxWatchedLinks+1)); fault.As(err) == nil {
			t.Errorf("too many links: got %v", err)
		}
		s := subscribe(ctx, t, hub, 1, nil)
		cancel()
		synctest.Wait()
		if _, err := s.Take(); err == nil || len(hub.subscribers) != 0 {
			t.Errorf("got %v, with %d owners", err, len(hub.subscribers))
		}
	})
}
