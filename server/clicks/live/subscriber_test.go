package live

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func total(id, clicks int64) *ent.Link { return &ent.Link{ID: id, Clicks: clicks} }

// expectMessage checks the waiting message, written as "[id:clicks ...]", or as "none".
func expectMessage(t *testing.T, out <-chan []*ent.Link, want string) {
	t.Helper()
	synctest.Wait()
	got := "none"
	select {
	case message := <-out:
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

func startSubscriber(t *testing.T, linkIDs []int64) (*subscriber, <-chan []*ent.Link) {
	s := newSubscriber(1, linkIDs)
	out := make(chan []*ent.Link)
	go s.forward(t.Context(), out)
	return s, out
}

func TestListedLinksBeginWithAFirstMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, out := startSubscriber(t, []int64{1, 2})
		s.enqueue([]*ent.Link{total(1, 4)}, false)
		expectMessage(t, out, "none")
		s.enqueue([]*ent.Link{total(2, 0), total(3, 9), total(1, 5)}, true)
		expectMessage(t, out, "[1:5 2:0]")
		s.enqueue([]*ent.Link{total(3, 10)}, false)
		expectMessage(t, out, "none")
		s.enqueue([]*ent.Link{total(2, 1)}, false)
		expectMessage(t, out, "[2:1]")
	})
}

func TestEmptyListGetsOnlyAnEmptyFirstMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, out := startSubscriber(t, []int64{})
		s.enqueue([]*ent.Link{total(1, 1)}, true)
		expectMessage(t, out, "[]")
		s.enqueue([]*ent.Link{total(1, 2)}, false)
		expectMessage(t, out, "none")
	})
}

func TestSlowSubscriberGetsOnlyTheNewestTotals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, out := startSubscriber(t, nil)
		expectMessage(t, out, "none")
		for clicks := range int64(100) {
			s.enqueue([]*ent.Link{total(1+clicks%2, clicks)}, false)
			synctest.Wait()
		}
		expectMessage(t, out, "[1:0]") // It was already being sent.
		expectMessage(t, out, "[1:98 2:99]")
		expectMessage(t, out, "none")
	})
}

func TestSubscriptionsAreLimitedAndEndWithTheirContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := &Hub{subscribers: map[int64]map[*subscriber]bool{}}
		owner, other := account.Operator(&ent.User{ID: 1}), account.Operator(&ent.User{ID: 2})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()

		if _, err := hub.Subscribe(ctx, account.Caller{}, nil); err == nil {
			t.Error("a signed-out caller subscribed")
		}
		if _, err := hub.Subscribe(ctx, owner, make([]int64, maxWatchedLinks+1)); fault.As(err) == nil {
			t.Errorf("too many links: got %v", err)
		}
		hub.subscribers[1] = map[*subscriber]bool{}
		for range maxSubscriptions - 1 {
			hub.subscribers[1][&subscriber{}] = true
		}
		out, err := hub.Subscribe(ctx, owner, nil)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := hub.Subscribe(ctx, owner, nil); fault.As(err) == nil {
			t.Errorf("too many subscriptions: got %v", err)
		}
		if _, err := hub.Subscribe(ctx, other, nil); err != nil {
			t.Errorf("another account: got %v", err)
		}

		cancel()
		synctest.Wait()
		_, open := <-out
		if open || len(hub.subscribers[1]) != maxSubscriptions-1 || len(hub.subscribers) != 1 {
			t.Errorf("open: %v, with %d owners and %d subscribers", open, len(hub.subscribers), len(hub.subscribers[1]))
		}
	})
}
