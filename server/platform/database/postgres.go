package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"time"

	"entgo.io/ent/dialect"
	"github.com/lib/pq"
	"github.com/pressly/goose/v3"
)

// The sizes of the pools, and how many of the readers one caller can use. With the probe, a node opens at most 20
// connections.
const (
	postgresReaders          = 8
	postgresReadersPerCaller = 3
	postgresWriters          = 5
	postgresLookups          = 4
	postgresVisitorWriters   = 2
)

// IsPostgresURL reports whether raw has the form of a PostgreSQL URL.
func IsPostgresURL(raw string) bool {
	parsed, err := url.Parse(raw)
	return err == nil && (parsed.Scheme == "postgres" || parsed.Scheme == "postgresql")
}

func postgresConfig(address string) (pq.Config, error) {
	cfg, err := pq.NewConfig(address)
	if err != nil {
		return pq.Config{}, fmt.Errorf("PostgreSQL: %w", err)
	}
	cfg.ConnectTimeout = cmp.Or(cfg.ConnectTimeout, connectTimeout)
	return cfg, nil
}

func openPostgres(ctx context.Context, address string) (*DB, error) {
	cfg, err := postgresConfig(address)
	if err != nil {
		return nil, err
	}
	tracker := newConnTracker()
	db := &DB{
		dialect: dialect.Postgres,
		conns:   tracker,
		probe:   postgresPool(cfg, dialer{tracker: tracker, forProbe: true}, 1),
	}
	open := func(size int, perCaller int64) *Pool {
		return db.newPool(postgresPool(cfg, dialer{tracker: tracker}, size), perCaller)
	}
	db.readers = open(postgresReaders, postgresReadersPerCaller)
	db.writers = open(postgresWriters, 1)
	db.Lookups = open(postgresLookups, postgresLookups/2)
	db.visitorWriters = open(postgresVisitorWriters, 1)
	if err := migratePostgres(ctx, db.writers.conns); err != nil {
		return nil, errors.Join(fmt.Errorf("PostgreSQL: %w", err), db.Close())
	}
	return db, nil
}

func postgresPool(cfg pq.Config, d dialer, size int) *sql.DB {
	connector, _ := pq.NewConnectorConfig(cfg) // It has no way to fail.
	connector.Dialer(d)
	pool := sql.OpenDB(connector)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	pool.SetConnMaxIdleTime(5 * time.Minute)
	return pool
}

// migratePostgres makes nodes that start together take turns. The lock belongs
// to a transaction and not to a session, so it also holds behind PgBouncer.
func migratePostgres(ctx context.Context, pool *sql.DB) error {
	lockTx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer lockTx.Rollback()
	if _, err := lockTx.ExecContext(ctx, advisoryLock, lockKey("migrations")); err != nil {
		return err
	}
	_, err = migrate(ctx, pool, goose.DialectPostgres, "postgres")
	return err
}
