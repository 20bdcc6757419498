package database

import "context"

// These let the external tests take the steps of PollChanges one at a time.

func (db *DB) CatchUp(ctx context.Context) error {
	last, err := db.lastChange(ctx)
	if err != nil {
		return err
	}
	return db.catchUp(ctx, last)
}

func (db *DB) Trim(ctx context.Context, maxBytes int64) { db.trim(ctx, maxBytes) }

func (db *DB) Prune(ctx context.Context) { db.prune(ctx) }

// TurnsHeld returns how many turns are taken at all pools.
func (db *DB) TurnsHeld() (turns int64) {
	for _, pool := range db.pools() {
		turns += pool.queue.Held()
	}
	return turns
}

const (
	MaxBytesPerRead    = maxBytesPerRead
	EntryBytes         = entryBytes
	MaxEntryBytes      = maxEntryBytes
	MaxEntriesPerPrune = maxEntriesPerPrune
	ChunkSize          = chunkSize
	MaxRowsWithoutCopy = maxRowsWithoutCopy
	MaxEntriesPerRead  = maxEntriesPerRead
)
