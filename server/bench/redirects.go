package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/apptest/pgtest"
)

const (
	hotLinks    = 10_000
	connections = 64
	serverCore  = "0"
	clientCore  = "1"
)

//go:embed visitors.lua
var visitors []byte

func destination(i int) string {
	return fmt.Sprintf("https://example.com/articles/%d?utm_source=bench", i)
}

// redirects alternates Linnet with nginx answering the same codes from a map.
func redirects(l *lab) {
	linnet := l.linnet(serverCore)
	codes := linnet.create(hotLinks, func(i int) vars { return vars{"url": destination(i)} })
	nginx := l.nginx(codes)
	check(os.WriteFile(filepath.Join(l.dir, "codes"), []byte(strings.Join(codes, "\n")), 0o600))
	check(os.WriteFile(filepath.Join(l.dir, "visitors.lua"), visitors, 0o600))

	probes := [2]*probe{linnet.probe(), linnet.probe()}
	quiet, busy := lags{probes: probes}, lags{probes: probes}
	quiet.during(func() { time.Sleep(3 * time.Second) })

	var ratios []float64
	var answered, stored int64
	for range *rounds {
		theirs, ours := l.wrk(nginx, 10*time.Second), load{}
		busy.during(func() { ours = l.wrk(linnet, *runTime) })
		ratio := ours.rate() / theirs.rate()
		ratios, answered = append(ratios, ratio), answered+ours.requests
		fmt.Printf("nginx %.0f/s, Linnet %.0f/s (p99 %.1f ms): %.2f\n", theirs.rate(), ours.rate(), float64(ours.p99)/1000, ratio)
		await("the clicks to be stored", func() bool {
			all := linnet.storedClicks()
			stored = all - probes[0].clicks - probes[1].clicks
			return stored >= answered && linnet.analysed(vars{}) == all
		})
	}
	fmt.Printf("median share of nginx: %.2f\nredirects answered: %d, clicks stored: %d\n", median(ratios), answered, stored)
	fmt.Printf("worst lag of counts and of analytics: %.1f s and %.1f s when quiet, %.1f s and %.1f s at full load\n",
		quiet.worst[0].Seconds(), quiet.worst[1].Seconds(), busy.worst[0].Seconds(), busy.worst[1].Seconds())
	// wrk does not count the requests that are on their way when it stops.
	if stored > answered+int64(*rounds*connections) {
		panic("more clicks were stored than redirects answered")
	}
}

func (l *lab) nginx(codes []string) *server {
	port := must(pgtest.FreePort())
	var entries strings.Builder
	for i, code := range codes {
		fmt.Fprintf(&entries, "/%s %q;\n", code, destination(i))
	}
	config := filepath.Join(l.dir, "nginx.conf")
	check(os.WriteFile(config, fmt.Appendf(nil, `
		daemon off; worker_processes 1; pid nginx.pid; events {}
		http {
			access_log off; keepalive_requests 100000000; map_hash_max_size 65536; map_hash_bucket_size 128;
			map $uri $destination { %s }
			server {
				listen 127.0.0.1:%d;
				location = /ready { return 200; }
				location / { add_header Cache-Control no-store; return 302 $destination; }
			}
		}`, &entries, port), 0o600))
	return l.start(serverCore, port, "/ready", "nginx", "-p", l.dir, "-c", config, "-e", "stderr")
}

// load is what wrk reports. Times are in microseconds.
type load struct{ requests, duration, p99, failed int64 }

func (r load) rate() float64 { return float64(r.requests) / float64(r.duration) * 1e6 }

func (l *lab) wrk(target *server, length time.Duration) (r load) {
	cmd := exec.Command("taskset", "-c", clientCore, "wrk", "-t1", fmt.Sprint("-c", connections),
		fmt.Sprintf("-d%.0fs", length.Seconds()), "-s", "visitors.lua", target.url)
	cmd.Dir = l.dir
	_, result, _ := strings.Cut(string(must(cmd.Output())), "result")
	must(fmt.Sscan(result, &r.requests, &r.duration, &r.p99, &r.failed))
	if r.failed > 0 {
		panic(fmt.Sprint(r.failed, " requests failed"))
	}
	return r
}
