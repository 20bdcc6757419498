package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"
)

// heavyLoad is something costly that one account or address can do.
type heavyLoad struct {
	name string
	// prepare is optional. It counts towards the peak memory, but the quiet account is timed only during run.
	prepare, run func(*scene)
	// flags and launcher add to how the server is started.
	flags, launcher []string
}

// scene is a server with rate limits on, and two accounts that reach it from different addresses.
type scene struct {
	env          *environment
	linnet       *server
	quiet, noisy *client
	// stranger has the noisy account's address and no token.
	stranger *client
	// ids holds the links or webhooks that prepare made, and paths the addresses of its images or reports.
	ids, paths []string
	// picture is a file to upload, as base64.
	picture string
}

// The quiet account's codes. The first was imported, and matches in this letter case only.
const (
	quietCode  = "AbCdEfGhIjKlMn"
	cappedCode = "capped"
	busyLinks  = 200
)

// neighbours runs each load on a new server, and reports what it did to a quiet account.
func neighbours(env *environment) {
	const row = "%-26s %5v %6v %6v %6v %6v %6v %6v %7v %5v  %s\n"
	fmt.Printf(row, "", "peak", "worst", "ms of", "", "", "", "quiet", "busy", "load", "")
	fmt.Printf(row, "load", "MiB", "cached", "lookup", "capped", "page", "create", "failed", "evicted", "s", "answers")
	for _, l := range slices.Concat(knownLoads, furtherLoads, featureLoads) {
		if !regexp.MustCompile(*loadName).MatchString(l.name) {
			continue
		}
		s := newScene(env, l)
		if l.prepare != nil {
			l.prepare(s)
		}
		s.noisy.outcomes.reset()
		s.quiet.outcomes.reset()
		var took time.Duration
		waits := s.timeQuietAccount(func() {
			start := time.Now()
			l.run(s)
			took = time.Since(start)
		})
		failed := s.quiet.outcomes.failures()
		fmt.Printf(row, l.name, s.linnet.memory("VmHWM"), waits[0], waits[1], waits[2], waits[3], waits[4],
			failed, s.countEvicted(), int(took.Seconds()), s.noisy.outcomes)
		if failed > 0 {
			fmt.Println("  the quiet account got:", s.quiet.outcomes)
		}
		s.env.close()
		s.env.cleanups = nil
		check(os.RemoveAll(s.env.dir))
	}
}

func newScene(env *environment, l heavyLoad) *scene {
	// Neither client may count as a proxy, which would stand for many people.
	flags := []string{"--rate-limits=on", "--signup=open", "--trusted-proxies=127.0.0.3", "--log-level=error"}
	s := &scene{env: env.another(append(flags, l.flags...)...)}
	s.env.launcher = l.launcher
	s.linnet = s.env.linnet("0,1") // In a trial this first account is the admin, so the next two are not.
	s.quiet = newClient(s.linnet.url, "127.0.0.1").signUp("quiet")
	s.stranger = newClient(s.linnet.url, "127.0.0.2")
	s.noisy = s.stranger.signUp("noisy")
	s.env.cleanups = append(s.env.cleanups, s.stranger.closeAll, s.quiet.closeAll)

	file := "code,url,maxClicks\n" + quietCode + ",https://example.com/,\n"
	file += cappedCode + ",https://example.com/,1000000\n"
	for i := range busyLinks {
		file += fmt.Sprintf("busy%d,%s,\n", i, destination(i))
	}
	s.quiet.importFile([]byte(file))
	s.visitBusyLinks(10)
	return s
}

func (s *scene) visitBusyLinks(times int) {
	for i := range times * busyLinks {
		s.quiet.visit(fmt.Sprint("busy", i%busyLinks))
	}
}

// countEvicted returns how many of the quiet account's busy links the server has to look up again.
func (s *scene) countEvicted() int {
	// Hits are counted, and not misses, because those include the links that a job reloads in the background.
	const hits = `linnet_lookups_total{source="memory"}`
	before := s.linnet.metric(hits)
	s.visitBusyLinks(1)
	return busyLinks - int(s.linnet.metric(hits)-before)
}

// timeQuietAccount returns the worst wait during run, in milliseconds, for each of five kinds of request.
func (s *scene) timeQuietAccount(run func()) (worst []int) {
	var unknown, created int
	waits := timeDuring(run, 250*time.Millisecond,
		func() { s.quiet.visit(quietCode) },
		func() { // A code that was never asked for takes the same path as an uncached link, and stays uncached.
			unknown++
			s.quiet.visit(fmt.Sprint("unknown", unknown))
		},
		func() { s.quiet.visit(cappedCode) },
		func() { s.quiet.graphQL(`{ links { totalCount nodes { id shortUrl url title tags clicks } } }`, nil) },
		func() {
			created++
			s.quiet.graphQL(`mutation($input: LinkCreateInput!) { linkCreate(input: $input) { userErrors { code } } }`,
				vars{"input": vars{"url": destination(created), "alias": fmt.Sprint("quiet", created)}})
		})
	for _, each := range waits {
		worst = append(worst, int(slices.Max(each)))
	}
	return worst
}

// restart stops the server, calls whileStopped, and starts it again.
func (s *scene) restart(whileStopped func()) {
	s.linnet.stop()
	whileStopped()
	s.linnet = s.env.restart(s.linnet, "0,1")
	s.quiet.url, s.noisy.url, s.stranger.url = s.linnet.url, s.linnet.url, s.linnet.url
	s.visitBusyLinks(10)
}
