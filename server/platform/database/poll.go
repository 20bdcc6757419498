package database

import (
	"context"
	"encoding/json"
	"log/slog"
	"time"

	entsql "entgo.io/ent/dialect/sql"
)

const (
	// pollInterval is how often a server checks for the changes of other processes, which reads one row. Unlike
	// LISTEN, polling works through PgBouncer and on SQLite, and it also detects an outage.
	pollInterval = 200 * time.Millisecond
	// retention is how long the change log keeps a row.
	retention = time.Hour
	// maxEntriesPerRead bounds the memory that catching up takes.
	maxEntriesPerRead = 500
)

// Position returns the position up to which this process has delivered every change.
func (db *DB) Position() int64 { return db.position.Load() }

// Up reports whether the database answered when it was last asked for changes.
func (db *DB) Up() bool { return !db.down.Load() }

// PollChanges watches the database, and delivers the changes of other processes, until ctx
// ends. After that the database can only be closed.
func (db *DB) PollChanges(ctx context.Context, log *slog.Logger) {
	// Catching up can hang on a frozen server, and only the probe can end that, so it has its own goroutine.
	latest := make(chan int64)
	go db.poll(ctx, log, latest)
	lastPruned := time.Now()
	for last := range latest {
		if err := db.catchUp(ctx, last); err != nil && ctx.Err() == nil {
			log.Warn("cannot read the change log", "error", err)
		}
		for _, m := range db.mirrors {
			if m.stale.Load() {
				m.refresh()
			}
		}
		if time.Since(lastPruned) > time.Minute {
			lastPruned = time.Now()
			go db.prune(ctx) // It can wait for a lock, which polling must not.
		}
	}
}

// poll probes the database, and sends the log's last position to latest whenever its receiver is idle.
func (db *DB) poll(ctx context.Context, log *slog.Logger, latest chan<- int64) {
	defer close(latest)
	ticks := time.Tick(pollInterval)
	for {
		select {
		case <-ctx.Done():
			if db.conns != nil {
				// With no more probes, nothing else would end the queries that hang on a frozen server.
				time.AfterFunc(probeTimeout, db.conns.closeAll)
			}
			return
		case <-ticks:
		}
		last, err := db.lastChange(context.WithoutCancel(ctx))
		wasDown := db.down.Swap(err != nil)
		switch {
		case err != nil && !wasDown:
			log.Warn("the database is down; cached links keep redirecting", "error", err)
		case err == nil && wasDown:
			log.Info("the database is back")
		}
		if err == nil {
			select {
			case latest <- last:
			default:
			}
		}
	}
}

func (db *DB) lastChange(ctx context.Context) (int64, error) {
	var last int64
	probe := func() error {
		return db.probe.QueryRowContext(ctx, `SELECT last_change FROM instances`).Scan(&last)
	}
	if db.conns == nil {
		err := probe()
		return last, err
	}
	err := db.conns.runProbe(probe)
	return last, err
}

// catchUp delivers the changes of other processes, up to the position last.
func (db *DB) catchUp(ctx context.Context, last int64) error {
	for db.Position() != last {
		// Changes are delivered only after the rows are closed, because subscribers query the database themselves.
		changes := map[Topic][]string{}
		reached := db.Position()
		err := db.readLog(ctx, reached, min(last, reached+maxEntriesPerRead), func(entry logEntry) {
			if entry.position != reached+1 {
				return
			}
			reached = entry.position
			if entry.origin != db.origin.Load() {
				for topic, keys := range entry.changes {
					changes[topic] = append(changes[topic], keys...)
				}
			}
		})
		if err != nil {
			return err
		}
		if reached == db.Position() {
			// The next entry was pruned before this process read it, or the database was restored to an earlier state.
			reached = last
			db.deliverAll(last)
		}
		followUpInBackground(db.deliver(reached, changes)...)
		db.position.Store(reached)
	}
	return nil
}

// deliverAll tells every subscriber that any key may have changed.
func (db *DB) deliverAll(position int64) {
	for _, subscribers := range db.subscribers {
		for _, handle := range subscribers {
			followUpInBackground(handle(Change{Position: position, All: true}))
		}
	}
}

// ReadChanges calls each with the changes on a topic that are still in the log.
// The log is complete after the position that it returns.
func (db *DB) ReadChanges(ctx context.Context, topic Topic, each func(Change)) (since int64, _ error) {
	since = db.Position()
	err := db.readLog(ctx, 0, since, func(entry logEntry) {
		since = min(since, entry.position-1)
		each(Change{Position: entry.position, Keys: entry.changes[topic]})
	})
	return since, err
}

// logEntry is what one transaction published.
type logEntry struct {
	position, origin int64
	changes          map[Topic][]string
}

func (db *DB) readLog(ctx context.Context, after, upTo int64, each func(logEntry)) error {
	statement, args := db.Builder().Select("position", "origin", "announced").From(entsql.Table("changes")).
		Where(entsql.GT("position", after)).Where(entsql.LTE("position", upTo)).OrderBy("position").Query()
	rows, err := db.Query(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var entry logEntry
		var encoded []byte
		if err := rows.Scan(&entry.position, &entry.origin, &encoded); err != nil {
			return err
		}
		if err := json.Unmarshal(encoded, &entry.changes); err != nil {
			return err
		}
		each(entry)
	}
	return rows.Err()
}

// prune deletes old entries, always from the start of the log so that the rest has no gaps.
// A failure is ignored, because the next call deletes the same entries.
func (db *DB) prune(ctx context.Context) {
	const statement = `DELETE FROM changes WHERE position < coalesce(
		(SELECT position FROM changes WHERE at > $1 ORDER BY position LIMIT 1), $2)`
	_ = db.Write(ctx, func(tx *Tx) error {
		_, err := tx.SQL.ExecContext(ctx, statement, time.Now().Add(-retention), db.Position())
		return err
	})
}
