package metrics

import "github.com/linnetlinks/linnet/server/redirect"

// AddVisitors adds the state of the redirect cache, and the failures that reach or slow down visitors.
func (m *Metrics) AddVisitors(h *redirect.Handler) {
	m.total("linnet_lookup_failures_total", "Visitors' codes that could not be looked up.", h.Resolver.Failures)
	m.total("linnet_cap_failures_total", "Visits that could not be counted against a cap.", h.Caps.Failures)
	m.total("linnet_redis_errors_total", "Calls to Redis that failed or were refused.", h.Resolver.RedisErrors)
	m.total("linnet_cache_evictions_total", "Cached links that were dropped for lack of room.", h.Resolver.Evictions)
	m.gauge("linnet_cache_bytes", "About how much memory the cached links take.",
		func() float64 { return float64(h.Resolver.Bytes()) })
}
