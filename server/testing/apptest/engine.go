// Package apptest runs the real app on a real database for a test, and talks to
// it as its users do.
//
// A package's tests that need no server should import check and dbtest instead. If they import apptest and any of them
// is inside the package, Go compiles the whole app again for them, which takes a quarter of a minute.
package apptest

import (
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/testing/dbtest"
)

// Run runs test against a new server on each engine. The flags are those of "linnet serve".
func Run(t *testing.T, test func(*testing.T, *Server), flags ...string) {
	t.Helper()
	dbtest.OnEachMigrated(t, func(t *testing.T, storage config.Storage) { test(t, Start(t, storage, flags...)) })
}

// WithVisitorListener is the flag that sends a test's visitors to the visitors-only listener.
const WithVisitorListener = "--redirect-listen=127.0.0.1:0"

// RunOnBothListeners is Run, and once more with the visitors on their own listener.
func RunOnBothListeners(t *testing.T, test func(*testing.T, *Server), flags ...string) {
	t.Helper()
	Run(t, test, flags...)
	t.Run("visitors-only", func(t *testing.T) {
		test(t, Start(t, dbtest.MigratedSQLite(t), append([]string{WithVisitorListener}, flags...)...))
	})
}
