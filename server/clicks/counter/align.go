package counter

import (
	"context"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/ent/journalcursor"
	"github.com/linnetlinks/linnet/server/clicks/journal"
	"github.com/linnetlinks/linnet/server/platform/backup"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// alignment brings all stages of this run's journal to one position, and keeps them there, while a backup asks for
// that. The backup then holds the same clicks in each stage's tables.
type alignment struct {
	db      *database.DB
	journal *journal.Journal

	mu sync.Mutex
	// request is the last value that a backup wrote, and seenAt is when this node first read it.
	request int64
	seenAt  time.Time
	// While holding, the stages stop at position.
	holding  bool
	position journal.Position
}

// limit returns how far a stage may store the journal now, and whether a backup is waiting for it to get there.
func (a *alignment) limit(ctx context.Context) (_ journal.Position, awaited bool) {
	// An error counts as no request. The stage is about to meet the same error, and logs it.
	row, err := a.db.Read.JournalCursor.Get(ctx, backup.AlignmentRequest)
	a.mu.Lock()
	if err == nil && row.Position != a.request {
		a.request = row.Position
		a.seenAt = time.Now()
	}
	abandoned := err == nil && time.Since(a.seenAt) > backup.AlignmentLease
	awaited = err == nil && !abandoned
	// The end is read under the lock, so that no stage has been allowed past the position that is held.
	if !awaited || !a.holding {
		a.position = a.journal.End()
	}
	a.holding = awaited
	position := a.position
	a.mu.Unlock()

	if abandoned {
		// The backup was killed. If this fails, the next call tries again.
		_ = a.db.Write(ctx, func(tx *database.Tx) error {
			unchanged := journalcursor.And(journalcursor.ID(row.ID), journalcursor.Position(row.Position))
			_, err := tx.JournalCursor.Delete().Where(unchanged).Exec(ctx)
			return err
		})
	}
	return position, awaited
}
