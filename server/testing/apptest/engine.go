// Package apptest runs the real app on a real database for a test, and talks to
// it as its users do.
package apptest

import (
	"errors"
	"sync"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
	"github.com/linnetlinks/linnet/server/testing/apptest/pgtest"
)

// All tests in a test binary share one PostgreSQL server, which stops when the binary exits.
var postgres = sync.OnceValues(func() (*pgtest.Server, error) { return pgtest.Start("-c", "fsync=off") })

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
	server, err := postgres()
	if errors.Is(err, pgtest.ErrMissing) {
		needs.Skip(t, "the PostgreSQL half of the Go tests: "+err.Error())
	}
	Must(t, err)
	url, err := server.NewDatabase()
	Must(t, err)
	return config.Storage{DataDir: t.TempDir(), DatabaseURL: url}
}

// Run runs test against a new server on each engine. The flags are those of "linnet serve".
func Run(t *testing.T, test func(*testing.T, *Server), flags ...string) {
	t.Helper()
	OnEachEngine(t, func(t *testing.T, storage config.Storage) { test(t, Start(t, storage, flags...)) })
}

// WithVisitorListener is the flag that sends a test's visitors to the visitors-only listener.
const WithVisitorListener = "--redirect-listen=127.0.0.1:0"

// RunOnBothListeners is Run, and once more with the visitors on their own listener.
func RunOnBothListeners(t *testing.T, test func(*testing.T, *Server), flags ...string) {
	t.Helper()
	Run(t, test, flags...)
	t.Run("visitors-only", func(t *testing.T) {
		test(t, Start(t, config.Storage{DataDir: t.TempDir()}, append([]string{WithVisitorListener}, flags...)...))
	})
}
