// Package metrics serves a node's figures to Prometheus. No label holds anything
// that a visitor or user chooses.
package metrics

import (
	"crypto/subtle"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/redirect/cache"
)

// Metrics is a node's registry.
type Metrics struct {
	token   string
	handler http.Handler
	answers map[int]prometheus.Counter
	latency prometheus.Histogram
}

// New returns the metrics of a node, for whoever has the token.
func New(token string, db *database.DB, resolver *cache.Resolver, counter *counter.Counter) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	total := func(name, help string, labels prometheus.Labels, read func() int64) {
		factory.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help, ConstLabels: labels}, func() float64 { return float64(read()) })
	}
	gauge := func(name, help string, read func() int64) {
		factory.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	flag := func(name, help string, read func() bool) {
		gauge(name, help, func() int64 { return map[bool]int64{true: 1}[read()] })
	}

	for source, count := range resolver.Sources() {
		total("linnet_lookups_total", "Lookups of codes, by where the answer came from.", prometheus.Labels{"source": source}, count)
	}
	gauge("linnet_journal_backlog_bytes", "Clicks that are in the journal and not yet wholly in the database.", counter.Backlog)
	flag("linnet_journal_durable", "0 while the journal cannot be written and clicks wait in memory.", counter.Durable)
	total("linnet_clicks_not_recorded_total", "Clicks that were dropped because the journal was full.", nil, counter.Dropped)
	flag("linnet_database_up", "Whether the database answers.", db.Up)
	gauge("linnet_database_connections", "Open connections to the database.", db.Connections)
	gauge("linnet_change_log_position", "The latest change that this node has followed.", db.Position)

	m := &Metrics{token: token, handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}), answers: map[int]prometheus.Counter{}}
	answers := factory.NewCounterVec(prometheus.CounterOpts{Name: "linnet_answers_total", Help: "Answers to visitors, by HTTP status."}, []string{"status"})
	for _, status := range []int{200, 301, 302, 303, 307, 308, 400, 403, 404, 405, 410, 414, 429, 498, 503} {
		m.answers[status] = answers.WithLabelValues(strconv.Itoa(status))
	}
	m.latency = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "linnet_answer_seconds", Help: "Time to find the answer for a visitor.", Buckets: prometheus.ExponentialBuckets(1e-5, 4, 10),
	})
	return m
}

// Answered counts an answer to a visitor.
func (m *Metrics) Answered(status int, took time.Duration) {
	if answers, ok := m.answers[status]; ok {
		answers.Inc()
	}
	m.latency.Observe(took.Seconds())
}

func (m *Metrics) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if subtle.ConstantTimeCompare([]byte(api.BearerToken(r.Header.Get("Authorization"))), []byte(m.token)) != 1 {
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "Send LINNET_METRICS_TOKEN as Authorization: Bearer.", http.StatusUnauthorized)
		return
	}
	m.handler.ServeHTTP(w, r)
}
