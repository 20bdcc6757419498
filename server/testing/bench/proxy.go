package main

import (
	"fmt"
	"strings"
)

// mixed follows visitors.lua, and turns 1% of its requests into API calls and 1% into codes that were never seen.
// It needs the token, a link's id, and a number to seed with.
const mixed = `
local visit, start = request, init
local call = wrk.format("POST", "/graphql",
  {Host = "bench", ["Content-Type"] = "application/json", Authorization = "Bearer %s"},
  '{"query": "query($id: ID!) { link(id: $id) { shortUrl clicks } }", "variables": {"id": "%s"}}')

function init()
  start()
  math.randomseed(%d)
end

function request()
  local chance = math.random()
  if chance < 0.01 then return call end
  if chance < 0.02 then return wrk.format("GET", "/no" .. math.random(1e9)) end
  return visit()
end
`

// behindProxy alternates pure redirects with mixed requests, through an nginx that keeps its connections to Linnet
// and shares wrk's core. It compares all of Linnet's CPU time, until the clicks are stored, for each redirect.
func behindProxy(env *environment) {
	linnet, _ := env.startWithHotLinks()
	upstream := fmt.Sprintf("upstream linnet { server %s max_fails=0; keepalive %d; }",
		strings.TrimPrefix(linnet.url, "http://"), connections)
	proxy := env.nginx(clientCore, upstream, `proxy_pass http://linnet; proxy_http_version 1.1;
		proxy_set_header Connection ""; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;`)
	var (
		ratios  []float64
		refused int64
	)
	for round := range *rounds {
		env.writeScript("mixed.lua", visitors+fmt.Sprintf(mixed, linnet.token, linnet.probe().id, round+2))
		var microseconds [2]float64
		for i, script := range []string{"visitors.lua", "mixed.lua"} {
			cpu, redirected := linnet.cpuTime(), linnet.answers(302)
			run := env.wrkWithRefusals(proxy.url, script, *runTime)
			linnet.awaitStored()
			microseconds[i] = float64((linnet.cpuTime() - cpu).Microseconds()) / float64(linnet.answers(302)-redirected)
			refused += run.refused
			fmt.Printf("%s: %.0f/s, %.1f µs for each redirect\n", script, run.rate(), microseconds[i])
		}
		ratios = append(ratios, microseconds[1]/microseconds[0])
	}
	fmt.Printf("mixed as a multiple of pure: %.2f of %.2f\n", median(ratios), ratios)
	if refused > linnet.answers(404) {
		panic("requests were refused that were not for unknown codes")
	}
	linnet.checkCount(linnet.answers(302), 0)
}

// answers returns how many visitors' requests were answered with a status.
func (s *server) answers(status int) int64 {
	return int64(s.metric(fmt.Sprintf(`linnet_answers_total{status="%d"}`, status)))
}
