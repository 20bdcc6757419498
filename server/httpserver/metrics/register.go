package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// gauge adds a gauge whose value is read at each scrape.
func (m *Metrics) gauge(name, help string, read func() float64) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read))
}

func (m *Metrics) intGauge(name, help string, read func() int64) {
	m.gauge(name, help, func() float64 { return float64(read()) })
}

func (m *Metrics) boolGauge(name, help string, read func() bool) {
	m.gauge(name, help, func() float64 { return oneIf(read()) })
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// total adds a counter whose value is read at each scrape.
func (m *Metrics) total(name, help string, read func() int64) { m.labelledTotal(name, help, nil, read) }

func (m *Metrics) labelledTotal(name, help string, labels prometheus.Labels, read func() int64) {
	options := prometheus.CounterOpts{Name: name, Help: help, ConstLabels: labels}
	m.registry.MustRegister(prometheus.NewCounterFunc(options, func() float64 { return float64(read()) }))
}

// queryTimeout bounds a scrape's wait for the database. What cannot be read in that time is left out.
const queryTimeout = 5 * time.Second

// databaseCollector reads the database at each scrape. Unlike a prometheus.CollectorFunc, it does not do so when it is
// registered, which would delay the server's start.
type databaseCollector struct {
	descs   []*prometheus.Desc
	collect func(context.Context, chan<- prometheus.Metric)
}

// Describe implements prometheus.Collector.
func (c databaseCollector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range c.descs {
		out <- desc
	}
}

// Collect implements prometheus.Collector.
func (c databaseCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	c.collect(ctx, out)
}
