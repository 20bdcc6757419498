package main

import "fmt"

var socketHeaders = []string{
	"Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13",
	"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==", "Sec-WebSocket-Protocol: graphql-transport-ws",
}

// textFrame returns a client's WebSocket frame for a message of under 126 bytes. Its mask is zero.
func textFrame(message string) string {
	return string([]byte{0x81, 0x80 | byte(len(message)), 0, 0, 0, 0}) + message
}

// subscription returns a request that follows one link, and so never ends for falling behind.
func (s *scene) subscription() string {
	return fmt.Sprintf(`{"query": "subscription { linkClicks(linkIds: [%s]) { clicks } }"}`, s.ids[0])
}

// fillAllBudgets opens more streams than an account may have, fills the cache, and asks for pages that it never reads.
func (s *scene) fillAllBudgets(openStream string) {
	for range 12 { // In parts, because requests in flight have a limit too.
		s.noisy.holdOpen(500, s.linnet.url, openStream)
		s.noisy.graphQL(`{ viewer { id } }`, nil)
	}
	s.noisy.graphQL(`{ links(filter: {search: "aaab"}) { totalCount } }`, nil)
	for i := range s.ids {
		s.stranger.visit(fmt.Sprint("long", i))
	}
	const page = `{"query": "{ links(first: 200) { nodes { url } } }"}`
	s.noisy.holdOpen(1000, s.linnet.url, s.noisy.rawRequest("POST /graphql", page))
}
