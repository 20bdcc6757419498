package dbtest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/testing/check"
)

// OnEachMigrated is OnEachEngine with databases that are migrated but have never been opened. They are copies, because
// migrating takes longer than most tests do.
func OnEachMigrated(t *testing.T, test func(*testing.T, config.Storage)) {
	t.Helper()
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, MigratedSQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, MigratedPostgres(t)) })
}

// MigratedSQLite returns the SQLite half of OnEachMigrated.
func MigratedSQLite(t *testing.T) config.Storage {
	t.Helper()
	content, err := sqliteTemplate()
	check.Must(t, err)
	dir := t.TempDir()
	check.Must(t, os.WriteFile(filepath.Join(dir, database.FileName), content, 0o600))
	return config.Storage{DataDir: dir}
}

// MigratedPostgres returns the PostgreSQL half of OnEachMigrated, or skips the test.
func MigratedPostgres(t *testing.T) config.Storage {
	t.Helper()
	server := sharedPostgres(t)
	template, err := postgresTemplate()
	check.Must(t, err)
	url, err := server.CopyDatabase(template)
	check.Must(t, err)
	return config.Storage{DataDir: t.TempDir(), DatabaseURL: url}
}

var sqliteTemplate = sync.OnceValues(func() (content []byte, _ error) {
	dir, err := os.MkdirTemp("", "linnet-template-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	format, err := database.NewestFormat()
	if err != nil {
		return nil, err
	}
	db, err := database.CreateEmpty(context.Background(), dir, format)
	if err != nil {
		return nil, err
	}
	if err := db.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, database.FileName))
})

var postgresTemplate = sync.OnceValues(func() (url string, _ error) {
	server, err := postgres()
	if err != nil {
		return "", err
	}
	url, err = server.NewDatabase()
	if err != nil {
		return "", err
	}
	db, err := database.OpenRaw(database.Location{URL: url})
	if err != nil {
		return "", err
	}
	return url, errors.Join(db.Migrate(context.Background()), db.Close())
})
