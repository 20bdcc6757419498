package visitor

import (
	"hash/maphash"
	"math/rand/v2"
	"strings"
	"sync/atomic"
)

// With at most maxAgent bytes of text and 88 of bookkeeping in each slot, the cache stays under 5 MiB.
const (
	cacheSets = 2048
	cacheWays = 4
)

// agentCache remembers verdicts in a table of fixed size. Readers take no lock and write nothing.
// A newcomer to a full set replaces a random entry: a popular agent that loses its place is back with its next request.
type agentCache struct {
	seed maphash.Seed
	sets [cacheSets][cacheWays]atomic.Pointer[cachedAgent]
}

type cachedAgent struct {
	userAgent string
	verdict   agent
}

func newAgentCache() *agentCache {
	return &agentCache{seed: maphash.MakeSeed()}
}

func (c *agentCache) get(userAgent string) agent {
	userAgent = clip(userAgent)
	set := &c.sets[maphash.String(c.seed, userAgent)%cacheSets]
	way := 0
	for ; way < cacheWays; way++ {
		entry := set[way].Load()
		if entry == nil {
			break
		}
		if entry.userAgent == userAgent {
			return entry.verdict
		}
	}
	if way == cacheWays {
		way = rand.IntN(cacheWays)
	}
	// Without the clone, a clipped key would keep the whole header alive.
	entry := &cachedAgent{strings.Clone(userAgent), parseAgent(userAgent)}
	set[way].Store(entry)
	return entry.verdict
}
