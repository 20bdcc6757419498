package database

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/lib/pq"
)

// RawDB is a plain connection pool. Unlike Open, opening one runs no migration and writes nothing.
type RawDB struct {
	*sql.DB
	Postgres bool
}

// OpenRaw connects to a database. It returns os.ErrNotExist if the SQLite file is missing.
func OpenRaw(location Location) (RawDB, error) {
	if location.URL != "" {
		cfg, err := postgresConfig(location.URL)
		if err != nil {
			return RawDB{}, err
		}
		connector, _ := pq.NewConnectorConfig(cfg) // It has no way to fail.
		return RawDB{DB: sql.OpenDB(postgresConnector{connector, cfg}), Postgres: true}, nil
	}
	path, err := filepath.Abs(filepath.Join(location.Dir, FileName))
	if err != nil {
		return RawDB{}, err
	}
	if _, err := os.Stat(path); err != nil {
		return RawDB{}, err
	}
	pool, err := singleConnection(path, "foreign_keys(1)")
	return RawDB{DB: pool}, err
}

// NewestFormat returns the number of the last migration, which is the format that Open brings a database to.
func NewestFormat() (int64, error) {
	pool, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return 0, err
	}
	defer pool.Close()
	provider, err := (&migrator{RawDB: RawDB{DB: pool}}).provider()
	if err != nil {
		return 0, err
	}
	sources := provider.ListSources()
	return sources[len(sources)-1].Version, nil
}

// CreateEmpty creates an SQLite database in dir, migrated up to format. If dir is "", it is in memory.
func CreateEmpty(ctx context.Context, dir string, format int64) (RawDB, error) {
	pool, err := emptyPool(dir)
	if err != nil {
		return RawDB{}, err
	}
	provider, err := (&migrator{RawDB: RawDB{DB: pool}}).provider()
	if err == nil {
		_, err = provider.UpTo(ctx, format)
	}
	if err != nil {
		return RawDB{}, errors.Join(err, pool.Close())
	}
	return RawDB{DB: pool}, nil
}

// Migrate brings a database from CreateEmpty to the newest format. Unlike Open, it makes no backup first.
func (db RawDB) Migrate(ctx context.Context) error {
	return (&migrator{RawDB: db, log: slog.New(slog.DiscardHandler)}).run(ctx)
}

func emptyPool(dir string) (*sql.DB, error) {
	if dir != "" {
		path, err := createPrivateFile(dir)
		if err != nil {
			return nil, err
		}
		return singleConnection(path, "foreign_keys(0)")
	}
	pool, err := sql.Open("sqlite", ":memory:")
	if err == nil {
		pool.SetMaxOpenConns(1) // Each connection would be a database of its own.
	}
	return pool, err
}

// ResetIdentity gives a restored database a new id and a new code key. With the old id, it would accept journals and
// Redis entries written after the backup. With the old key, it would generate again the codes that were given out
// after the backup, for other people's links.
func (tx *Tx) ResetIdentity(ctx context.Context) error {
	_, err := tx.SQL.ExecContext(ctx, `UPDATE instances SET uid = $1, code_key = $2`, rand.Text(), randomKey())
	return err
}
