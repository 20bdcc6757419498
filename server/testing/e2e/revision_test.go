package e2e

import (
	"fmt"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestOnlyOneEditOfARevisionIsSaved(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": "https://a.test/"})
		created := owner.Read(l, "history { nodes { id } }").Get("history.nodes.0.id").Raw
		update := func(title string, revision int) string {
			arguments := fmt.Sprintf(`input: {title: %q}, expectedRevision: %d`, title, revision)
			return UserError(owner.Change(l, "linkUpdate", arguments))
		}
		revert := func(revision int) string {
			arguments := fmt.Sprintf(`eventId: %s, expectedRevision: %d`, created, revision)
			return UserError(owner.Change(l, "linkRevert", arguments))
		}
		const stale = "STALE expectedRevision"

		updates := Concurrently(12, func(i int) string { return update(fmt.Sprint("Title ", i), 1) })
		Equal(t, CountEach(updates), map[string]int{"": 1, stale: 11})
		Equal(t, revert(1), stale)
		Equal(t, update("From the future", 3), stale)
		Equal(t, s.Rows("links WHERE revision = 2 AND title LIKE 'Title %'"), 1)

		reverts := Concurrently(12, func(int) string { return revert(2) })
		Equal(t, CountEach(reverts), map[string]int{"": 1, stale: 11})

		// A visit is no change, and an edit that names no revision is always saved.
		s.Visit(l.Path())
		owner.AwaitClicks(l, 1, 0)
		Equal(t, update("After a visit", 3), "")
		Equal(t, UserError(owner.Change(l, "linkUpdate", `input: {title: "Any"}, expectedRevision: null`)), "")
		Equal(t, s.Rows("links WHERE revision = 5"), 1)
	})
}
