package database

import (
	"context"
	"database/sql"
	"encoding/json"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
)

// client returns an ent client on a pool or a transaction that this package manages.
func (db *DB) client(conn entsql.ExecQuerier) *ent.Client {
	return ent.NewClient(ent.Driver(entDriver{entsql.Conn{ExecQuerier: countingConn{conn, db}}, db.dialect}))
}

// Queries returns how many queries have been made through ent.
func (db *DB) Queries() int64 { return db.queries.Load() }

// entDriver leaves beginning, committing and closing to this package.
type entDriver struct {
	entsql.Conn
	dialect string
}

func (d entDriver) Tx(context.Context) (dialect.Tx, error) { return dialect.NopTx(d), nil }
func (d entDriver) Dialect() string                        { return d.dialect }
func (entDriver) Close() error                             { return nil }

// countingConn counts queries for DB.Queries, and applies jsonAsText.
type countingConn struct {
	entsql.ExecQuerier
	db *DB
}

func (c countingConn) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	c.db.queries.Add(1)
	return c.ExecQuerier.QueryContext(ctx, query, c.db.jsonAsText(args)...)
}

func (c countingConn) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return c.ExecQuerier.ExecContext(ctx, query, c.db.jsonAsText(args)...)
}

// jsonAsText replaces JSON arguments with strings, in place. PgBouncer needs binary_parameters=yes, with which lib/pq
// sends every byte slice in binary format, and PostgreSQL rejects JSON text as binary jsonb.
func (db *DB) jsonAsText(args []any) []any {
	if db.Postgres() {
		for i, arg := range args {
			if raw, ok := arg.(json.RawMessage); ok {
				args[i] = string(raw)
			}
		}
	}
	return args
}
