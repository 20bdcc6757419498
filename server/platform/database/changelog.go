package database

import (
	"context"
	"encoding/json"
	"time"
)

const (
	// entryBytes is about the most that one entry holds. A transaction that publishes more writes several.
	entryBytes = 256 << 10
	// These bound the memory that catching up takes. One read goes over maxBytesPerRead by at most one entry.
	maxEntriesPerRead = 500
	maxBytesPerRead   = 1 << 20
	// maxEntryBytes is the size above which an entry is not read. Only a node of format 1 writes one so large.
	maxEntryBytes = 4 << 20

	// retention is how long the change log keeps an entry.
	retention = time.Hour
	// maxEntriesPerPrune keeps a transaction that prunes short.
	maxEntriesPerPrune = 2000
)

// splitChanges divides what a transaction published into entries.
func splitChanges(changes map[Topic][]string) []map[Topic][]string {
	entries := []map[Topic][]string{{}}
	bytes := 0
	for topic, keys := range changes {
		start := 0
		for i, key := range keys {
			if bytes >= entryBytes {
				entries = append(entries, map[Topic][]string{})
				start, bytes = i, 0
			}
			entries[len(entries)-1][topic] = keys[start : i+1]
			bytes += len(key) + len(`"",`)
		}
	}
	return entries
}

// logEntry is a row of the change log.
type logEntry struct {
	position int64
	// skipped is set for an entry whose changes were not asked for.
	skipped bool
	// changes is nil for a skipped entry, one that is too large, and one that was pruned while it was being read.
	changes map[Topic][]string
}

// readLog returns the first entries in a range of positions, as many as the bounds on a read allow.
func (db *DB) readLog(ctx context.Context, after, upTo int64, skipOwn bool) ([]logEntry, error) {
	entries, wanted, err := db.listEntries(ctx, after, upTo, skipOwn)
	if err != nil || len(wanted) == 0 {
		return entries, err
	}
	condition, argument := OneOf(db.Postgres(), "position", "$1", wanted)
	rows, err := db.Query(ctx, `SELECT position, announced FROM changes WHERE `+condition, argument)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	byPosition := map[int64]map[Topic][]string{}
	for rows.Next() {
		var (
			position int64
			encoded  []byte
			changes  map[Topic][]string
		)
		if err := rows.Scan(&position, &encoded); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(encoded, &changes); err != nil {
			return nil, err
		}
		byPosition[position] = changes
	}
	for i := range entries {
		entries[i].changes = byPosition[entries[i].position]
	}
	return entries, rows.Err()
}

// listEntries chooses readLog's entries by their sizes, and returns the positions of those whose changes are wanted.
func (db *DB) listEntries(ctx context.Context, after, upTo int64, skipOwn bool) ([]logEntry, []int64, error) {
	rows, err := db.Query(ctx, `SELECT position, origin, length(announced) FROM changes
		WHERE position > $1 AND position <= $2 ORDER BY position LIMIT $3`, after, upTo, maxEntriesPerRead)
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	var (
		entries []logEntry
		wanted  []int64
	)
	for total := int64(0); total < maxBytesPerRead && rows.Next(); {
		var position, origin, bytes int64
		if err := rows.Scan(&position, &origin, &bytes); err != nil {
			return nil, nil, err
		}
		skipped := skipOwn && origin == db.origin.Load()
		entries = append(entries, logEntry{position: position, skipped: skipped})
		if !skipped && bytes <= maxEntryBytes {
			wanted = append(wanted, position)
			total += bytes
		}
	}
	return entries, wanted, rows.Err()
}

// prune deletes the entries before the first recent one, so that the rest has no gaps. An entry from far in the future
// is not recent, or one wrong clock would keep all later entries until that time.
// A failure is ignored, because the next call deletes the same entries.
func (db *DB) prune(ctx context.Context) {
	const statement = `DELETE FROM changes WHERE position IN (
		SELECT position FROM changes WHERE position < coalesce(
			(SELECT position FROM changes WHERE at > $1 AND at < $2 ORDER BY position LIMIT 1), $3)
		ORDER BY position LIMIT $4)`
	for {
		var deleted int64
		err := db.Write(ctx, func(tx *Tx) error {
			now := time.Now()
			result, err := tx.SQL.ExecContext(ctx, statement,
				now.Add(-retention), now.Add(retention), db.Position(), maxEntriesPerPrune)
			if err == nil {
				deleted, err = result.RowsAffected()
			}
			return err
		})
		if err != nil || deleted < maxEntriesPerPrune {
			return
		}
	}
}
