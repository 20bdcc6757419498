package main

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
)

// imports uploads files of 100,000 rows and of a million, each to a fresh process, and times the redirects,
// queries and creations that are made meanwhile.
func imports(env *environment) {
	for _, rows := range []int{100_000, 1_000_000} {
		linnet := env.linnet("0,1")
		p := linnet.probe()
		file := env.importFile(rows)
		var took time.Duration
		waits := timeDuring(func() { took = linnet.upload(file, rows) }, 100*time.Millisecond,
			func() { p.visit(p.code) },
			func() { p.count() },
			func() { p.call(`mutation { linkCreate(input: {url: "example.com", reuse: false}) { created } }`, nil) })
		fmt.Printf("%d rows in %.1f s, %.0f a second; peak memory %d MiB\n",
			rows, took.Seconds(), float64(rows)/took.Seconds(), linnet.memory("VmHWM"))
		for i, name := range []string{"redirects", "queries", "creations"} {
			fmt.Printf("  %s meanwhile: median %.1f ms, slowest %.0f ms\n",
				name, median(waits[i]), slices.Max(waits[i]))
		}
		linnet.stop()
	}
}

func (env *environment) importFile(rows int) string {
	path := filepath.Join(env.dir, "links.csv")
	file := must(os.Create(path))
	defer file.Close()
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, "code,url,title,tags,clicks,created")
	for i := range rows {
		// Multiplying scatters the codes over their index, as real ones are.
		code := strconv.FormatUint(uint64(rows+i)*0x9e3779b97f4a7c15>>16, 36)
		fmt.Fprintf(out, "%s,%s,Article %d,team-%d,%d,2024-03-01 10:00:00\n", code, destination(rows+i), i, i%20, i%100)
	}
	check(out.Flush())
	return path
}

func (s *server) upload(path string, rows int) time.Duration {
	start := time.Now()
	request := must(http.NewRequest(http.MethodPost, s.url+"/api/import", must(os.Open(path))))
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	check(err)
	defer response.Body.Close()
	var last []byte
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		last = append(last[:0], lines.Bytes()...)
	}
	if gjson.GetBytes(last, "new").Int() != int64(rows) {
		panic("the import ended with " + string(last))
	}
	return time.Since(start)
}

// timeDuring repeats each request at an interval until load is done, and returns their milliseconds.
func timeDuring(load func(), interval time.Duration, requests ...func()) [][]float64 {
	var (
		done  atomic.Bool
		group sync.WaitGroup
	)
	waits := make([][]float64, len(requests))
	for i, request := range requests {
		group.Go(func() {
			for ticks := time.Tick(interval); len(waits[i]) == 0 || !done.Load(); <-ticks {
				waits[i] = append(waits[i], milliseconds(request))
			}
		})
	}
	load()
	done.Store(true)
	group.Wait()
	return waits
}

func milliseconds(do func()) float64 {
	start := time.Now()
	do()
	return time.Since(start).Seconds() * 1000
}
