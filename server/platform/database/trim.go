package database

import "context"

const (
	// maxLogBytes bounds the change log, which an hour of edits to links with many codes could make very large.
	maxLogBytes = 64 << 20
	// trimAfterBytes is how much a process adds to the log before it trims it.
	trimAfterBytes = 16 << 20
	// entryAllowance is what an entry takes apart from its keys.
	entryAllowance = 64
)

// trimIfGrown starts to trim the change log if this process has added much to it since the last time.
func (db *DB) trimIfGrown(ctx context.Context) {
	if db.loggedBytes.Load() >= trimAfterBytes {
		db.loggedBytes.Store(0)
		go db.trim(ctx, maxLogBytes) // It can wait for a lock, which polling must not.
	}
}

// trim deletes the oldest entries, so that the rest take at most maxBytes. It keeps those that this process has not
// delivered. A failure is ignored, because the next call deletes the same entries.
func (db *DB) trim(ctx context.Context, maxBytes int64) {
	const newestOverLimit = `SELECT position FROM (
			SELECT position, sum(length(announced) + $1) OVER (ORDER BY position DESC) AS total FROM changes
		) AS entries WHERE total > $2 ORDER BY position DESC LIMIT 1`
	positions, err := QueryColumn[int64](ctx, db, newestOverLimit, entryAllowance, maxBytes)
	if err != nil || len(positions) == 0 {
		return
	}
	_ = db.Write(ctx, func(tx *Tx) error {
		const statement = `DELETE FROM changes WHERE position <= $1 AND position < $2`
		_, err := tx.SQL.ExecContext(ctx, statement, positions[0], db.Position())
		return err
	})
}
