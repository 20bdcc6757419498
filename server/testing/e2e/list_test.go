package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const linksPage = `query($order: LinkOrder! = NEWEST, $first: Int, $after: String, $last: Int, $before: String) {
	links(orderBy: $order, first: $first, after: $after, last: $last, before: $before) {
		totalCount nodes { id } pageInfo { hasNextPage hasPreviousPage startCursor endCursor } } }`

func TestPagingReturnsEachLinkOnce(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		s.SignUp("other").Create(Vars{"url": pageURL})
		var oldest []string
		for i := range 25 {
			oldest = append(oldest, owner.Create(Vars{"url": fmt.Sprint(pageURL, i)}).ID)
		}
		s.Exec(`UPDATE links SET created_at = $1`, s.Now())
		newest := slices.Clone(oldest)
		slices.Reverse(newest)

		for order, want := range map[string][]string{
			"NEWEST":           newest,
			"OLDEST":           oldest,
			"MOST_CLICKED":     newest,
			"RECENTLY_CLICKED": newest,
		} {
			var forward, backward []string
			var after, before any
			for i := range 3 {
				page := owner.Do(linksPage, Vars{"order": order, "first": 10, "after": after})
				forward = append(forward, Strings(page.Get("nodes.#.id"))...)
				after = page.Get("pageInfo.endCursor").Str
				Equal(t, Strings(page.Get("[pageInfo.hasPreviousPage,pageInfo.hasNextPage,totalCount]")),
					[]string{fmt.Sprint(i > 0), fmt.Sprint(i < 2), "25"})

				page = owner.Do(linksPage, Vars{"order": order, "last": 10, "before": before})
				backward = append(Strings(page.Get("nodes.#.id")), backward...)
				before = page.Get("pageInfo.startCursor").Str
				Equal(t, Strings(page.Get("[pageInfo.hasPreviousPage,pageInfo.hasNextPage]")),
					[]string{fmt.Sprint(i < 2), fmt.Sprint(i > 0)})
			}
			Equal(t, forward, want)
			Equal(t, backward, want)
		}
	})
}

func TestOrdersFollowClicks(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		busy := owner.Create(Vars{"url": pageURL + "1"})
		recent := owner.Create(Vars{"url": pageURL + "2"})
		idle := owner.Create(Vars{"url": pageURL + "3"})
		s.Visit(busy.Path())
		s.Visit(busy.Path())
		s.Advance(time.Second)
		s.Visit(recent.Path())
		owner.AwaitClicks(recent, 1, 0)
		mostClicked := owner.Do(linksPage, Vars{"order": "MOST_CLICKED"})
		Equal(t, Strings(mostClicked.Get("nodes.#.id")), []string{busy.ID, recent.ID, idle.ID})
		recentlyClicked := owner.Do(linksPage, Vars{"order": "RECENTLY_CLICKED"})
		Equal(t, Strings(recentlyClicked.Get("nodes.#.id")), []string{recent.ID, busy.ID, idle.ID})
	})
}

func TestBadPageRequests(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		owner.Create(Vars{"url": pageURL})
		cursor := owner.Do(linksPage).Get("pageInfo.endCursor").Str
		for _, vars := range []Vars{
			{"first": -1}, {"first": 100000}, {"last": 201}, {"first": 1, "last": 1}, {"first": 1e18},
			{"order": "OLDEST", "after": cursor}, {"before": "nonsense"}, {"order": "newest"},
		} {
			Equal(t, owner.Try(linksPage, vars).Code(), "BAD_REQUEST")
		}
	})
}

func TestSomebodyElsesLinkIsMissing(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		l := s.SignUp("owner").Create(Vars{"url": pageURL, "alias": "mine"})
		other := s.SignUp("other")
		Equal(t, other.Read(l, "url").Raw, "null")
		Equal(t, other.Do(`{ linkByCode(code: "mine") { url } }`).Raw, "null")
		missing := other.Change(Link{ID: "none"}, "linkSetEnabled", "enabled: false")
		Equal(t, other.Change(l, "linkSetEnabled", "enabled: false").Raw, missing.Raw)
		Equal(t, s.Visit("/mine").Status, 302)
	})
}
