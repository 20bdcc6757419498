package main

import (
	"database/sql"
	"fmt"
	"time"

	"github.com/tidwall/gjson"
)

const listLinks = 100_000

// lists times pages and searches for one account with 100,000 links.
func lists(env *environment) {
	linnet := env.linnet("0,1")
	topics := []string{
		"pricing", "release", "handbook", "webinar", "careers", "support", "recipes", "podcast", "gallery",
		"reports",
	}
	start := time.Now()
	linnet.create(listLinks, func(i int) vars {
		title := fmt.Sprintf("%s notes %d", topics[i%10], i)
		if i%50 == 1 {
			title += " digest"
		}
		if i < 5000 {
			title += " legacy"
		}
		return vars{
			"url":   fmt.Sprintf("https://example.com/%s/%d?ref=list", topics[i/10%10], i),
			"title": title,
			"tags":  []string{fmt.Sprint("team-", i%20)},
		}
	})
	fmt.Printf("%d links made at %.0f a second\n", listLinks, listLinks/time.Since(start).Seconds())
	env.vacuum()

	fmt.Printf("median ms in the slowest order: %26s %16s\n", "page", "with totalCount")
	for _, c := range []struct {
		name string
		vars vars
	}{
		{"first page", vars{}},
		{"last page", vars{"last": 50}},
		{"next to last, by cursor", vars{"last": 50, "before": true}},
		{"search, 1 match", searchFor("/careers/77741?")},
		{"search, 11 match", searchFor("/7774")},
		{"search, 2% match", searchFor("digest")},
		{"search, 19% match", searchFor("webinar")},
		{"search, all match", searchFor("example.com")},
		{"search, two words", searchFor("podcast gallery")},
		{"search, the oldest 5% match", searchFor("legacy")},
		{"search, no match", searchFor("zeppelin")},
		{"search, 2 characters, common", searchFor("ex")},
		{"search, 2 characters, no match", searchFor("ß§")},
		{"tag, 5% match", vars{"filter": vars{"tags": []string{"team-3"}}}},
		{"status, no match", vars{"filter": vars{"status": []string{"TRASHED"}}}},
		{"not archived, all match", vars{"filter": vars{"archived": false}}},
		{"archived, no match", vars{"filter": vars{"archived": true}}},
		{"clicks, all match", vars{"filter": vars{"minClicks": 0, "maxClicks": 10}}},
		{"clicks, no match", vars{"filter": vars{"minClicks": 1}}},
	} {
		fmt.Printf("%-50s %7.1f %16.1f\n", c.name,
			linnet.slowestOrder(c.vars, false), linnet.slowestOrder(c.vars, true))
	}

	var done gjson.Result
	replacing := milliseconds(func() {
		const replace = `mutation {
			linksReplace(input: {find: "example.com", replace: "example.org"}) { replacementId changed } }`
		done = linnet.call(replace, nil).Get("linksReplace")
	})
	undoing := milliseconds(func() {
		const undo = `mutation($id: ID!) { linksReplaceUndo(replacementId: $id) { changed } }`
		linnet.call(undo, vars{"id": done.Get("replacementId").Str})
	})
	fmt.Printf("replacing in %d links took %.0f s, and undoing it %.0f s\n",
		done.Get("changed").Int(), replacing/1000, undoing/1000)
}

func searchFor(words string) vars { return vars{"filter": vars{"search": words}} }

// vacuum does at once what PostgreSQL's autovacuum would within a minute or so.
func (env *environment) vacuum() {
	if env.databaseURL != "" {
		db := must(sql.Open("postgres", env.databaseURL))
		defer db.Close()
		must(db.Exec("VACUUM ANALYZE"))
		must(db.Exec("CHECKPOINT"))
	}
}

func (s *server) slowestOrder(variables vars, count bool) (slowest float64) {
	const query = `query($order: LinkOrder!, $filter: LinkFilter, $last: Int, $before: String, $count: Boolean!) {
		links(orderBy: $order, filter: $filter, last: $last, before: $before) {
			totalCount @include(if: $count) pageInfo { startCursor }
				nodes { id shortUrl url title tags status clicks createdAt } } }`
	for _, order := range []string{"NEWEST", "OLDEST", "MOST_CLICKED", "RECENTLY_CLICKED"} {
		request := vars{"order": order, "count": count, "filter": variables["filter"], "last": variables["last"]}
		first := s.call(query, request)
		if variables["before"] != nil {
			request["before"] = first.Get("links.pageInfo.startCursor").Str
		}
		slowest = max(slowest, s.time(9, query, request))
	}
	return slowest
}

// time returns the median milliseconds of n calls.
func (s *server) time(n int, query string, variables vars) float64 {
	times := make([]float64, n)
	for i := range times {
		times[i] = milliseconds(func() { s.call(query, variables) })
	}
	return median(times)
}
