package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
)

const steadyRate = 12_000

// steady has visitors come at a fixed rate, while links are created and searched.
func steady(env *environment) {
	linnet, codes := env.startWithHotLinks()
	var answered int64
	for range *rounds {
		var latencies []float64
		load := func() { latencies = atSteadyRate(linnet.url, connections, codes, *runTime) }
		waits := timeDuring(load, 100*time.Millisecond, linnet.createOne, linnet.searchOne)
		answered += int64(len(latencies))
		fmt.Printf("%s; %d creations and %d searches meanwhile\n",
			describeLatencies(latencies), len(waits[0]), len(waits[1]))
	}
	fmt.Printf("peak memory %d MiB\n", linnet.memory("VmHWM"))
	linnet.checkCount(answered, 0)
}

func describeLatencies(latencies []float64) string {
	slices.Sort(latencies)
	return fmt.Sprintf("%d redirects, median %.2f ms, p99 %.1f ms, slowest %.0f ms",
		len(latencies), median(latencies), latencies[len(latencies)*99/100], slices.Max(latencies))
}

func (s *server) createOne() {
	s.call(`mutation($url: String!) { linkCreate(input: {url: $url}) { link { shortUrl } } }`,
		vars{"url": destination(rand.Int())})
}

func (s *server) searchOne() {
	s.call(`query($words: String) { links(filter: {search: $words}) { nodes { shortUrl url clicks } } }`,
		vars{"words": fmt.Sprint("articles/", 1000+rand.IntN(9000))})
}

// atSteadyRate returns the milliseconds of each redirect, counted from when it was due,
// so that a stall shows in all the visitors whom it holds up. A connection that falls far behind sends fewer requests.
func atSteadyRate(url string, connections int, codes []string, length time.Duration) []float64 {
	const maxLateness = 5 * time.Second
	interval := time.Second * time.Duration(connections) / steadyRate
	var group sync.WaitGroup
	latencies := make([][]float64, connections)
	start := time.Now().Add(100 * time.Millisecond)
	for i := range latencies {
		group.Go(func() {
			conn := must(net.Dial("tcp", strings.TrimPrefix(url, "http://")))
			defer conn.Close()
			random := rand.New(rand.NewPCG(uint64(i), uint64(start.UnixNano())))
			answer := make([]byte, 1024)
			due := start.Add(interval * time.Duration(i) / time.Duration(connections))
			for ; due.Sub(start) < length && time.Since(start) < length+maxLateness; due = due.Add(interval) {
				among := len(codes)
				if random.IntN(4) > 0 {
					among /= 5
				}
				time.Sleep(time.Until(due))
				const request = "GET /%s HTTP/1.1\r\nHost: bench\r\n" +
					"User-Agent: Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0\r\n" +
					"Referer: https://site%d.example/\r\nX-Forwarded-For: 85.214.0.%d\r\n\r\n"
				must(fmt.Fprintf(conn, request, codes[random.IntN(among)], random.IntN(50), i%250))
				if n := must(conn.Read(answer)); !bytes.HasPrefix(answer[:n], []byte("HTTP/1.1 302")) {
					panic(string(answer[:n]))
				}
				latencies[i] = append(latencies[i], time.Since(due).Seconds()*1000)
			}
		})
	}
	group.Wait()
	return slices.Concat(latencies...)
}

// soak keeps up the steady load for ten minutes, with the same links, and watches for growth.
func soak(env *environment) {
	linnet, codes := env.startWithHotLinks()
	var answered int64
	for minute := 1; minute <= 10; minute++ {
		load := func() { answered += int64(len(atSteadyRate(linnet.url, connections, codes, time.Minute))) }
		timeDuring(load, 100*time.Millisecond, linnet.searchOne)
		fmt.Printf("minute %2d: %d MiB, %.0f goroutines, %.0f open files, %.1f MB of journal to store\n",
			minute, linnet.memory("VmRSS"),
			linnet.metric("go_goroutines"), linnet.metric("process_open_fds"),
			linnet.metric("linnet_journal_backlog_bytes")/1e6)
	}
	linnet.checkCount(answered, 0)
}

// millionConnections are so many that a visitor seldom waits for the lookup of another on the same connection.
const millionConnections = 512

// million keeps up the steady rate for some minutes, over more links than the cache holds. The server has both cores.
func million(env *environment) {
	codes := make([]string, 1_000_000)
	for i := range codes {
		codes[i] = filledCode(len(codes) - i) // The newest fifth gets most visits.
	}
	linnet := env.linnet("0,1")
	linnet.stop()
	env.fill(len(codes))
	linnet = env.restart(linnet, "0,1")
	var all []float64
	for minute := 1; minute <= *minutes; minute++ {
		var latencies []float64
		backlog := 0.0
		load := func() { latencies = atSteadyRate(linnet.url, millionConnections, codes, time.Minute) }
		timeDuring(load, time.Second, func() { backlog = max(backlog, linnet.metric("linnet_journal_backlog_bytes")) })
		fmt.Printf("minute %d: %s; at most %.0f MB of journal to store; %d MiB\n",
			minute, describeLatencies(latencies), backlog/1e6, linnet.memory("VmRSS"))
		all = append(all, latencies...)
	}
	fmt.Printf("in all: %s; peak memory %d MiB\n", describeLatencies(all), linnet.memory("VmHWM"))
	start := time.Now()
	linnet.awaitStored()
	fmt.Printf("the rest was stored in %.0f s\n", time.Since(start).Seconds())
	linnet.checkCount(int64(len(all)), 0)
	start = time.Now()
	linnet.analyticsTotal(vars{})
	fmt.Printf("the account's analytics took %.1f s; peak memory %d MiB\n",
		time.Since(start).Seconds(), linnet.memory("VmHWM"))
}
