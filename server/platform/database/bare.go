package database

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/lib/pq"
	"github.com/pressly/goose/v3"
)

// RawDB is a database as it is. Opening one migrates nothing and makes no secrets.
type RawDB struct {
	*sql.DB
	Postgres bool
}

// OpenRaw connects to a database. An SQLite file that is not there is os.ErrNotExist.
func OpenRaw(at Location) (RawDB, error) {
	if at.URL != "" {
		cfg, err := pq.NewConfig(at.URL)
		if err != nil {
			return RawDB{}, fmt.Errorf("PostgreSQL: %w", err)
		}
		cfg.ConnectTimeout = cmp.Or(cfg.ConnectTimeout, connectTimeout)
		connector, _ := pq.NewConnectorConfig(cfg) // It has no way to fail.
		return RawDB{DB: sql.OpenDB(connector), Postgres: true}, nil
	}
	path, err := filepath.Abs(filepath.Join(at.Dir, FileName))
	if err != nil {
		return RawDB{}, err
	}
	if _, err := os.Stat(path); err != nil {
		return RawDB{}, err
	}
	pool, err := sqlitePool(path, 1, "foreign_keys(1)")
	return RawDB{DB: pool}, err
}

// NewestFormat returns the format that Open brings a database to.
func NewestFormat() (int64, error) {
	pool, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return 0, err
	}
	defer pool.Close()
	provider, err := newProvider(pool, goose.DialectSQLite3, "sqlite")
	if err != nil {
		return 0, err
	}
	sources := provider.ListSources()
	return sources[len(sources)-1].Version, nil
}

// CreateEmpty makes an SQLite database of an earlier or the present format in dir, or in memory for "".
func CreateEmpty(ctx context.Context, dir string, format int64) (RawDB, error) {
	pool, err := blankPool(dir)
	if err != nil {
		return RawDB{}, err
	}
	provider, err := newProvider(pool, goose.DialectSQLite3, "sqlite")
	if err == nil {
		_, err = provider.UpTo(ctx, format)
	}
	if err != nil {
		return RawDB{}, errors.Join(err, pool.Close())
	}
	return RawDB{DB: pool}, nil
}

func blankPool(dir string) (*sql.DB, error) {
	if dir != "" {
		path, err := createPrivately(dir)
		if err != nil {
			return nil, err
		}
		return sqlitePool(path, 1, "foreign_keys(0)")
	}
	pool, err := sql.Open("sqlite", ":memory:")
	if err == nil {
		pool.SetMaxOpenConns(1) // Each connection would be a database of its own.
	}
	return pool, err
}

// ResetIdentity gives a restored database a new id and a new code key. With the old id,
// journals and Redis entries from after the backup would pass for its own; with the
// old key, it would mint the codes that were handed out since, for other people.
func (tx *Tx) ResetIdentity(ctx context.Context) error {
	_, err := tx.SQL.ExecContext(ctx, `UPDATE instances SET uid = $1, code_key = $2`, rand.Text(), randomKey())
	return err
}
