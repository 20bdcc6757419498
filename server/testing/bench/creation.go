package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// creators is a script for wrk. It needs the token, and the number at which its destinations start.
const creators = `
local n = %d
function request()
  n = n + 1
  return wrk.format("POST", "/graphql", {["Content-Type"] = "application/json", ["Authorization"] = "Bearer %s"},
    '{"query": "mutation($url: String!) { linkCreate(input: {url: $url}) ' ..
    '{ link { shortUrl } userErrors { message } } }",' ..
    ' "variables": {"url": "https://example.com/articles/' .. n .. '?utm_source=bench"}}')
end
`

// creation has 64 clients make one link after another.
func creation(env *environment) {
	linnet := env.linnet(serverCore)
	var (
		rates    []float64
		answered int64
	)
	for round := range *rounds {
		script := fmt.Appendf(nil, creators, round*1e7, linnet.token)
		check(os.WriteFile(filepath.Join(env.dir, "creators.lua"), append(script, summary...), 0o600))
		run := env.wrk(linnet.url, "creators.lua", 10*time.Second)
		rates = append(rates, run.rate())
		answered += run.requests
		fmt.Printf("%.0f links a second (p99 %.0f ms)\n", run.rate(), float64(run.p99)/1000)
		env.vacuum()
	}
	stored := linnet.call(`{ links { totalCount } }`, nil).Get("links.totalCount").Int()
	fmt.Printf("median %.0f a second; %d answered, %d stored\n", median(rates), answered, stored)
	if stored < answered {
		panic("some creations failed")
	}
}
