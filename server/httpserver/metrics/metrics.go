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
	m.addState(db, resolver, counter)
	return m
}

// addState adds the metrics of lookups, the click journal and the database.
func (m *Metrics) addState(db *database.DB, resolver *cache.Resolver, counter *counter.Counter) {
	for source, count := range resolver.LookupCounters() {
		labels := prometheus.Labels{"source": source}
		m.labelledTotal("linnet_lookups_total", "Lookups of codes, by where the answer came from.", labels, count)
	}
	m.intGauge("linnet_journal_backlog_bytes",
		"Clicks that are in the journal and not yet wholly in the database.", counter.Backlog)
	m.boolGauge("linnet_journal_durable",
		"0 while the journal cannot be written or synced.", counter.Durable)
	m.total("linnet_clicks_not_recorded_total",
		"Clicks that were dropped because the journal was full.", counter.Dropped)
	m.total("linnet_journal_skipped_bytes_total", "Damaged or missing bytes of the journal, whose clicks are lost.",
		func() int64 { return counter.Faults().SkippedBytes })
	m.total("linnet_journal_skipped_records_total", "Records of the journal that were not clicks.",
		func() int64 { return counter.Faults().Malformed })
	m.total("linnet_journal_missing_cursors_total", "Times that a stage skipped a journal that had no cursor.",
		func() int64 { return counter.Faults().WithoutCursor })
	m.total("linnet_journal_files_repaired_total", "Deleted or damaged files of the journal that lost no click.",
		func() int64 { return counter.Faults().Repaired })
	m.intGauge("linnet_journal_files_set_aside",
		"Files of earlier runs' journals that were left unread at the start.",
		func() int64 { return counter.Faults().SetAside })
	m.total("linnet_click_times_corrected_total", "Times that a link's clicks or reset were dated in the future.",
		func() int64 { return counter.Faults().WrongTimes })
	m.boolGauge("linnet_database_up", "Whether the database answers.", db.Up)
	m.boolGauge("linnet_database_read_only", "1 while writes are refused because PostgreSQL is read-only.", db.ReadOnly)
	m.boolGauge("linnet_database_file_lost",
		"1 while writes are refused because the SQLite file was deleted or replaced.", db.FileLost)
	m.intGauge("linnet_database_waiting_calls", "Calls that are waiting for their turn at the database.", db.Waiting)
	m.total("linnet_database_queue_timeouts_total",
		"Calls that ran out of time before their turn at the database.", db.QueueTimeouts)
	m.intGauge("linnet_database_connections", "Open connections to the database.", db.Connections)
	m.intGauge("linnet_change_log_position", "The latest change that this node has followed.", db.Position)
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
