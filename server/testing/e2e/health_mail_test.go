package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/apptest/mailtest"
)

func TestOwnersGetOneMailForLinksThatBreakTogether(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		smtp, site := mailtest.Start(t, mailtest.Options{}), startFlakySite(t)
		s := Start(t, storage, smtp.Flags(withChecks...)...)
		nodes := []*Server{s}
		if storage.DatabaseURL != "" {
			storage.DataDir = t.TempDir()
			nodes = append(nodes, Start(t, storage, smtp.Flags(withChecks...)...))
		}
		advance := func(by time.Duration) {
			for _, node := range nodes {
				node.Advance(by)
			}
		}
		const address, queued = "ada@example.com", "mails WHERE kind = 'notice of broken links'"
		ada, editor := s.SignUp("ada"), s.SignUp("editor")
		giveAddress(t, ada, smtp, address)
		giveAddress(t, editor, smtp, "editor@example.com")
		// Defaults give a personal workspace a row among the teams' rows.
		Equal(t, mutate(ada, `workspaceDefaultsSet(input: {forwardQuery: true})`), "")
		team := ada.NewTeam("Press” <b>")
		team.Add(editor, "EDITOR")
		var links []Link
		for i := range 8 {
			links = append(links, site.link(team, fmt.Sprint("page", i), Vars{}))
		}
		site.setBroken(t, team, true, links[:7]...)
		site.setBroken(t, team, false, links[6])

		advance(11 * time.Minute)
		first := smtp.Next(address)
		Equal(t, first.Header.Get("Subject"), "6 links have stopped working")
		Contains(t, first.Body, `the team “Press" <b>”`)
		Contains(t, first.Body, "/health")
		Equal(t, strings.Count(first.Body, "/page"), 5)
		NotContains(t, first.Body, "/page6")

		// The personal workspace's mail shows that the nodes have looked again, while the team's has to wait.
		site.setBroken(t, team, true, links[7])
		site.setBroken(t, ada, true, site.link(ada, "own", Vars{}))
		advance(11 * time.Minute)
		Contains(t, smtp.Next(address).Body, "A link has stopped working in your personal workspace")
		Equal(t, s.Rows(queued), 2)

		passing := site.link(ada, "passing", Vars{})
		site.setBroken(t, ada, true, passing)
		site.setBroken(t, ada, false, passing)
		advance(7 * time.Hour)
		later := smtp.Next(address)
		Equal(t, later.Header.Get("Subject"), "A link has stopped working")
		Contains(t, later.Body, "/page7")
		const unread = "health_notices n JOIN users u ON u.id = n.owner_id WHERE n.last_event < u.last_event"
		Eventually(t, func() int { return s.Rows(unread) }, 0)
		Equal(t, s.Rows(queued), 3)
	})
}
