package database

import (
	"context"
	"encoding/json"
	"log/slog"
	"time"

	entsql "entgo.io/ent/dialect/sql"
)

const (
	// pollInterval is how often a server asks what others have changed. Asking is
	// one indexed row. It works through PgBouncer and for SQLite, which LISTEN
	// does not, and it is also how an outage is noticed.
	pollInterval = 200 * time.Millisecond
	// retention is how long the change log keeps a row.
	retention = time.Hour
)

// Position returns the position up to which this process has followed every change.
func (db *DB) Position() int64 { return db.followed.Load() }

// Up reports whether the database answered when it was last asked for changes.
func (db *DB) Up() bool { return !db.down.Load() }

// PollChanges watches the database, and delivers the changes of other processes, until ctx
// ends. After that the database can only be closed.
func (db *DB) PollChanges(ctx context.Context, log *slog.Logger) {
	// Catching up can hang on a frozen server, so the probe that ends that runs apart from it.
	latest := make(chan int64)
	go db.poll(ctx, log, latest)
	pruned := time.Now()
	for last := range latest {
		if err := db.catchUp(ctx, last); err != nil && ctx.Err() == nil {
			log.Warn("cannot read the change log", "error", err)
		}
		for _, m := range db.mirrors {
			if m.stale.Load() {
				m.refresh()
			}
		}
		if time.Since(pruned) > time.Minute {
			pruned = time.Now()
			go db.prune(ctx) // It can wait for a lock, which following must not.
		}
	}
}

func (db *DB) poll(ctx context.Context, log *slog.Logger, latest chan<- int64) {
	defer close(latest)
	for ticks := time.Tick(pollInterval); ; {
		select {
		case <-ctx.Done():
			if db.wires != nil {
				time.AfterFunc(probeTimeout, db.wires.cut) // Nothing will be watching what is still waiting.
			}
			return
		case <-ticks:
		}
		last, err := db.lastChange(context.WithoutCancel(ctx))
		switch wasDown := db.down.Swap(err != nil); {
		case err != nil && !wasDown:
			log.Warn("the database is away; cached links keep redirecting", "error", err)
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

func (db *DB) lastChange(ctx context.Context) (last int64, err error) {
	if db.wires != nil {
		defer db.wires.watch(&err)()
	}
	err = db.probe.QueryRowContext(ctx, `SELECT last_change FROM instances`).Scan(&last)
	return last, err
}

func (db *DB) catchUp(ctx context.Context, last int64) error {
	for db.Position() != last {
		// The changes are gathered first, as listeners query the database themselves.
		gathered, reached := map[Topic][]string{}, db.Position()
		err := db.readLog(ctx, reached, min(last, reached+500), func(position, origin int64, changes map[Topic][]string) {
			if position != reached+1 {
				return
			}
			reached = position
			if origin != db.origin.Load() {
				for topic, keys := range changes {
					gathered[topic] = append(gathered[topic], keys...)
				}
			}
		})
		if err != nil {
			return err
		}
		if reached == db.Position() {
			// The rows were pruned while we were away, or the database has gone back in time.
			reached = last
			for _, listeners := range db.listeners {
				for _, follow := range listeners {
					follow(Change{Position: last, All: true})
				}
			}
		}
		db.deliver(reached, gathered)
		db.followed.Store(reached)
	}
	return nil
}

// ReadChanges calls each with the changes on a topic that are still in the log, and
// returns the position after which the log has them all.
func (db *DB) ReadChanges(ctx context.Context, topic Topic, each func(Change)) (since int64, _ error) {
	since = db.Position()
	err := db.readLog(ctx, 0, since, func(position, _ int64, changes map[Topic][]string) {
		since = min(since, position-1)
		each(Change{Position: position, Keys: changes[topic]})
	})
	return since, err
}

func (db *DB) readLog(ctx context.Context, after, upTo int64, each func(position, origin int64, changes map[Topic][]string)) error {
	statement, args := db.Builder().Select("position", "origin", "announced").From(entsql.Table("changes")).
		Where(entsql.GT("position", after)).Where(entsql.LTE("position", upTo)).OrderBy("position").Query()
	rows, err := db.readers.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var (
			position, origin int64
			announced        []byte
			changes          map[Topic][]string
		)
		if err := rows.Scan(&position, &origin, &announced); err != nil {
			return err
		}
		if err := json.Unmarshal(announced, &changes); err != nil {
			return err
		}
		each(position, origin, changes)
	}
	return rows.Err()
}

// prune always deletes from the start of the log, so that what stays has no gaps.
// If it fails, the next one does its work.
func (db *DB) prune(ctx context.Context) {
	_ = db.Write(ctx, func(tx *Tx) error {
		_, err := tx.SQL.ExecContext(ctx, `DELETE FROM changes WHERE position < coalesce(
			(SELECT position FROM changes WHERE at > $1 ORDER BY position LIMIT 1), $2)`, time.Now().Add(-retention), db.Position())
		return err
	})
}
