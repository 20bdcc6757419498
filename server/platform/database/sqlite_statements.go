package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"slices"
)

// A connection keeps this many compiled statements. Longer texts, such as an INSERT of many rows, seldom come again.
const (
	maxKeptStatements = 32
	maxKeptTextBytes  = 4 << 10
)

// The parts of the SQLite driver that database/sql uses.
type (
	sqliteConn interface {
		driver.Conn
		driver.ConnBeginTx
		driver.ConnPrepareContext
		driver.Pinger
		driver.SessionResetter
		driver.Validator
	}
	sqliteStatement interface {
		driver.Stmt
		driver.StmtExecContext
		driver.StmtQueryContext
	}
	sqliteRows interface {
		driver.RowsColumnTypeDatabaseTypeName
		driver.RowsColumnTypeScanType
	}
)

// statementConnector makes connections that keep their latest statements, because SQLite takes longer to compile a
// simple one than to run it.
type statementConnector struct{ driver.Connector }

func (c statementConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &statementConn{sqliteConn: conn.(sqliteConn)}, nil
}

// statementConn needs no lock, because database/sql makes one call at a time on a connection and its rows.
type statementConn struct {
	sqliteConn
	// idle has the least recently used first. A statement whose rows are open is not in it.
	idle []keptStatement
}

type keptStatement struct {
	sqliteStatement
	text string
}

func (c *statementConn) ExecContext(ctx context.Context, text string, args []driver.NamedValue) (driver.Result, error) {
	statement, err := c.take(ctx, text)
	if err != nil {
		return nil, err
	}
	result, err := statement.ExecContext(ctx, args)
	c.release(statement, err == nil && len(args) > 0)
	return result, err
}

func (c *statementConn) QueryContext(ctx context.Context, text string, args []driver.NamedValue) (driver.Rows, error) {
	statement, err := c.take(ctx, text)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(ctx, args)
	if err != nil {
		c.release(statement, false)
		return nil, err
	}
	return &statementRows{rows.(sqliteRows), c, statement, len(args) > 0}, nil
}

// take returns an idle statement with the text, or else compiles one.
func (c *statementConn) take(ctx context.Context, text string) (keptStatement, error) {
	if i := slices.IndexFunc(c.idle, func(s keptStatement) bool { return s.text == text }); i >= 0 {
		statement := c.idle[i]
		c.idle = slices.Delete(c.idle, i, i+1)
		return statement, nil
	}
	statement, err := c.PrepareContext(ctx, text)
	if err != nil {
		return keptStatement{}, err
	}
	return keptStatement{statement.(sqliteStatement), text}, nil
}

// release keeps a statement that has run, or closes it. Only one with parameters is reusable: that leaves out PRAGMAs,
// some of which act when they are compiled, and not when they run.
func (c *statementConn) release(statement keptStatement, reusable bool) {
	if !reusable || len(statement.text) > maxKeptTextBytes {
		statement.Close()
		return
	}
	if len(c.idle) == maxKeptStatements {
		c.idle[0].Close()
		c.idle = slices.Delete(c.idle, 0, 1)
	}
	c.idle = append(c.idle, statement)
}

func (c *statementConn) Close() error {
	var errs []error
	for _, statement := range c.idle {
		errs = append(errs, statement.Close())
	}
	c.idle = nil
	return errors.Join(errors.Join(errs...), c.sqliteConn.Close())
}

// statementRows gives its statement back when it is closed.
type statementRows struct {
	sqliteRows
	conn      *statementConn
	statement keptStatement
	reusable  bool
}

func (r *statementRows) Close() error {
	err := r.sqliteRows.Close()
	r.conn.release(r.statement, r.reusable && err == nil)
	return err
}
