package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// wrkResult is what wrk reports. Times are in microseconds.
type wrkResult struct{ requests, duration, p99, failed, refused int64 }

func (r wrkResult) rate() float64 { return float64(r.requests) / float64(r.duration) * 1e6 }

func (env *environment) writeScript(name, text string) {
	check(os.WriteFile(filepath.Join(env.dir, name), []byte(text+summary), 0o600))
}

func (env *environment) wrk(url, script string, length time.Duration) wrkResult {
	r := env.wrkWithRefusals(url, script, length)
	if r.refused > 0 {
		panic(fmt.Sprint(r.refused, " requests were refused"))
	}
	return r
}

// wrkWithRefusals allows answers with a status of 400 or more, and counts them.
func (env *environment) wrkWithRefusals(url, script string, length time.Duration) (r wrkResult) {
	cmd := exec.Command("taskset", "-c", clientCore, "wrk", "-t1", fmt.Sprint("-c", connections),
		fmt.Sprintf("-d%.0fs", length.Seconds()), "--timeout=10s", "-s", script, url)
	cmd.Dir = env.dir
	_, result, _ := strings.Cut(string(must(cmd.Output())), "result")
	must(fmt.Sscan(result, &r.requests, &r.duration, &r.p99, &r.failed, &r.refused))
	if r.failed > 0 {
		panic(fmt.Sprint(r.failed, " requests failed"))
	}
	return r
}

// summary ends every script for wrk.
const summary = `
function done(summary, latency)
  local e = summary.errors
  print(string.format("result %d %d %d %d %d", summary.requests, summary.duration, latency:percentile(99),
    e.connect + e.read + e.write + e.timeout, e.status))
end
`
