package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/linnetlinks/linnet/server/redirect"
)

// AddVisitors adds the state of the redirect cache, and the failures that reach or slow down visitors.
func (m *Metrics) AddVisitors(h *redirect.Handler) {
	factory := promauto.With(m.registry)
	total := func(name, help string, read func() int64) {
		options := prometheus.CounterOpts{Name: name, Help: help}
		factory.NewCounterFunc(options, func() float64 { return float64(read()) })
	}
	total("linnet_lookup_failures_total", "Visitors' codes that could not be looked up.", h.Resolver.Failures)
	total("linnet_cap_failures_total", "Visits that could not be counted against a cap.", h.Caps.Failures)
	total("linnet_redis_errors_total", "Calls to Redis that failed or were refused.", h.Resolver.RedisErrors)
	total("linnet_cache_evictions_total", "Cached links that were dropped for lack of room.", h.Resolver.Evictions)
	size := prometheus.GaugeOpts{Name: "linnet_cache_bytes", Help: "About how much memory the cached links take."}
	factory.NewGaugeFunc(size, func() float64 { return float64(h.Resolver.Bytes()) })
}
