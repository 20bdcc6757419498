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
	return ent.NewClient(ent.Driver(entDriver{entsql.Conn{ExecQuerier: counted{conn, db}}, db.dialect}))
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

type counted struct {
	entsql.ExecQuerier
	db *DB
}

func (c counted) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	c.db.queries.Add(1)
	return c.ExecQuerier.QueryContext(ctx, query, c.db.jsonAsText(args)...)
}

func (c counted) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return c.ExecQuerier.ExecContext(ctx, query, c.db.jsonAsText(args)...)
}

// jsonAsText is for binary_parameters=yes, which PgBouncer needs. lib/pq then
// sends all bytes as binary, and JSON text is not jsonb's binary form.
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
