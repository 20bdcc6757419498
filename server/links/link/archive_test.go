package link_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func setArchived(t *testing.T, owner *Client, archived bool, links ...Link) {
	t.Helper()
	var ids []string
	for _, l := range links {
		ids = append(ids, l.ID)
	}
	payload := owner.Do(`mutation($ids: [ID!]!, $archived: Boolean!) {
		linksSetArchived(ids: $ids, archived: $archived) {
		results { link { archived } } } }`, Vars{"ids": ids, "archived": archived})
	for i := range links {
		Equal(t, payload.Get("results").Array()[i].Get("link.archived").Value(), any(archived))
	}
}

// listed returns the codes on the first page of a list, and its totalCount.
func listed(owner *Client, order string, filter Vars) string {
	page := owner.Do(`query($order: LinkOrder!, $filter: LinkFilter) {
		links(first: 5, orderBy: $order, filter: $filter) { totalCount nodes { code } } }`,
		Vars{"order": order, "filter": filter})
	return strings.Join(Strings(page.Get("nodes.#.code")), " ") + " of " + page.Get("totalCount").Raw
}

func TestAnArchivedLinkOnlyLeavesFilteredLists(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		input := Vars{"url": "https://example.com/old", "alias": "old", "tags": []string{"print"}}
		old := owner.Create(input)
		owner.Create(Vars{"url": "https://example.com/new", "alias": "new", "tags": []string{"print"}})
		setArchived(t, owner, true, old)
		setArchived(t, owner, true, old)

		Equal(t, s.Visit(old.Path()).Location(), "https://example.com/old")
		l := owner.Read(old, "status revision history { nodes { id changes { field before after } } }")
		Equal(t, l.Get("status").Str, "ACTIVE")
		Equal(t, l.Get("revision").Int(), 2)
		Equal(t, l.Get("history.nodes.0.changes").Raw, `[{"field":"archived","before":"false","after":"true"}]`)
		Equal(t, listed(owner, "NEWEST", nil), "new old of 2")
		Equal(t, listed(owner, "NEWEST", Vars{"archived": false}), "new of 1")
		Equal(t, listed(owner, "MOST_CLICKED", Vars{"archived": true}), "old of 1")
		for query, want := range map[string]int{"": 2, "&tag=print": 2, "&archived=true": 1, "&archived=false": 1} {
			Equal(t, strings.Count(owner.Export("format=jsonl"+query).Body, "\n"), want)
		}
		Contains(t, owner.Export("format=jsonl&archived=true").Body, `"archived":true`)
		Equal(t, owner.Export("archived=perhaps").Status, 422)

		// A program that repeats its request gets the same link, and does not undo the owner's tidying.
		Equal(t, owner.Create(input), old)
		Equal(t, owner.Create(Vars{"url": input["url"]}), old)
		Equal(t, owner.Read(old, "archived").Get("archived").Bool(), true)

		counts := func() string {
			return owner.Do(`{ tags { nodes { linkCount archivedCount } } }`).Get("nodes.0.@values").Raw
		}
		Equal(t, counts(), "[2,1]")
		owner.Change(old, "linkTrash", "")
		Equal(t, counts(), "[1,0]")
		Equal(t, listed(owner, "NEWEST", Vars{"archived": true}), " of 0")
		owner.Change(old, "linkRestore", "")
		Equal(t, counts(), "[2,1]")
		owner.Change(old, "linkRevert", `eventId: "`+l.Get("history.nodes.1.id").Str+`"`)
		Equal(t, counts(), "[2,0]")
	})
}

// Filters work in one way for up to 1,500 matches, and in another for more.
func TestArchivedAndClicksFiltersAmongManyLinks(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		var file strings.Builder
		file.WriteString("code,url,tags,clicks,archived\n")
		for i := range 1600 {
			fmt.Fprintf(&file, "c%d,https://example.com/%d,all,%d,%t\n", i, i, i, i >= 2)
		}
		Equal(t, owner.Import(file.String(), "").Get(`#(type=="done").new`).Int(), 1600)
		const top = "c1599 c1598 c1597 c1596 c1595"
		for _, c := range []struct {
			filter Vars
			want   string
		}{
			{Vars{"archived": false}, "c1 c0 of 2"},
			{Vars{"archived": true}, top + " of 1598"},
			{Vars{"archived": false, "search": "example"}, "c1 c0 of 2"},
			{Vars{"archived": true, "search": "example"}, top + " of 1598"},
			{Vars{"archived": true, "search": "example.com/1599"}, "c1599 of 1"},
			{Vars{"archived": false, "tags": []string{"all"}}, "c1 c0 of 2"},
			{Vars{"archived": true, "tags": []string{"all"}}, top + " of 1598"},
			{Vars{"archived": false, "status": []string{"ACTIVE"}}, "c1 c0 of 2"},
			{Vars{"maxClicks": 0}, "c0 of 1"},
			{Vars{"minClicks": 1}, top + " of 1599"},
			{Vars{"minClicks": 1, "search": "example"}, top + " of 1599"},
			{Vars{"minClicks": 1, "archived": false}, "c1 of 1"},
			{Vars{"minClicks": 5, "maxClicks": 7, "tags": []string{"all"}}, "c7 c6 c5 of 3"},
			{Vars{"minClicks": 1, "maxClicks": 1599, "archived": true}, top + " of 1598"},
			{Vars{"minClicks": 7, "maxClicks": 5}, " of 0"},
		} {
			for _, order := range []string{"NEWEST", "MOST_CLICKED"} {
				if got := listed(owner, order, c.filter); got != c.want {
					t.Errorf("%s %v: got %q, want %q", order, c.filter, got, c.want)
				}
			}
		}
		Equal(t, strings.Count(owner.Export("format=jsonl&minClicks=5&maxClicks=7").Body, "\n"), 3)
		Equal(t, owner.Export("minClicks=many").Status, 422)
	})
}
