package metrics_test

import (
	"testing"

	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestQueuesForTheDatabaseAreReported(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		metrics := s.Metrics()
		for resource, want := range map[string]bool{
			"database_readers":              true,
			"database_writers":              true,
			"database_readers_for_visitors": true,
			"database_writers_for_visitors": s.DB.Postgres(),
			"lookups":                       true,
			"cache_reloads":                 true,
			"counting_of_capped_links":      true,
		} {
			if limit := metrics[`linnet_budget_limit{resource="`+resource+`"}`]; (limit > 0) != want {
				t.Errorf("%s: should be reported: %t; its limit is %v", resource, want, limit)
			}
		}
		if !s.DB.Postgres() { // Visitors share the one writer, which must not be counted twice.
			Equal(t, metrics[`linnet_budget_limit{resource="database_writers"}`], 1)
		}

		used := func(resource string) float64 { return s.Metric(`linnet_budget_used{resource="` + resource + `"}`) }
		rows, err := s.DB.Lookups.Query(t.Context(), `SELECT 1`)
		Must(t, err)
		Equal(t, used("database_readers_for_visitors"), 1)
		Must(t, rows.Close())
		Equal(t, used("database_readers_for_visitors"), 0)
		Must(t, s.DB.Write(t.Context(), func(*database.Tx) error {
			Equal(t, used("database_writers") >= 1, true)
			return nil
		}))
	}, WithMetrics)
}
