package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// maxWaiting is how many of one caller's queries can wait for a pool. The limits on requests keep them well below it.
const maxWaiting = 10_000

// Pool is connections with a fair queue in front. A call waits in its caller's queue before it takes a connection, so
// no caller can hold them all, or make others wait behind its backlog.
type Pool struct {
	db    *DB
	conns *sql.DB
	queue *fair.Semaphore
}

// The pools' names in the metrics and in refusals.
const (
	readersName        = "database readers"
	writersName        = "database writers"
	lookupsName        = "database readers for visitors"
	visitorWritersName = "database writers for visitors"
)

func (db *DB) newPool(name string, conns *sql.DB, perCaller int64) *Pool {
	return &Pool{db: db, conns: conns, queue: fair.NewSemaphore(fair.Limits{
		Resource:   name,
		Total:      int64(conns.Stats().MaxOpenConnections),
		PerCaller:  perCaller,
		MaxWaiting: maxWaiting,
	})}
}

// errQueueTimeout is a fault, so that it is not logged: the database is up, and one caller could fill the log.
var errQueueTimeout = fault.New(fault.Unavailable,
	"The request waited too long for its turn. Try again with fewer requests at a time.")

// awaitTurn waits in the caller's queue.
func (p *Pool) awaitTurn(ctx context.Context) (release func(), _ error) {
	if err := p.db.CheckOpen(); err != nil && !isForOpening(ctx) {
		return nil, err
	}
	release, err := p.queue.Acquire(ctx, 1)
	if errors.Is(err, context.DeadlineExceeded) && p.db.Up() {
		p.db.queueTimeouts.Add(1)
		return nil, fmt.Errorf("%w (%w)", errQueueTimeout, err)
	}
	return release, err
}

// Waiting returns how many calls are waiting for their turn at a pool.
func (db *DB) Waiting() (calls int64) {
	for _, pool := range db.pools() {
		calls += pool.queue.Waiting()
	}
	return calls
}

// Meters returns the pools' queues.
func (db *DB) Meters() (meters []fair.Meter) {
	for _, pool := range db.pools() {
		meters = append(meters, pool.queue)
	}
	return meters
}

// QueueTimeouts returns how many calls ran out of time before their turn came, while the database was up.
func (db *DB) QueueTimeouts() int64 { return db.queueTimeouts.Load() }

// Rows holds its caller's turn at a pool until it is closed.
type Rows struct {
	*sql.Rows
	release func()
}

// Close gives the connection back.
func (r *Rows) Close() error {
	defer r.release()
	return r.Rows.Close()
}

// Query runs a statement that ent cannot express. Its rows are not charged to the request's memory, so a caller that
// keeps them must bound or charge them itself.
func (db *DB) Query(ctx context.Context, query string, args ...any) (*Rows, error) {
	return db.readers.Query(ctx, query, args...)
}

// QueryKeys is Query for a statement that looks up several keys.
func (db *DB) QueryKeys(ctx context.Context, query string, args ...any) (*Rows, error) {
	return db.readers.QueryKeys(ctx, query, args...)
}

// QueryInIndexOrder is QueryKeys for a statement that takes the first rows of each key in the order of an index.
// PostgreSQL plans for a key of average size, and might otherwise sort all the rows of a very large one.
func (db *DB) QueryInIndexOrder(ctx context.Context, query string, args ...any) (*Rows, error) {
	return db.readers.queryWith(ctx, preferIndexes+`, set_config('enable_sort', 'off', true)`, query, args...)
}

// Query is DB.Query on this pool.
func (p *Pool) Query(ctx context.Context, query string, args ...any) (*Rows, error) {
	release, err := p.awaitTurn(ctx)
	if err != nil {
		return nil, err
	}
	conn := countingConn{p.conns, p.db}
	rows, err := conn.QueryContext(ctx, query, args...) //nolint:rowserrcheck // The caller does.
	if err != nil {
		release()
		return nil, err
	}
	return &Rows{rows, release}, nil
}

// QueryKeys is DB.QueryKeys on this pool.
func (p *Pool) QueryKeys(ctx context.Context, query string, args ...any) (*Rows, error) {
	return p.queryWith(ctx, preferIndexes, query, args...)
}

// queryWith is Query with settings for PostgreSQL's planner.
func (p *Pool) queryWith(ctx context.Context, settings, query string, args ...any) (*Rows, error) {
	if !p.db.Postgres() {
		return p.Query(ctx, query, args...)
	}
	tx, release, err := p.begin(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := tx.ExecContext(ctx, "SELECT "+settings); err != nil {
		release()
		return nil, err
	}
	rows, err := tx.QueryContext(ctx, query, args...) //nolint:rowserrcheck // The caller does.
	if err != nil {
		release()
		return nil, err
	}
	return &Rows{rows, release}, nil
}

// begin starts a transaction. release rolls it back unless it was committed, and ends the caller's turn.
func (p *Pool) begin(ctx context.Context) (_ *sql.Tx, release func(), _ error) {
	endTurn, err := p.awaitTurn(ctx)
	if err != nil {
		return nil, nil, err
	}
	tx, err := p.conns.BeginTx(ctx, txOptions(p.db.Postgres()))
	if err != nil {
		endTurn()
		return nil, nil, err
	}
	return tx, func() {
		tx.Rollback()
		endTurn()
	}, nil
}

// txOptions overrides PostgreSQL's default isolation. A transaction takes a lock and then reads what the lock guards,
// which is right only if each statement sees what was committed before it.
func txOptions(postgres bool) *sql.TxOptions {
	if postgres {
		return &sql.TxOptions{Isolation: sql.LevelReadCommitted}
	}
	return nil
}
