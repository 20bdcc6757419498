package main

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// sizedServer is a server whose one account has the given number of links.
type sizedServer struct {
	*environment
	*server
	links int
	times map[string][]float64
}

// scale keeps a server for each size, and takes them in turn. Their caches are
// smaller than the smallest size, so that each has links which are not cached.
func scale(env *environment) {
	var sizes []*sizedServer
	for links := 100_000; links <= *largest; links *= 10 {
		s := &sizedServer{environment: env.another("--cache-mb=16"), links: links, times: map[string][]float64{}}
		s.server = s.linnet("0,1")
		s.stop()
		s.fill(links)
		sizes = append(sizes, s)
	}
	measures := []string{"start", "uncached redirect", "creation", "page"}
	for round := range 5 {
		for _, s := range sizes {
			s.stop()
			s.server = s.restart(s.server, "0,1")
			s.times["start"] = append(s.times["start"], s.started.Seconds()*1000)
			for i := range 200 {
				// These are spread over all but the newest links, which a start loads.
				cold := filledCode(1 + (round*200+i)*(s.links-40_000)/1000)
				s.measure("uncached redirect", func() { s.visit(cold) })
			}
			s.awaitStored()
			for range 50 {
				s.measure("creation", s.createOne)
				const page = `{ links { nodes { id shortUrl url title tags status clicks createdAt } } }`
				s.measure("page", func() { s.call(page, nil) })
			}
		}
	}
	for _, s := range sizes {
		fmt.Printf("%d links, median ms:", s.links)
		for _, name := range measures {
			ms, smallest := median(s.times[name]), median(sizes[0].times[name])
			fmt.Printf(" %s %.2f (%.2f times);", name, ms, ms/smallest)
		}
		fmt.Printf("\n  %d MiB after 50,000 different links were visited; %d bytes a link;",
			s.visitMany(50_000), s.bytes()/int64(s.links))
		const search = `{ links(filter: {search: "articles/77741?"}) { nodes { url } } }`
		if s.call(search, nil).Get("links.nodes.#").Int() != 1 {
			panic("the search did not find its one link")
		}
		fmt.Printf(" search %.0f ms\n", s.time(3, search, nil))
		s.stop()
	}
}

func (s *sizedServer) measure(name string, do func()) {
	s.times[name] = append(s.times[name], milliseconds(do))
}

// visitMany returns the peak memory once the clicks are stored.
func (s *sizedServer) visitMany(n int) int {
	var group sync.WaitGroup
	for first := range 2 {
		group.Go(func() {
			for i := first; i < n; i += 2 {
				s.visit(filledCode(1 + i*(s.links/n)))
			}
		})
	}
	group.Wait()
	s.awaitStored()
	return s.memory("VmHWM")
}

func (env *environment) bytes() int64 {
	if env.databaseURL == "" {
		return must(os.Stat(filepath.Join(env.dataDir(), database.FileName))).Size()
	}
	db := must(sql.Open("postgres", env.databaseURL))
	defer db.Close()
	return must(database.ScanColumn[int64](db.Query(`SELECT pg_database_size(current_database())`)))[0]
}
