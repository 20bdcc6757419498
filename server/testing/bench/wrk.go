package main

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// wrkResult is what wrk reports. Times are in microseconds.
type wrkResult struct{ requests, duration, p99, failed int64 }

func (r wrkResult) rate() float64 { return float64(r.requests) / float64(r.duration) * 1e6 }

func (env *environment) wrk(url, script string, length time.Duration) (r wrkResult) {
	cmd := exec.Command("taskset", "-c", clientCore, "wrk", "-t1", fmt.Sprint("-c", connections),
		fmt.Sprintf("-d%.0fs", length.Seconds()), "--timeout=10s", "-s", script, url)
	cmd.Dir = env.dir
	_, result, _ := strings.Cut(string(must(cmd.Output())), "result")
	must(fmt.Sscan(result, &r.requests, &r.duration, &r.p99, &r.failed))
	if r.failed > 0 {
		panic(fmt.Sprint(r.failed, " requests failed"))
	}
	return r
}

// summary ends every script for wrk.
const summary = `
function done(summary, latency)
  local e = summary.errors
  print(string.format("result %d %d %d %d", summary.requests, summary.duration, latency:percentile(99),
    e.connect + e.read + e.write + e.status + e.timeout))
end
`
