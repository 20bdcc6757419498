package e2e

import (
	"strings"
	"testing"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent/migrate"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestMigrationsMatchTheModel(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		db, err := database.OpenRaw(s.Config.Database)
		Must(t, err)
		defer db.Close()
		schema := migrate.NewSchema(entsql.OpenDB(s.DB.Builder().Select().Dialect(), db.DB))
		var missing strings.Builder
		Must(t, schema.WriteTo(t.Context(), &missing, migrate.WithDropColumn(true), migrate.WithDropIndex(true)))
		for line := range strings.Lines(missing.String()) {
			if !strings.HasPrefix(line, "PRAGMA") {
				t.Errorf("a migration is missing: %s", line)
			}
		}
	})
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.Exec(`INSERT INTO migrations (version_id, is_applied) VALUES (9999, true)`)
		_, err := database.Open(t.Context(), s.Config.Database)
		Contains(t, err.Error(), "run a newer Linnet")
	})
}
