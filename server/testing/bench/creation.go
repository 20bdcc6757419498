package main

import (
	"fmt"
	"strings"
	"time"
)

// creators is a script for wrk. It needs the number at which its destinations start, and tokens to take turns with.
const creators = `
local n, tokens = %d, {"%s"}
function request()
  n = n + 1
  local headers = {["Content-Type"] = "application/json", ["Authorization"] = "Bearer " .. tokens[n %% #tokens + 1]}
  return wrk.format("POST", "/graphql", headers,
    '{"query": "mutation($url: String!) { linkCreate(input: {url: $url}) ' ..
    '{ link { shortUrl } userErrors { message } } }",' ..
    ' "variables": {"url": "https://example.com/articles/' .. n .. '?utm_source=bench"}}')
end
`

// creation has 64 clients make one link after another, in turns for one account and for an account each.
func creation(env *environment) {
	env.flags = []string{"--signup=open"}
	linnet := env.linnet(serverCore)
	tokens := []string{linnet.token}
	for i := 1; i < connections; i++ {
		tokens = append(tokens, linnet.signUp(fmt.Sprint("account", i)))
	}
	var (
		rates, ratios    []float64
		answered, stored int64
	)
	for range *rounds {
		var rate [2]float64
		for i, accounts := range []int{1, connections} {
			first := answered + int64(len(rates)*2+i)*1e6
			env.writeScript("creators.lua", fmt.Sprintf(creators, first, strings.Join(tokens[:accounts], `", "`)))
			run := env.wrk(linnet.url, "creators.lua", 10*time.Second)
			rate[i] = run.rate()
			answered += run.requests
			fmt.Printf("accounts: %d; %.0f links a second (p99 %.0f ms)\n", accounts, run.rate(), float64(run.p99)/1000)
			env.vacuum()
		}
		rates, ratios = append(rates, rate[0]), append(ratios, rate[1]/rate[0])
	}
	for _, linnet.token = range tokens {
		stored += linnet.call(`{ links { totalCount } }`, nil).Get("links.totalCount").Int()
	}
	fmt.Printf("median %.0f a second for one account, and %.2f of that for %d; %d answered, %d stored\n",
		median(rates), median(ratios), connections, answered, stored)
	if stored < answered {
		panic("some creations failed")
	}
}
