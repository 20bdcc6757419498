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

// Reads and writes have a pool each, so that writers queueing for a lock
// cannot starve lookups.
const (
	postgresReaders = 10
	postgresWriters = 6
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
		readers: postgresPool(cfg, dialer{tracker: tracker}, postgresReaders),
		writers: postgresPool(cfg, dialer{tracker: tracker}, postgresWriters),
		probe:   postgresPool(cfg, dialer{tracker: tracker, forProbe: true}, 1),
	}
	if err := migratePostgres(ctx, db.writers); err != nil {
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
