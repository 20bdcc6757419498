package search_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/platform/fair"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// account has links whose texts take about 10 kB each.
type account struct {
	*Client
	id    int64
	links []string
}

func newAccount(s *Server, name string, links int) account {
	c := s.SignUp(name)
	return account{c, c.Do(`{ viewer { id } }`).Get("id").Int(), c.CreateMany(links, func(i int) Vars {
		return Vars{"url": fmt.Sprint("https://example.com/", i, strings.Repeat("x", 10_000))}
	})}
}

func (a account) count(ctx context.Context, t *testing.T, index *search.Index) int {
	result, err := index.Search(ctx, a.id, []string{"example"}, 100)
	Must(t, err)
	return result.Count
}

func (a account) purge(t *testing.T, ids []string) {
	for _, id := range ids {
		Equal(t, UserError(a.Change(Link{ID: id}, "linkTrash", "")), "")
		a.Do(`mutation($id: ID!) { linkPurge(id: $id) { __typename } }`, Vars{"id": id})
	}
}

func TestIndexHoldsOnlyWhatExistsAndFitsAnOwnersShare(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		index := search.NewIndex(s.DB, 100_000)
		small, large := newAccount(s, "small", 2), newAccount(s, "large", 9)
		heldLinks := func() []int { return []int{index.Bytes(small.id) / 10_000, index.Bytes(large.id) / 10_000} }

		Equal(t, small.count(t.Context(), t, index), 2)
		Equal(t, large.count(t.Context(), t, index), 9)
		Equal(t, heldLinks(), []int{2, 0})

		large.purge(t, large.links[:5])
		Equal(t, large.count(t.Context(), t, index), 4)
		small.purge(t, small.links[:1])
		Equal(t, heldLinks(), []int{1, 4})

		large.Do(`mutation($password: String!) { accountDelete(password: $password) { __typename } }`,
			Vars{"password": Password})
		Eventually(t, heldLinks, []int{1, 0})
	})
}

func TestSearchesStayWithinTheCallersMemory(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := newAccount(s, "owner", 30)
		for perCaller, wantHeld := range map[int64]int{400_000: 30, 100_000: 0} {
			index, budget := search.NewIndex(s.DB, 1<<20), fair.NewMemoryBudget(1<<20, perCaller, nil)
			ctx, done := budget.Open(fair.WithCaller(t.Context(), fair.Account(owner.id)))
			counts := Concurrently(20, func(int) int { return owner.count(ctx, t, index) })
			Equal(t, CountEach(counts), map[int]int{30: 20})
			Equal(t, []int{index.Bytes(owner.id) / 10_000, int(budget.Held())}, []int{wantHeld, 0})
			done()

			left, cancel := context.WithCancel(t.Context())
			cancel()
			_, err := index.Search(left, owner.id, []string{"example"}, 100)
			Equal(t, errors.Is(err, context.Canceled), true)
		}
	})
}
