package database

import (
	"context"
	"database/sql"
	"encoding/json"
	"reflect"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/platform/fair"
)

// client returns an ent client on a pool or a transaction that this package manages.
// pool is nil for a transaction, which has its connection already.
func (db *DB) client(conn entsql.ExecQuerier, pool *Pool) *ent.Client {
	return ent.NewClient(ent.Driver(entDriver{entsql.Conn{ExecQuerier: countingConn{conn, db}}, db.dialect, pool}))
}

// Queries returns how many queries requests have made. The node's background work is left out.
func (db *DB) Queries() int64 { return db.queries.Load() }

// entDriver leaves beginning, committing and closing to this package.
type entDriver struct {
	entsql.Conn
	dialect string
	pool    *Pool
}

func (d entDriver) Tx(context.Context) (dialect.Tx, error) { return dialect.NopTx(d), nil }
func (d entDriver) Dialect() string                        { return d.dialect }
func (entDriver) Close() error                             { return nil }

// Query makes each of ent's queries wait for its caller's turn, and charges its rows to the request's memory.
func (d entDriver) Query(ctx context.Context, query string, args, result any) (err error) {
	release := func() {}
	if d.pool != nil {
		release, err = d.pool.awaitTurn(ctx)
		if err != nil {
			return err
		}
	}
	if err := d.Conn.Query(ctx, query, args, result); err != nil {
		release()
		return err
	}
	rows := result.(*entsql.Rows)
	rows.ColumnScanner = chargedRows{rows.ColumnScanner, ctx, release}
	return nil
}

// chargedRows charges what it scans, because ent keeps all the rows of a query.
type chargedRows struct {
	entsql.ColumnScanner
	ctx     context.Context
	release func()
}

func (r chargedRows) Scan(destinations ...any) error {
	if err := r.ColumnScanner.Scan(destinations...); err != nil {
		return err
	}
	const bytesPerColumn = 24
	bytes := bytesPerColumn * len(destinations)
	for _, destination := range destinations {
		bytes += scannedLength(destination)
	}
	return fair.ChargeMemory(r.ctx, int64(bytes))
}

// scannedLength returns the length of the text or bytes that a destination of Scan holds, or 0 for any other value.
// When ent scans into a caller's struct, the destinations are pointers to pointers.
func scannedLength(destination any) int {
	value := reflect.ValueOf(destination)
	for value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	switch {
	case value.Kind() == reflect.String, value.Kind() == reflect.Slice:
		return value.Len()
	case value.IsValid() && value.Type() == reflect.TypeFor[sql.NullString]():
		return value.Field(0).Len()
	default:
		return 0
	}
}

func (r chargedRows) Close() error {
	defer r.release()
	return r.ColumnScanner.Close()
}

// countingConn counts queries for DB.Queries, and applies jsonAsText.
type countingConn struct {
	entsql.ExecQuerier
	db *DB
}

func (c countingConn) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if fair.CallerOf(ctx) != fair.Node {
		c.db.queries.Add(1)
	}
	return c.ExecQuerier.QueryContext(ctx, query, c.db.jsonAsText(args)...)
}

func (c countingConn) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return c.ExecQuerier.ExecContext(ctx, query, c.db.jsonAsText(args)...)
}

// jsonAsText replaces JSON arguments with strings, in place. With BinaryParameters, lib/pq sends every byte slice in
// binary format, and PostgreSQL rejects JSON text as binary jsonb.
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
