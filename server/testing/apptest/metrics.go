package apptest

import (
	"net/http"
	"strconv"
	"strings"
)

const metricsToken = "scraper"

// WithMetrics is the flag that a server needs for Metrics.
const WithMetrics = "--metrics-token=" + metricsToken

// Metrics returns every series, by its name and labels as Prometheus writes them.
func (s *Site) Metrics() map[string]float64 {
	s.t.Helper()
	answer := s.Visit("/-/metrics", "Authorization", "Bearer "+metricsToken)
	Equal(s.t, answer.Status, http.StatusOK)
	series := map[string]float64{}
	for line := range strings.Lines(answer.Body) {
		if line[0] != '#' {
			space := strings.LastIndexByte(line, ' ')
			value, err := strconv.ParseFloat(strings.TrimSpace(line[space:]), 64)
			Must(s.t, err)
			series[line[:space]] = value
		}
	}
	return series
}

// Metric returns one series, which must exist.
func (s *Site) Metric(name string) float64 {
	s.t.Helper()
	value, ok := s.Metrics()[name]
	if !ok {
		s.t.Fatalf("there is no metric %s", name)
	}
	return value
}
