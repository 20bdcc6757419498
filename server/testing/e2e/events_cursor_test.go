package e2e

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const eventsSubscription = `subscription($after: String) { events(after: $after) { cursor type linkId link { url } } }`

func cursorError(c *Client, cursor string) string {
	return c.Try(eventsQuery, Vars{"after": cursor}).Code()
}

func numberedPage(i int) Vars { return Vars{"url": fmt.Sprint(pageURL, i)} }

func TestEventsAreKeptFor30Days(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		ada, _ := s.SignUp("ada").NewToken("mirror", "WRITE")
		bob, _ := s.SignUp("bob").NewToken("mirror", "WRITE")
		feed, quiet := newFeedReader(ada), newFeedReader(bob)
		start := feed.cursor
		ada.CreateMany(3, numberedPage)
		old := feed.read()
		s.Advance(29 * 24 * time.Hour)
		bob.Create(numberedPage(0))
		Equal(t, cursorError(ada, start), "")
		s.Exec(`INSERT INTO events VALUES (99, 1, $1, 'link.created', 1, '{}')`, s.Now()) // Its workspace is gone.

		s.Advance(2 * 24 * time.Hour)
		Eventually(t, func() int { return s.Rows("events WHERE type <> ''") }, 1)
		quiet.expect(t, "created 4 bob")
		feed.expect(t)
		Equal(t, newFeedReader(ada).cursor, feed.cursor)
		Equal(t, ada.Do(eventsQuery).Get("[nodes,pageInfo.endCursor]").Raw, `[[],"`+feed.cursor+`"]`)
		ada.Create(numberedPage(3))
		feed.expect(t, "created 5 ada")
		Equal(t, ada.Do(eventsQuery).Get("nodes.#.linkId").Raw, `["5"]`)

		for cursor, want := range map[string]string{
			start:                    "CURSOR_EXPIRED",
			old[1].Get("cursor").Str: "CURSOR_EXPIRED",
			quiet.cursor:             "BAD_REQUEST",
			feed.cursor + "x":        "BAD_REQUEST",
			"evt_1_-1_0":             "BAD_REQUEST",
			"yesterday":              "BAD_REQUEST",
		} {
			Equal(t, cursorError(ada, cursor), want)
			for _, open := range Transports {
				refusal := open(ada, eventsSubscription, Vars{"after": cursor}).Next()
				Equal(t, refusal.Get("errors.0.extensions.code").Str, want)
			}
		}
		creator, _ := s.SignIn("ada").NewToken("form", "CREATE")
		Equal(t, creator.OverSSE(eventsSubscription).Next().Get("errors.0.extensions.code").Str, "FORBIDDEN")
		Equal(t, ada.Try(`{ events(first: 201) { nodes { id } } }`).Code(), "BAD_REQUEST")
	})
}

func TestAStorageLimitBoundsTheFeed(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.SignUp("admin")
		ada := s.SignUp("ada")
		team := ada.NewTeam("Sales")
		press, brand := ada.NewTeam("Press").WorkspaceID, ada.NewTeam("Brand").WorkspaceID
		feed := newFeedReader(ada)
		s.Exec(`WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 8500)
			INSERT INTO events SELECT id, n, created_at, 'link.updated', 1, '{}' FROM users, numbers`)
		s.Exec(`UPDATE users SET storage_limit = 12000 * 1024 WHERE id = $1`, ada.UserID())
		s.Exec(`UPDATE users SET storage_limit = 8000 * 1024 WHERE id IN ($1, $2)`, press, brand)
		s.Exec(`UPDATE users SET last_event = 8500`)
		s.Advance(10 * time.Minute)
		kept := func(id string) int { return s.Rows("events WHERE type <> '' AND owner_id = " + id) }
		Eventually(t, func() [5]int {
			return [5]int{kept("1"), kept(ada.UserID()), kept(team.WorkspaceID), kept(press), kept(brand)}
		}, [5]int{8500, 6000, 6000, 8000, 8000})
		Equal(t, cursorError(ada, feed.cursor), "CURSOR_EXPIRED")
	})
}

func TestCursorsAfterARestore(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		ada := s.SignUp("ada")
		feed := newFeedReader(ada)
		start := feed.cursor
		ada.CreateMany(2, numberedPage)
		saved := fmt.Sprint(feed.read())
		inBackup := feed.cursor
		file := filepath.Join(t.TempDir(), "linnet.backup")
		Contains(t, runOnFile(t, s.Storage, "backup", file), "0 Wrote")
		ada.Create(numberedPage(2))
		feed.expect(t, "created 3 ada")

		target := config.Storage{DataDir: t.TempDir()}
		Contains(t, runOnFile(t, target, "restore", file), "0 Restored")
		ada = ada.On(Start(t, target).Site)
		Equal(t, fmt.Sprint((&feedReader{ada, start}).read()), saved)
		Equal(t, cursorError(ada, feed.cursor), "CURSOR_EXPIRED")
		ada.Create(numberedPage(3)) // It gets the lost event's number.
		Equal(t, cursorError(ada, feed.cursor), "CURSOR_EXPIRED")
		(&feedReader{ada, inBackup}).expect(t, "created 3 ada")
	})
}

func TestSubscriptionResumesFromACursor(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := nodesOf(t, storage)
		ada, bob := nodes[0].SignUp("ada"), nodes[0].SignUp("bob")
		for name, open := range Transports {
			team := ada.NewTeam(name)
			member := team.Add(bob, "VIEWER").On(nodes[len(nodes)-1].Site)
			program, tokenID := team.NewToken("mirror", "READ")
			team.Create(numberedPage(-1))
			from := Vars{"after": newFeedReader(team).cursor}
			ids := team.CreateMany(250, numberedPage)
			streams := []*Stream{open(member, eventsSubscription, from), open(program, eventsSubscription, from)}
			ada.Create(Vars{"url": pageURL + name}) // In another workspace.
			ids = append(ids, team.CreateMany(20, func(i int) Vars { return numberedPage(250 + i) })...)
			for _, stream := range streams {
				for i, id := range ids {
					got := stream.Next().Get("data.events.[linkId,link.url]").Raw
					Equal(t, got, fmt.Sprintf(`[%q,"%s%d"]`, id, pageURL, i))
				}
			}

			team.Remove(bob)
			Equal(t, mutate(team, `apiTokenRevoke(id: "`+tokenID+`")`), "")
			for _, stream := range streams {
				Equal(t, stream.Next().Get("data.events").Exists(), false)
			}
		}
	})
}
