package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// blocklist alternates a server that has a million blocked hosts with one that has none.
func blocklist(env *environment) {
	var hosts strings.Builder
	for i := range 1_000_000 {
		fmt.Fprintf(&hosts, "0.0.0.0 %s.example\n", filledCode(i))
	}
	path := filepath.Join(env.dir, "hosts")
	check(os.WriteFile(path, []byte(hosts.String()), 0o600))
	envs := []*environment{env.another(), env.another("--blocklist=" + path)}
	without, _ := envs[0].startWithHotLinks()
	with, _ := envs[1].startWithHotLinks()
	var ratios []float64
	for range *rounds {
		var rates [2]float64
		for i, linnet := range []*server{without, with} {
			rates[i] = envs[i].wrk(linnet.visitors, "visitors.lua", 5*time.Second).rate()
			linnet.awaitStored()
		}
		ratios = append(ratios, rates[1]/rates[0])
	}
	fmt.Printf("with the list, as a share of without: %.2f of %.2f; ready after %.1f s, and without it %.1f s\n",
		median(ratios), ratios, with.started.Seconds(), without.started.Seconds())
}
