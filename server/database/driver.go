package database

import (
	"context"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
)

// txDriver lets ent work inside a transaction that this package began and will end.
type txDriver struct {
	entsql.Conn
	dialect string
}

func (d txDriver) Tx(context.Context) (dialect.Tx, error) { return dialect.NopTx(d), nil }
func (d txDriver) Dialect() string                        { return d.dialect }
func (txDriver) Close() error                             { return nil }
