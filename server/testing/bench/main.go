// Command bench measures bin/linnet. It needs Linux with two cores, wrk and nginx,
// and sends requests only to servers that it starts on loopback.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/linnetlinks/linnet/server/testing/apptest/pgtest"
)

var (
	runTime  = flag.Duration("time", 35*time.Second, "length of Linnet's runs; over 30s takes in a batch of analytics")
	rounds   = flag.Int("rounds", 3, "how often Linnet and nginx alternate")
	minutes  = flag.Int("minutes", 5, "how long million keeps up its load")
	largest  = flag.Int("largest", 10_000_000, "the most links that scale goes up to")
	only     = flag.String("engine", "", "sqlite or postgres; both by default")
	binary   = flag.String("binary", "bin/linnet", "the program to measure")
	baseline = flag.String("baseline", "", "another program, with which creation alternates")
	loadName = flag.String("load", "", "a pattern for the loads that neighbours runs; all by default")
)

var benchmarks = []struct {
	name string
	run  func(*environment)
}{
	{"redirects", redirects},
	{"connections", newConnections},
	{"proxy", behindProxy},
	{"steady", steady},
	{"million", million},
	{"creation", creation},
	{"subscribers", subscribers},
	{"webhooks", webhooks},
	{"watch", watch},
	{"blocklist", blocklist},
	{"lists", lists},
	{"health", healthPage},
	{"limited", limitedTokens},
	{"year", year},
	{"imports", imports},
	{"neighbours", neighbours},
	{"scale", scale},
	{"soak", soak},
	{"size", size},
}

func main() {
	flag.Parse()
	for _, benchmark := range benchmarks {
		for _, engine := range []string{"sqlite", "postgres"} {
			selected := flag.NArg() == 0 || slices.Contains(flag.Args(), benchmark.name)
			if selected && (*only == "" || *only == engine) {
				fmt.Printf("\n== %s on %s\n", benchmark.name, engine)
				runInEnvironment(engine, benchmark.run)
			}
		}
	}
}

// environment is an empty folder and database, and the processes that a benchmark starts.
type environment struct {
	dir, databaseURL string
	postgres         *pgtest.Server
	binary           string   // Linnet's program, if it is not the one to measure.
	flags            []string // For Linnet.
	launcher         []string // A command that Linnet is run through, such as prlimit.
	cleanups         []func()
}

func (env *environment) dataDir() string { return filepath.Join(env.dir, "data") }

func runInEnvironment(engine string, run func(*environment)) {
	env := &environment{dir: must(os.MkdirTemp("", "linnet-bench-"))}
	defer os.RemoveAll(env.dir)
	defer env.close()
	if engine == "postgres" {
		env.postgres = must(pgtest.Start())
		env.cleanups = append(env.cleanups, env.postgres.Stop)
		env.databaseURL = must(env.postgres.NewDatabase())
	}
	run(env)
}

// another returns a second folder and database that last as long as env.
func (env *environment) another(flags ...string) *environment {
	other := &environment{dir: must(os.MkdirTemp(env.dir, "")), flags: flags}
	env.cleanups = append(env.cleanups, other.close)
	if env.postgres != nil {
		other.databaseURL = must(env.postgres.NewDatabase())
	}
	return other
}

func (env *environment) close() {
	for _, cleanup := range slices.Backward(env.cleanups) {
		cleanup()
	}
}

// A benchmark that cannot go on panics, which still stops what it started.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func median[T ~int64 | ~float64](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// await polls until done, and returns how long that took.
func await(what string, done func() bool) time.Duration {
	start := time.Now()
	for ; !done(); time.Sleep(min(100*time.Millisecond, time.Since(start)/20+time.Millisecond)) {
		if time.Since(start) > 3*time.Minute {
			panic("gave up waiting for " + what)
		}
	}
	return time.Since(start)
}

// onClientCore keeps this process off the server's core until the benchmark ends.
func (env *environment) onClientCore() {
	pin := func(cores string) {
		must(exec.Command("taskset", "-a", "-p", "-c", cores, strconv.Itoa(os.Getpid())).Output())
	}
	pin(clientCore)
	env.cleanups = append(env.cleanups, func() { pin("0,1") })
}
