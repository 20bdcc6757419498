package visitor

import (
	"strings"

	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/server/platform/memo"
)

const (
	agentCacheBytes = 4 << 20
	// agentOverhead is what an entry takes besides its key: the parsed agent, and the cache's bookkeeping.
	agentOverhead = 256
)

// agentCache holds parsed user agents, because parsing takes much longer than the rest of a redirect.
type agentCache struct {
	entries memo.Cache[string, agent]
}

func newAgentCache() *agentCache {
	return &agentCache{entries: otter.Must(&otter.Options[string, agent]{
		MaximumWeight: agentCacheBytes,
		Weigher:       func(userAgent string, _ agent) uint32 { return uint32(len(userAgent)) + agentOverhead },
	})}
}

func (c *agentCache) get(userAgent string) agent {
	userAgent = truncate(userAgent)
	if parsed, ok := c.entries.GetIfPresent(userAgent); ok {
		return parsed
	}
	parsed := parseAgent(userAgent)
	// The key is copied, because it may point into a request's buffer, which the server reuses.
	c.entries.Set(strings.Clone(userAgent), parsed)
	return parsed
}
