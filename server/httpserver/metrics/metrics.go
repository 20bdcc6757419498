// Package metrics serves a node's metrics to Prometheus. No label holds anything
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
	token    string
	registry *prometheus.Registry
	handler  http.Handler
	answers  map[int]prometheus.Counter
	latency  prometheus.Histogram
}

// visitorStatuses are the statuses that have a counter.
var visitorStatuses = []int{200, 301, 302, 303, 307, 308, 400, 403, 404, 405, 410, 414, 429, 498, 503}

// New returns the metrics of a node. They are served only to requests with the token.
func New(token string, db *database.DB, resolver *cache.Resolver, counter *counter.Counter) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	registerState(factory, db, resolver, counter)

	m := &Metrics{
		token:    token,
		registry: registry,
		handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		answers:  map[int]prometheus.Counter{},
		latency: factory.NewHistogram(prometheus.HistogramOpts{
			Name:    "linnet_answer_seconds",
			Help:    "Time to find the answer for a visitor.",
			Buckets: prometheus.ExponentialBuckets(1e-5, 4, 10),
		}),
	}
	answers := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "linnet_answers_total",
		Help: "Answers to visitors, by HTTP status.",
	}, []string{"status"})
	for _, status := range visitorStatuses {
		m.answers[status] = answers.WithLabelValues(strconv.Itoa(status))
	}
	return m
}

// registerState adds the metrics that are read from other components at each scrape.
func registerState(factory promauto.Factory, db *database.DB, resolver *cache.Resolver, counter *counter.Counter) {
	total := func(name, help string, labels prometheus.Labels, read func() int64) {
		options := prometheus.CounterOpts{Name: name, Help: help, ConstLabels: labels}
		factory.NewCounterFunc(options, func() float64 { return float64(read()) })
	}
	gauge := func(name, help string, read func() int64) {
		factory.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	boolGauge := func(name, help string, read func() bool) {
		gauge(name, help, func() int64 {
			if read() {
				return 1
			}
			return 0
		})
	}

	for source, count := range resolver.LookupCounters() {
		labels := prometheus.Labels{"source": source}
		total("linnet_lookups_total", "Lookups of codes, by where the answer came from.", labels, count)
	}
	gauge("linnet_journal_backlog_bytes",
		"Clicks that are in the journal and not yet wholly in the database.", counter.Backlog)
	boolGauge("linnet_journal_durable",
		"0 while the journal cannot be written or synced.", counter.Durable)
	total("linnet_clicks_not_recorded_total",
		"Clicks that were dropped because the journal was full.", nil, counter.Dropped)
	total("linnet_journal_skipped_bytes_total", "Damaged or missing bytes of the journal, whose clicks are lost.",
		nil, func() int64 { return counter.Faults().SkippedBytes })
	total("linnet_journal_skipped_records_total", "Records of the journal that were not clicks.",
		nil, func() int64 { return counter.Faults().Malformed })
	total("linnet_journal_missing_cursors_total", "Times that a stage skipped a journal that had no cursor.",
		nil, func() int64 { return counter.Faults().WithoutCursor })
	total("linnet_journal_files_repaired_total", "Deleted or damaged files of the journal that lost no click.",
		nil, func() int64 { return counter.Faults().Repaired })
	gauge("linnet_journal_files_set_aside", "Files of earlier runs' journals that were left unread at the start.",
		func() int64 { return counter.Faults().SetAside })
	total("linnet_click_times_corrected_total", "Times that a link's clicks or reset were dated in the future.",
		nil, func() int64 { return counter.Faults().WrongTimes })
	boolGauge("linnet_database_up", "Whether the database answers.", db.Up)
	boolGauge("linnet_database_read_only", "1 while writes are refused because PostgreSQL is read-only.", db.ReadOnly)
	boolGauge("linnet_database_file_lost",
		"1 while writes are refused because the SQLite file was deleted or replaced.", db.FileLost)
	gauge("linnet_database_waiting_calls", "Calls that are waiting for their turn at the database.", db.Waiting)
	total("linnet_database_queue_timeouts_total",
		"Calls that ran out of time before their turn at the database.", nil, db.QueueTimeouts)
	gauge("linnet_database_connections", "Open connections to the database.", db.Connections)
	gauge("linnet_change_log_position", "The latest change that this node has followed.", db.Position)
}

// CountAnswer counts an answer to a visitor.
func (m *Metrics) CountAnswer(status int, took time.Duration) {
	if answers, ok := m.answers[status]; ok {
		answers.Inc()
	}
	m.latency.Observe(took.Seconds())
}

func (m *Metrics) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	token := api.BearerToken(r.Header.Get("Authorization"))
	if subtle.ConstantTimeCompare([]byte(token), []byte(m.token)) != 1 {
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "Send LINNET_METRICS_TOKEN as Authorization: Bearer.", http.StatusUnauthorized)
		return
	}
	m.handler.ServeHTTP(w, r)
}
