package database

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

func newProvider(pool *sql.DB, dialect goose.Dialect, dir string) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations/"+dir)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, pool, files, goose.WithTableName("migrations"))
}

// migrate applies the pending files of migrations/dir and returns how many there were.
func migrate(ctx context.Context, pool *sql.DB, dialect goose.Dialect, dir string) (int, error) {
	provider, err := newProvider(pool, dialect, dir)
	if err != nil {
		return 0, err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return 0, fmt.Errorf("read the format version: %w", err)
	}
	if stored > known {
		const message = "the database has format %d, but this Linnet knows formats up to %d: run a newer Linnet"
		return 0, fmt.Errorf(message, stored, known)
	}
	applied, err := provider.Up(ctx)
	if err != nil {
		return 0, fmt.Errorf("migrate: %w", err)
	}
	return len(applied), nil
}
