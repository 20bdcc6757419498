package main

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// furtherLoads are other costly things to do.
var furtherLoads = []heavyLoad{
	{name: "40 exports, never read", prepare: withLongLinks(1000), run: func(s *scene) {
		s.noisy.holdOpen(40, s.linnet.url, s.noisy.rawRequest("GET /api/export", ""))
	}},
	{name: "100 answers, never read", prepare: withLongLinks(200), run: func(s *scene) {
		const page = `{"query": "{ links(first: 200) { nodes { a: url b: url c: url } } }"}`
		s.noisy.holdOpen(100, s.linnet.url, s.noisy.rawRequest("POST /graphql", page))
	}},
	{name: "200 unfinished bodies", run: func(s *scene) {
		request := s.noisy.rawRequest("POST /graphql", strings.Repeat(" ", 4<<20))
		atOnce(20, func(int) { s.noisy.holdOpen(10, s.linnet.url, request[:len(request)-1]) })
	}},
	{name: "8,800 silent sockets", run: func(s *scene) {
		s.stranger.holdOpen(8800, s.linnet.url, s.stranger.rawRequest("GET /graphql", "", socketHeaders...))
	}},
	{name: "300 sign-ins", run: func(s *scene) {
		atOnce(300, func(int) {
			s.stranger.graphQL(`mutation { signIn(input: {username: "noisy", password: "benchmark"}) { token } }`, nil)
		})
	}},
	{name: "500 introspections", run: func(s *scene) {
		const schema = `__schema { types { description fields { name description args { name description } } } }`
		atOnce(500, func(int) { s.stranger.graphQL(aliased(9, schema), nil) })
	}},
	{name: "flood on the app's script", run: func(s *scene) {
		page := s.stranger.send(http.MethodGet, "/app/", "", nil)
		script := regexp.MustCompile(`assets/index-[\w-]+\.js`).Find(page)
		atOnce(500, func(int) {
			for range 4 {
				s.stranger.visit("app/" + string(script))
			}
		})
	}},
	{name: "flood on a capped link", run: func(s *scene) {
		s.noisy.create(1, 1, func(int) vars { return vars{"url": destination(0), "alias": "own", "maxClicks": 1e9} })
		atOnce(500, func(int) {
			for range 20 {
				s.stranger.visit("own")
			}
		})
	}},
	{name: "visits to long links", prepare: withLongLinks(4000), run: func(s *scene) {
		atOnce(200, func(client int) {
			for i := range 300 {
				s.stranger.visit(fmt.Sprint("long", client*20+i%20))
			}
		})
	}},
	{name: "replace previews", prepare: withLongLinks(1000), run: func(s *scene) {
		const preview = `linksReplacePreview(input: {find: "example", replace: "sample"}) { changed }`
		atOnce(4, func(int) { s.noisy.graphQL(aliased(9, preview), nil) })
	}},
	{name: "500 long links, one a call", run: func(s *scene) {
		atOnce(500, func(i int) { s.noisy.create(1, 1, func(int) vars { return vars{"url": longURL(i)} }) })
	}},
	{name: "1,000 links with 50 rules", run: func(s *scene) {
		rules := slices.Repeat([]vars{{"url": "https://bücher.example/é", "countries": "DE"}}, 50)
		s.noisy.create(1000, 1000, func(i int) vars { return vars{"url": destination(i), "rules": rules} })
	}},
	{name: "QR codes of 1,000 links", prepare: withLinks(1000), run: func(s *scene) {
		atOnce(10, func(int) {
			s.noisy.graphQL(`mutation($ids: [ID!]!) { linksQrArchive(ids: $ids, input: {format: PNG}) {
				file { base64 } userErrors { code } } }`, vars{"ids": s.ids})
		})
	}},
	{name: "purging long links", prepare: withLongLinks(1000), run: func(s *scene) {
		for _, mutation := range []string{"linksTrash", "linksPurge"} {
			s.noisy.graphQL(`mutation($ids: [ID!]!) { `+mutation+`(ids: $ids) { results { userErrors { code } } } }`,
				vars{"ids": s.ids})
		}
	}},
	{name: "streams beside long links", prepare: withLongLinks(900), run: func(s *scene) {
		const subscribe = `{"query": "subscription { linkClicks { clicks } }"}`
		request := s.noisy.rawRequest("POST /graphql", subscribe, "Accept: text/event-stream")
		s.noisy.holdOpen(5000, s.linnet.url, request)
		s.noisy.graphQL(`{ links(filter: {search: "aaab"}) { totalCount } }`, nil)
		for i := range 900 {
			s.stranger.visit(fmt.Sprint("long", i))
		}
		const page = `{"query": "{ links(first: 200) { nodes { a: url b: url c: url } } }"}`
		s.noisy.holdOpen(100, s.linnet.url, s.noisy.rawRequest("POST /graphql", page))
	}},
	{name: "all budgets, event streams", prepare: withLongLinks(2400), run: func(s *scene) {
		s.fillAllBudgets(s.noisy.rawRequest("POST /graphql", s.subscription(), "Accept: text/event-stream"))
	}},
	{name: "all budgets, sockets", prepare: withLongLinks(2400), run: func(s *scene) {
		s.fillAllBudgets(s.noisy.rawRequest("GET /graphql", "", socketHeaders...) +
			textFrame(`{"type": "connection_init"}`) +
			textFrame(`{"type": "subscribe", "id": "1", "payload": `+s.subscription()+`}`))
	}},
	{name: "importing 50,000 links", run: withImportedLinks},
	{name: "renaming a large tag", prepare: withImportedLinks, run: func(s *scene) {
		s.noisy.graphQL(`mutation { tagRename(name: "old", newName: "new") { userErrors { code } } }`, nil)
	}},
	{name: "resetting ten years", prepare: withTenYearsOfRows, run: func(s *scene) {
		s.noisy.graphQL(`mutation($id: ID!) { linkStatsReset(id: $id) { userErrors { code } } }`, vars{"id": s.ids[0]})
		await("the deletion", func() bool { return s.linnet.metric("linnet_jobs_in_background") == 0 })
	}},
	{name: "purging ten years", prepare: withTenYearsOfRows, run: func(s *scene) {
		for _, mutation := range []string{"linkTrash", "linkPurge"} {
			s.noisy.graphQL(`mutation($id: ID!) { `+mutation+`(id: $id) { userErrors { code } } }`,
				vars{"id": s.ids[0]})
		}
	}},
}

// withTenYearsOfRows gives a link a row of analytics for every quarter hour. They can be deleted, but not read.
func withTenYearsOfRows(s *scene) {
	withLinks(1)(s)
	s.restart(func() {
		ctx := context.Background()
		db := must(database.Open(ctx, database.Location{URL: s.env.databaseURL, Dir: s.env.dataDir()}))
		defer db.Close()
		check(db.Write(ctx, func(tx *database.Tx) error {
			_, err := tx.SQL.ExecContext(ctx, `
				WITH RECURSIVE slots(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM slots WHERE n < 10 * 365 * 97)
				INSERT INTO click_sums (link_id, slot, owner_id, data)
				SELECT id, n, owner_id, $1 FROM slots, links WHERE id = $2`, make([]byte, 400), s.ids[0])
			return err
		}))
		s.env.vacuum()
	})
}
