package main

import (
	"sync"
	"time"
)

// probe is a dedicated link, used to measure how long a click takes to show in the counts and in analytics.
type probe struct {
	*server
	id, code string
	clicks   int64
}

func (s *server) probe() *probe {
	const create = `mutation { linkCreate(input: {url: "example.com/probe", reuse: false}) { link { id code } } }`
	link := s.call(create, nil).Get("linkCreate.link")
	return &probe{server: s, id: link.Get("id").Str, code: link.Get("code").Str}
}

func (p *probe) count() int64 {
	return p.call(`query($id: ID!) { link(id: $id) { clicks } }`, vars{"id": p.id}).Get("link.clicks").Int()
}

func (p *probe) analytics() int64 { return p.analyticsTotal(vars{"linkId": p.id}) }

// analyticsTotal returns the clicks of people and bots that analytics report for an input.
func (s *server) analyticsTotal(input vars) int64 {
	input["from"], input["to"] = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	const query = `query($input: AnalyticsInput!) { analytics(input: $input) { clicks botClicks } }`
	all := s.call(query, vars{"input": input}).Get("analytics")
	return all.Get("clicks").Int() + all.Get("botClicks").Int()
}

// lag clicks once, and returns how long it takes until figure shows that.
func (p *probe) lag(figure func(*probe) int64) time.Duration {
	p.visit(p.code)
	p.clicks++
	start := time.Now()
	return await("a click to show", func() bool {
		// Polling more often would take much of the server's core.
		time.Sleep(100*time.Millisecond + time.Since(start)/25)
		return figure(p) == p.clicks
	})
}

// lags has a probe for the counts and one for analytics.
type lags struct {
	probes [2]*probe
	worst  [2]time.Duration
}

// during measures one lag after another for as long as load runs.
func (m *lags) during(load func()) {
	done := make(chan struct{})
	var group sync.WaitGroup
	for i, figure := range []func(*probe) int64{(*probe).count, (*probe).analytics} {
		group.Go(func() {
			for {
				select {
				case <-done:
					return
				default:
					m.worst[i] = max(m.worst[i], m.probes[i].lag(figure))
				}
			}
		})
	}
	load()
	close(done)
	group.Wait()
}
