package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// mixed follows visitors.lua, and turns 1% of its requests into API calls and 1% into codes that were never seen.
// It needs the API's path, the token, a link's id, and a number to seed with.
const mixed = `
local visit, start = request, init
local call = wrk.format("POST", "%s",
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
// and shares wrk's core. It compares all of Linnet's CPU time, until the clicks are stored, for each redirect. A third
// run gives the API calls connections of their own, to tell their own cost from what mixing costs the redirects.
func behindProxy(env *environment) {
	linnet, _ := env.startWithHotLinks()
	pools := fmt.Sprintf("upstream shared %[1]s upstream apart %[1]s map $args $pool { default shared; apart apart; }",
		fmt.Sprintf("{ server %s max_fails=0; keepalive %d; }", strings.TrimPrefix(linnet.url, "http://"), connections))
	proxy := env.nginx(clientCore, pools, `proxy_pass http://$pool; proxy_http_version 1.1;
		proxy_set_header Connection ""; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;`)
	var (
		toPure, toApart []float64
		refused         int64
	)
	cpuForRedirect := func(name, script string) float64 {
		env.writeScript("proxy.lua", script)
		cpu, redirects := linnet.cpuTime(), linnet.answers(302)
		run := env.wrkWithRefusals(proxy.url, "proxy.lua", *runTime)
		linnet.awaitStored()
		refused += run.refused
		microseconds := float64((linnet.cpuTime() - cpu).Microseconds()) / float64(linnet.answers(302)-redirects)
		fmt.Printf("%s: %.0f/s, %.1f µs for each redirect\n", name, run.rate(), microseconds)
		return microseconds
	}
	id := linnet.probe().id
	for range *rounds {
		pure := cpuForRedirect("pure", visitors)
		together := cpuForRedirect("mixed", visitors+fmt.Sprintf(mixed, "/graphql", linnet.token, id, rand.Int32()))
		apart := cpuForRedirect("apart", visitors+fmt.Sprintf(mixed, "/graphql?apart", linnet.token, id, rand.Int32()))
		toPure, toApart = append(toPure, together/pure), append(toApart, together/apart)
	}
	fmt.Printf("mixed as a multiple of pure: %.2f of %.2f; of apart: %.2f of %.2f\n",
		median(toPure), toPure, median(toApart), toApart)
	if refused > linnet.answers(404) {
		panic("requests were refused that were not for unknown codes")
	}
	linnet.checkCount(linnet.answers(302), 0)
}

// answers returns how many visitors' requests were answered with a status.
func (s *server) answers(status int) int64 {
	return int64(s.metric(fmt.Sprintf(`linnet_answers_total{status="%d"}`, status)))
}
