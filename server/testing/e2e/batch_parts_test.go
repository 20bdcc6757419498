package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestHeavyBatchesTakeSeveralTransactions(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		// Each transaction on links adds one row to the change log.
		transactions := func(do func()) int {
			before := s.Rows("changes")
			do()
			return s.Rows("changes") - before
		}
		var ids []string
		Equal(t, transactions(func() { ids = createTagged(owner) }), 4)
		long := "https://example.com/" + strings.Repeat("x", 32_000)
		Equal(t, transactions(func() {
			ids = append(ids, owner.CreateMany(80, func(i int) Vars { return Vars{"url": fmt.Sprint(long, i)} })...)
		}), 2)

		exported := slices.Collect(strings.Lines(owner.Export("format=jsonl").Body))
		Equal(t, len(exported), len(ids))
		Contains(t, exported[taggedLinks-1], "https://a.test/239")
		Contains(t, exported[len(ids)-1], long+"79")

		asked := slices.Concat([]string{"9999"}, ids, ids[:1])
		for _, c := range []struct{ mutation, fields, idPath string }{
			{"linksTrash", "link { id }", "#.link.id"},
			{"linksPurge", "purgedId", "#.purgedId"},
		} {
			query := `mutation($ids: [ID!]!) { ` + c.mutation + `(ids: $ids) {
				results { ` + c.fields + ` userErrors { code } } } }`
			Equal(t, transactions(func() {
				results := owner.Do(query, Vars{"ids": asked}).Get("results")
				Equal(t, UserError(results.Get("0")), "NOT_FOUND")
				found := slices.DeleteFunc(Strings(results.Get(c.idPath)), func(id string) bool { return id == "" })
				Equal(t, found, asked[1:])
			}), 5)
		}
		Equal(t, s.Rows("links", "tags"), 0)
	})
}

func TestReuseFindsTheOldestMatchAmongManyLinks(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		ids := owner.CreateMany(2100, func(i int) Vars {
			return Vars{"url": pageURL, "maxClicks": 1 + i%2050, "reuse": false}
		})
		owner.Change(Link{ID: ids[1]}, "linkTrash", "")
		caps := []int{1, 2, 2050}
		again := owner.CreateMany(len(caps), func(i int) Vars { return Vars{"url": pageURL, "maxClicks": caps[i]} })
		Equal(t, again, []string{ids[0], ids[2051], ids[2049]})

		made := Concurrently(4, func(int) string { return owner.Create(Vars{"url": pageURL, "title": "New"}).ID })
		Equal(t, len(CountEach(made)), 1)
		restricted, _ := owner.NewToken("maker", "CREATE")
		Equal(t, restricted.TryCreate(Vars{"url": pageURL, "maxClicks": 1}).Get("created").Bool(), true)
		Equal(t, restricted.TryCreate(Vars{"url": pageURL, "maxClicks": 1}).Get("created").Bool(), false)
	})
}

func TestRevertReadsALongHistory(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		for i := 2; i <= 45; i++ {
			owner.Change(l, "linkUpdate", fmt.Sprintf(`input: {title: "Event %d"}`, i))
		}
		// The first two lie on either side of the end of a query's events.
		for _, event := range []int{26, 26, 3} {
			Equal(t, UserError(owner.Change(l, "linkRevert", fmt.Sprintf(`eventId: "%d"`, event))), "")
			Equal(t, owner.Read(l, "title").Get("title").Str, fmt.Sprint("Event ", event))
		}
		Equal(t, UserError(owner.Change(l, "linkRevert", `eventId: "0"`)), "NOT_FOUND eventId")
	})
}

func TestEditsHaveARate(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.Freeze()
		owner, other := s.SignUp("owner"), s.SignUp("other")
		const trash = `mutation($ids: [ID!]!) { linksTrash(ids: $ids) { __typename } }`
		thousand := Vars{"ids": slices.Repeat([]string{"1"}, 1000)}
		for range 500 {
			owner.Do(trash, thousand)
		}
		refused := owner.Try(trash, thousand)
		Equal(t, refused.Code(), "RATE_LIMITED")
		Contains(t, refused.Body, "changes to links")
		other.Do(trash, thousand)
	})
}
