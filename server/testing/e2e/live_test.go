package e2e

import (
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const linkClicks = `subscription($ids: [ID!]) { linkClicks(linkIds: $ids) { linkId clicks } }`

func TestLiveClicksReachTheOwnerAlone(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		for name, subscribe := range Transports {
			mine, theirs := owner.Create(Vars{"url": pageURL + name}), other.Create(Vars{"url": pageURL + name})
			totals := func(l Link, clicks string) string {
				return `[{"linkId":"` + l.ID + `","clicks":` + clicks + `}]`
			}
			ids := Vars{"ids": []string{mine.ID, theirs.ID, "nonsense"}}
			own, foreign := subscribe(owner, linkClicks, ids), subscribe(other, linkClicks, ids)
			Equal(t, own.Next().Get("data.linkClicks").Raw, totals(mine, "0"))
			Equal(t, foreign.Next().Get("data.linkClicks").Raw, totals(theirs, "0"))

			s.Visit(mine.Path())
			Equal(t, own.Next().Get("data.linkClicks").Raw, totals(mine, "1"))
			s.Visit(theirs.Path())
			Equal(t, foreign.Next().Get("data.linkClicks").Raw, totals(theirs, "1"))
		}
	})
}

func TestLiveClicksWithoutIDs(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		stream := owner.OverSSE(linkClicks)
		l := owner.Create(Vars{"url": pageURL})
		s.Visit(l.Path())
		Equal(t, stream.Next().Get("data.linkClicks.0.linkId").Str, l.ID)
	})
}

func TestStreamsEndWithTheSessionOrTheServer(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		Equal(t, s.As("").OverSocket(linkClicks).Next().Get("end").Str, "4403")
		Equal(t, s.As("").OverSSE(linkClicks).Next().Get("errors.0.extensions.code").Str, "UNAUTHENTICATED")

		open := func(c *Client) (socket, events *Stream) {
			none := Vars{"ids": []string{}}
			socket, events = c.OverSocket(linkClicks, none), c.OverSSE(linkClicks, none)
			Equal(t, socket.Next().Get("data.linkClicks").Raw, "[]")
			Equal(t, events.Next().Get("data.linkClicks").Raw, "[]")
			return socket, events
		}
		owner := s.SignUp("owner")
		socket, events := open(owner)
		owner.Do(`mutation { signOut { userErrors { code } } }`)
		Equal(t, socket.Next().Get("end").Str, "4403")
		Equal(t, events.Next().Get("errors.0.extensions.code").Str, "UNAUTHENTICATED")

		socket, events = open(s.SignIn("owner"))
		s.Stop()
		Equal(t, socket.Next().Get("end").Str, "1001")
		Equal(t, events.Next().Get("end").Str, "cut")
	})
}
