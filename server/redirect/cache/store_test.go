package cache

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func entryOf(ownerID int64, name string, urlBytes int) *family {
	return newFamily(lookup{name: name}, ownerID, []Target{{Location: [1]string{strings.Repeat("x", urlBytes)}}})
}

// fill adds n entries of an owner, and visits each a number of times.
func fill(s *store, ownerID int64, n, urlBytes, visits int) {
	for i := range n {
		name := fmt.Sprint(ownerID, "-", i)
		s.put(entryOf(ownerID, name, urlBytes), placement{})
		for range visits {
			s.get([]byte(name), name)
		}
	}
}

func held(s *store, ownerID int64) (entries int) {
	for f := range s.entries.Values() {
		if f.ownerID == ownerID {
			entries++
		}
	}
	return entries
}

func TestOneOwnerCannotEvictAnothersBusyLinks(t *testing.T) {
	for name, c := range map[string]struct{ busyLinks, urlBytes, visits int }{
		"unvisited links, beside a large owner": {2000, 100, 0},
		"unvisited long links":                  {2000, 32_000, 0},
		"visited links":                         {500, 100, 20},
		"visited long links":                    {500, 32_000, 20},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(1 << 20)
			fill(s, 1, c.busyLinks, 50, 1)
			fill(s, 2, 5000, c.urlBytes, c.visits)
			equal(t, held(s, 1), c.busyLinks)
			equal(t, held(s, 2) > 0 && s.bytes.Load() <= s.capacity, true)
		})
	}
}

func TestNewLinkTakesThePlaceOfAnUnvisitedOne(t *testing.T) {
	s := newStore(1 << 20)
	fill(s, 1, 5000, 100, 0)
	equal(t, s.bytes.Load() > s.capacity-1000, true) // One owner can use all of it.
	fill(s, 2, 10, 100, 0)
	fill(s, 3, 5000, 100, 0)
	equal(t, held(s, 2), 10)
}

func TestOwnerKeepsItsBusiestLink(t *testing.T) {
	s := newStore(64 << 10)
	s.put(entryOf(1, "busy", 100), placement{busy: true})
	for i := range 1000 {
		equal(t, s.get([]byte("busy"), "busy") != nil, true)
		s.put(entryOf(1, fmt.Sprint(i), 100), placement{busy: true})
	}
}

func TestLinksThatAreNoLongerVisitedLoseTheirShare(t *testing.T) {
	s := newStore(1 << 20)
	for i := range 1000 {
		s.put(entryOf(1, fmt.Sprint(i), 100), placement{busy: true})
	}
	s.agedAt = time.Now().Add(-2 * idleAfter)
	for i := range 5000 {
		s.put(entryOf(2, fmt.Sprint("new", i), 100), placement{busy: true})
	}
	equal(t, held(s, 1), 0)
}

func TestStoreKeepsItsAccounts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := newStore(20_000)
	for range 5000 {
		name, address := fmt.Sprint(random.IntN(40)), []string{"", "a", "b"}[random.IntN(3)]
		f := entryOf(random.Int64N(5), name, random.IntN(3000))
		f.address = address
		s.put(f, placement{busy: random.IntN(2) == 0, firstToGo: random.IntN(2) == 0})
		if found := s.get([]byte(name), address); found != nil && found != f {
			t.Fatalf("%+v answers in place of %+v", found, f)
		}
		var inEntries, inTiers int64
		for stored := range s.entries.Values() {
			inEntries += stored.bytes()
		}
		for _, own := range slices.Concat(s.idle.bySize, s.busy.bySize) {
			inTiers += own.bytes
		}
		equal(t, []int64{inEntries, inTiers}, []int64{s.bytes.Load(), s.bytes.Load()})
		equal(t, inEntries <= s.capacity, true)
	}
}
