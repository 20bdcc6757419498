package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	sizedLinks   = 50_000
	clickedLinks = 5_000
)

// tableSizes has a query for each engine, by whether it is PostgreSQL. Both count a table's indexes with it.
var tableSizes = map[bool]string{
	true:  `SELECT pg_total_relation_size($1::regclass)`,
	false: `SELECT sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name) WHERE tbl_name = $1`,
}

// size measures the disk space that a link takes, and what its first click adds.
func size(l *lab) {
	linnet := l.linnet("0,1")
	codes := linnet.create(sizedLinks, func(i int) vars {
		return vars{"url": fmt.Sprintf("https://www.example.com/articles/%07d/how-to-size-a-link-shortener?utm_source=newsletter&utm_id=7", i)}
	})
	for _, code := range codes[:clickedLinks] {
		request := must(http.NewRequest(http.MethodGet, linnet.url+"/"+code, nil))
		request.Header.Set("User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0")
		request.Header.Set("Referer", "https://news.example.org/")
		request.Header.Set("X-Country", "DE")
		response, err := http.DefaultTransport.RoundTrip(request)
		check(err)
		response.Body.Close()
	}
	linnet.stop()
	l.settle()

	db := must(database.Open(context.Background(), database.Location{URL: l.databaseURL, Dir: l.dataDir()}))
	defer db.Close()
	ask := func(query string, args ...any) int64 {
		return must(database.ScanColumn[int64](db.Read.QueryContext(context.Background(), query, args...)))[0]
	}
	fmt.Printf("bytes per link, of %d with URLs of %d characters\n", sizedLinks, ask(`SELECT max(length(url)) FROM links`))
	var all int64
	for _, table := range []string{"links", "codes", "link_events", "link_texts"} {
		bytes := ask(tableSizes[db.Postgres()], table)
		all += bytes
		fmt.Printf("%-12s %5d\n", table, bytes/sizedLinks)
	}
	fmt.Printf("%-12s %5d\n", "in all", all/sizedLinks)
	fmt.Printf("bytes of analytics for a link's only click of a day: %d\n", ask(tableSizes[db.Postgres()], "click_sums")/clickedLinks)
}
