// Package dbtest gives a test databases of both engines.
package dbtest

import (
	"errors"
	"sync"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
	"github.com/linnetlinks/linnet/server/testing/apptest/pgtest"
	"github.com/linnetlinks/linnet/server/testing/check"
)

// All tests in a test binary share one PostgreSQL server, which stops when the binary exits. It is never made to crash,
// and its hundreds of finished databases are not worth vacuuming.
var postgres = sync.OnceValues(func() (*pgtest.Server, error) {
	return pgtest.Start("--fsync=off", "--full-page-writes=off", "--autovacuum=off")
})

// OnEachEngine runs test with an empty database of each engine.
func OnEachEngine(t *testing.T, test func(*testing.T, config.Storage)) {
	t.Helper()
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, config.Storage{DataDir: t.TempDir()}) })
	t.Run("postgres", func(t *testing.T) { test(t, OnPostgres(t)) })
}

// OnPostgres returns an empty PostgreSQL database, or skips the test.
func OnPostgres(t *testing.T) config.Storage {
	t.Helper()
	url, err := sharedPostgres(t).NewDatabase()
	check.Must(t, err)
	return config.Storage{DataDir: t.TempDir(), DatabaseURL: url}
}

func sharedPostgres(t *testing.T) *pgtest.Server {
	t.Helper()
	server, err := postgres()
	if errors.Is(err, pgtest.ErrMissing) {
		needs.Skip(t, "the PostgreSQL half of the Go tests: "+err.Error())
	}
	check.Must(t, err)
	return server
}
