// Package database opens SQLite or PostgreSQL, brings it up to date, and hides
// the few places where the two differ.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"entgo.io/ent/dialect"

	"github.com/linnetlinks/linnet/ent"
)

// Location says where the data is: at URL if that is set, or else in Dir.
type Location struct {
	URL string
	Dir string
}

// DB is an open database. Query through Read, and change through Write.
type DB struct {
	// Read sees everything that has been committed.
	Read *ent.Client
	// Instance holds the secrets that all nodes share.
	Instance *ent.Instance

	dialect string
	readers *sql.DB
	writers *sql.DB
	queries atomic.Int64
	// probe is one connection of its own, so that it never queues behind others.
	probe *sql.DB
	wires *wires // Nil for SQLite.
	down  atomic.Bool

	listeners map[Topic][]func(Change)
	mirrors   []*mirror
	followed  atomic.Int64
	// origin marks the rows of the change log that this process has already delivered.
	origin atomic.Int64
}

// Open connects, migrates, and makes the shared secrets if this is the first start.
func Open(ctx context.Context, at Location) (*DB, error) {
	db, err := connect(ctx, at)
	if err != nil {
		return nil, err
	}
	db.listeners = map[Topic][]func(Change){}
	db.origin.Store(rand.Int64())
	db.Read = db.client(db.readers)
	db.Instance, err = db.loadInstance(ctx)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("load the secrets: %w", err), db.Close())
	}
	db.followed.Store(db.Instance.LastChange)
	return db, nil
}

func connect(ctx context.Context, at Location) (*DB, error) {
	if at.URL != "" {
		return openPostgres(ctx, at.URL)
	}
	return openSQLite(ctx, at.Dir)
}

// Postgres reports whether the engine is PostgreSQL.
func (db *DB) Postgres() bool { return db.dialect == dialect.Postgres }

// Close closes every connection.
func (db *DB) Close() error {
	err := errors.Join(db.readers.Close(), db.writers.Close(), db.probe.Close())
	if db.Postgres() {
		return nil // All that can fail is the goodbye to a server that has gone.
	}
	return err
}

// Connections returns how many connections are open.
func (db *DB) Connections() int64 {
	return int64(db.readers.Stats().OpenConnections + db.writers.Stats().OpenConnections + db.probe.Stats().OpenConnections)
}

// Timestamp returns t as both engines give it back: in UTC, to the microsecond.
func Timestamp(t time.Time) time.Time { return t.UTC().Truncate(time.Microsecond) }

// OptionalTimestamp is Timestamp for a time that may be nil.
func OptionalTimestamp(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(Timestamp(*t))
}

// Never stands for "no time yet" in a column that must sort, and so cannot be NULL.
var Never = time.Unix(0, 0).UTC()

// NilIfNever returns t, or nil if it is Never.
func NilIfNever(t time.Time) *time.Time {
	if t.Equal(Never) {
		return nil
	}
	return &t
}
