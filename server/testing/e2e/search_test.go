package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const filtered = `query($filter: LinkFilter, $order: LinkOrder! = OLDEST, $after: String) {
	links(filter: $filter, orderBy: $order, first: 200, after: $after) {
		totalCount nodes { id } pageInfo { endCursor hasNextPage } } }`

// search returns the ids on all pages, oldest first.
func search(c *Client, filter Vars) []string {
	ids := []string{}
	for after := any(nil); ; {
		page := c.Do(filtered, Vars{"filter": filter, "after": after})
		ids = append(ids, Strings(page.Get("nodes.#.id"))...)
		after = page.Get("pageInfo.endCursor").Str
		if !page.Get("pageInfo.hasNextPage").Bool() {
			if total := page.Get("totalCount").Int(); total != int64(len(ids)) {
				ids = append(ids, fmt.Sprint("but totalCount is ", total))
			}
			return ids
		}
	}
}

func TestSearchTreatsSpecialCharactersLiterally(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		s.SignUp("other").Create(Vars{"url": pageURL, "title": "Überblick 50%"})
		made := map[string]Link{}
		for i, title := range []string{
			"50% off", "500 items", "a_b", "axb", `c:\dir`, `say "hi"`, "it's", "Überblick", "ΟΔΟΣ",
			"İstanbul", "東京タワー", "x* OR y",
		} {
			input := Vars{"url": fmt.Sprint(pageURL, i), "alias": fmt.Sprint("n", i), "title": title}
			made[title] = owner.Create(input)
		}
		long := "https://bücher.example/straße?q=" + strings.Repeat("z", 20_000)
		made["long"] = owner.Create(Vars{"url": long, "alias": "меню", "tags": []string{"Печать"}})
		for words, want := range map[string]string{
			"50%": "50% off", "%  off": "50% off", "a_b": "a_b", "_": "a_b",
			`\`: `c:\dir`, `"hi"`: `say "hi"`, "'": "it's",
			"überblick": "Überblick", "U\u0308BER": "Überblick", "οδος": "ΟΔΟΣ",
			"istanbul": "İstanbul", "東京": "東京タワー", "x* or": "x* OR y",
			"ITEMS 500": "500 items", "МЕНЮ": "long", "печать bücher": "long", long: "long", "xn--bcher": "long",
			s.URL + "/n1": "500 items", s.URL + "/%D0%BC%D0%B5%D0%BD%D1%8E": "long",
		} {
			if got := search(owner, Vars{"search": words}); !slices.Equal(got, []string{made[want].ID}) {
				t.Errorf("%.40q found %v, not %s", words, got, want)
			}
		}
		Equal(t, search(owner, Vars{"search": "items off"}), []string{})
		Equal(t, owner.Try(filtered, Vars{"filter": Vars{"search": "a\x00"}}).Code(), "BAD_REQUEST")
		Equal(t, owner.Try(filtered, Vars{"filter": Vars{"search": strings.Repeat("a ", 17)}}).Code(), "BAD_REQUEST")

		owner.Change(made["axb"], "linkUpdate", `input: {title: "renamed"}`)
		Equal(t, search(owner, Vars{"search": "axb"}), []string{})
		Equal(t, search(owner, Vars{"search": "renamed"}), []string{made["axb"].ID})
	})
}

func TestConcurrentSearchesSeeTheirOwnChanges(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		var clients sync.WaitGroup
		for client := range 6 {
			clients.Go(func() {
				for i := range 10 {
					first, second := fmt.Sprintf("<%d,%d>", client, i), fmt.Sprintf("[%d,%d]", client, i)
					made := owner.Create(Vars{"url": fmt.Sprint(pageURL, client, "/", i), "title": first})
					before := search(owner, Vars{"search": first})
					owner.Change(made, "linkUpdate", `input: {title: "`+second+`"}`)
					got := [][]string{
						before,
						search(owner, Vars{"search": first}),
						search(owner, Vars{"search": second}),
					}
					Equal(t, got, [][]string{{made.ID}, {}, {made.ID}})
				}
			})
		}
		clients.Wait()
		Equal(t, len(search(owner, Vars{"search": "["})), 60)
	})
}

// There are enough links to cover both query plans: the one for few matches and the one for many.
func TestFiltersAgreeWithAModel(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		const n = 2400
		title := func(i int) string { // No generated code can contain "rarę" by chance.
			return []string{"rarę słowo", "common słowo", "common", "common słowo", "common słowo"}[i%5]
		}
		tags := func(i int) []string { return [][]string{{"wide", "narrow"}, {"wide"}, {"wide"}, {}}[i%4] }
		status := func(i int) string { return []string{"TRASHED", "DISABLED", "EXPIRED", "ACTIVE"}[min(3, i%23)] }
		ids := owner.CreateMany(n, func(i int) Vars {
			input := Vars{"url": fmt.Sprint(pageURL, i), "title": title(i), "tags": tags(i)}
			if status(i) == "EXPIRED" {
				input["expiresAt"] = s.In(time.Hour)
			}
			return input
		})
		idsWhere := func(keep func(i int) bool) []string {
			kept := []string{}
			for i, id := range ids {
				if keep(i) {
					kept = append(kept, id)
				}
			}
			return kept
		}
		const query = `mutation($trash: [ID!]!, $off: [ID!]!) {
			linksTrash(ids: $trash) { __typename }
			linksSetEnabled(ids: $off, enabled: false) { __typename } }`
		owner.Do(query, Vars{
			"trash": idsWhere(func(i int) bool { return status(i) == "TRASHED" }),
			"off":   idsWhere(func(i int) bool { return status(i) == "DISABLED" }),
		})
		s.Advance(2 * time.Hour)
		secondBatch := owner.Read(Link{ID: ids[1000]}, "createdAt").Get("createdAt").Str

		random := rand.New(rand.NewPCG(3, 4))
		for range 40 {
			words := []string{"", "rarę ł", "SŁOWO", "ł", "common słowo", "no-such-text"}[random.IntN(6)]
			wanted := [][]string{nil, nil, {"wide"}, {"NARROW", "wide"}}[random.IntN(4)]
			statuses := [][]string{
				nil, nil, {"ACTIVE"}, {"TRASHED"}, {"EXPIRED", "DISABLED"}, {"ACTIVE", "TRASHED"},
			}[random.IntN(6)]
			dates := []string{"", "", "createdFrom", "createdBefore"}[random.IntN(4)]
			filter := Vars{"search": words, "tags": wanted, "status": statuses}
			if dates != "" {
				filter[dates] = secondBatch
			}
			want := idsWhere(func(i int) bool {
				for _, word := range strings.Fields(strings.ToLower(words)) {
					if !strings.Contains(title(i), word) {
						return false
					}
				}
				for _, tag := range wanted {
					if !slices.Contains(tags(i), strings.ToLower(tag)) {
						return false
					}
				}
				statusMatches := slices.Contains(statuses, status(i)) || statuses == nil && status(i) != "TRASHED"
				dateMatches := dates == "" || (dates == "createdFrom") == (i >= 1000)
				return statusMatches && dateMatches
			})
			if got := search(owner, filter); !slices.Equal(got, want) {
				t.Fatalf("%v found %d links, not %d", filter, len(got), len(want))
			}
			slices.Reverse(want)
			mostClicked := owner.Do(filtered, Vars{"filter": filter, "order": "MOST_CLICKED"})
			Equal(t, Strings(mostClicked.Get("nodes.#.id")), want[:min(200, len(want))])
		}
	})
}
