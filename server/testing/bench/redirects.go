package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/testing/apptest/pgtest"
)

const (
	hotLinks    = 10_000
	connections = 64
	serverCore  = "0"
	clientCore  = "1"
)

//go:embed visitors.lua
var visitors string

func destination(i int) string {
	return fmt.Sprintf("https://example.com/articles/%d?utm_source=bench", i)
}

// startWithHotLinks starts Linnet on its core, with the links that visitors.lua asks for.
func (env *environment) startWithHotLinks() (linnet *server, codes []string) {
	env.onClientCore()
	linnet = env.linnet(serverCore)
	codes = linnet.create(hotLinks, func(i int) vars { return vars{"url": destination(i)} })
	env.writeVisitorScript(codes)
	// A new process, so that its memory is that of serving, and not of signing up and making links.
	linnet.stop()
	return env.restart(linnet, serverCore), codes
}

func (env *environment) writeVisitorScript(codes []string) {
	check(os.WriteFile(filepath.Join(env.dir, "codes"), []byte(strings.Join(codes, "\n")), 0o600))
	env.writeScript("visitors.lua", visitors)
}

// redirects alternates each of Linnet's listeners with nginx answering the same codes from a map.
func redirects(env *environment) {
	linnet, codes := env.startWithHotLinks()
	nginx := env.nginxWithMap(codes)
	probes := [2]*probe{linnet.probe(), linnet.probe()}
	quiet, busy := lags{probes: probes}, lags{probes: probes}
	quiet.during(func() { time.Sleep(3 * time.Second) })

	ratios := map[string][]float64{}
	var answered, runs int64
	unmapped := 0
	sampleMemory := func() { unmapped = max(unmapped, linnet.memory("RssAnon")) }
	for range *rounds {
		for _, listener := range [][2]string{{"visitors-only", linnet.visitors}, {"main", linnet.url}} {
			theirs := env.wrk(nginx.url, "visitors.lua", 8*time.Second)
			var ours wrkResult
			load := func() { ours = env.wrk(listener[1], "visitors.lua", *runTime) }
			busy.during(func() { timeDuring(load, 100*time.Millisecond, sampleMemory) })
			ratio := ours.rate() / theirs.rate()
			ratios[listener[0]] = append(ratios[listener[0]], ratio)
			answered += ours.requests
			runs++
			fmt.Printf("nginx %.0f/s, %s %.0f/s (p99 %.1f ms): %.2f\n",
				theirs.rate(), listener[0], ours.rate(), float64(ours.p99)/1000, ratio)
			timeDuring(linnet.awaitStored, 100*time.Millisecond, sampleMemory)
		}
	}
	fmt.Printf("median share of nginx: visitors-only %.2f, main %.2f; peak memory %d MiB, or %d without mapped files\n",
		median(ratios["visitors-only"]), median(ratios["main"]), linnet.memory("VmHWM"), unmapped)
	fmt.Printf("worst lag of counts and of analytics: %.1f s and %.1f s when quiet, %.1f s and %.1f s at full load\n",
		quiet.worst[0].Seconds(), quiet.worst[1].Seconds(), busy.worst[0].Seconds(), busy.worst[1].Seconds())
	linnet.checkCount(answered+probes[0].clicks+probes[1].clicks, runs*connections)
}

// newConnections is like redirects on the main listener, but each visitor connects anew.
func newConnections(env *environment) {
	linnet, codes := env.startWithHotLinks()
	nginx := env.nginxWithMap(codes)
	env.writeScript("closing.lua", `closing = true`+"\n"+visitors)
	var (
		ratios   []float64
		answered int64
	)
	for range *rounds {
		theirs := env.wrk(nginx.url, "closing.lua", 8*time.Second)
		ours := env.wrk(linnet.url, "closing.lua", *runTime)
		ratios = append(ratios, ours.rate()/theirs.rate())
		answered += ours.requests
		fmt.Printf("nginx %.0f/s, Linnet %.0f/s: %.2f\n", theirs.rate(), ours.rate(), ours.rate()/theirs.rate())
		linnet.awaitStored()
	}
	fmt.Printf("median share of nginx: %.2f\n", median(ratios))
	linnet.checkCount(answered, int64(*rounds)*connections)
}

func (env *environment) nginxWithMap(codes []string) *server {
	var entries strings.Builder
	for i, code := range codes {
		fmt.Fprintf(&entries, "/%s %q;\n", code, destination(i))
	}
	const sizes = "map_hash_max_size 65536; map_hash_bucket_size 128;"
	return env.nginx(serverCore, fmt.Sprintf("%s map $uri $destination { %s }", sizes, &entries),
		"add_header Cache-Control no-store; return 302 $destination;")
}

// nginx starts one worker, with directives for the http block and for every location.
func (env *environment) nginx(core, inHTTP, inLocation string) *server {
	port := must(pgtest.FreePort())
	config := filepath.Join(env.dir, "nginx.conf")
	check(os.WriteFile(config, fmt.Appendf(nil, `
		daemon off; worker_processes 1; pid nginx.pid; events {}
		http {
			access_log off; keepalive_requests 100000000; %s
			server {
				listen 127.0.0.1:%d;
				location = /ready { return 200; }
				location / { %s }
			}
		}`, inHTTP, port, inLocation), 0o600))
	return env.start(core, port, "/ready", "nginx", "-p", env.dir, "-c", config, "-e", "stderr")
}
