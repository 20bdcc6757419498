package e2e

import (
	"fmt"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestMetricsNeedTheirToken(t *testing.T) {
	t.Parallel()
	Equal(t, Start(t, config.Storage{DataDir: t.TempDir()}).Visit("/-/metrics").Status, 404)
	s := Start(t, config.Storage{DataDir: t.TempDir()}, WithMetrics)
	Equal(t, s.Visit("/-/metrics").Status, 401)
	Equal(t, s.Visit("/-/metrics", "Authorization", "Bearer "+s.SignUp("admin").Token).Status, 401)
}

func TestMetricsCountAnswersUnderFixedLabels(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		l := s.SignUp("owner").Create(Vars{"url": pageURL})
		before := s.Metrics()
		s.Exec(`ALTER TABLE journal_cursors RENAME TO held`)
		for i := range 5 {
			s.Visit(l.Path())
			s.Visit(fmt.Sprint("/unknown", i))
		}
		after := s.Metrics()
		Equal(t, len(after), len(before))
		for name, rise := range map[string]float64{
			`linnet_answers_total{status="302"}`:      5,
			`linnet_answers_total{status="404"}`:      5,
			`linnet_answer_seconds_count`:             10,
			`linnet_lookups_total{source="memory"}`:   5,
			`linnet_lookups_total{source="database"}`: 5,
		} {
			Equal(t, fmt.Sprint(name, after[name]-before[name]), fmt.Sprint(name, rise))
		}
		Equal(t, s.Metric("linnet_clicks_not_recorded_total"), 0)
		Equal(t, s.Metric("linnet_database_up"), 1)
		Equal(t, s.Metric("linnet_journal_durable"), 1)

		backlog := func() bool { return s.Metric("linnet_journal_backlog_bytes") > 0 }
		Equal(t, backlog(), true)
		s.Exec(`ALTER TABLE held RENAME TO journal_cursors`)
		Eventually(t, backlog, false)
	}, WithMetrics)
}
