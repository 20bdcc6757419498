// Package click counts clicks off the request path, stores them in batches, and
// tells subscribers the new totals.
package click

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/database"
)

// Click is one redirect that was answered.
type Click struct {
	LinkID, CodeID int64
	At             time.Time
	Bot            bool
}

// The pause between batches grows with the time that the last one took, so that
// storing takes a bounded share of the machine.
const (
	minPause    = 100 * time.Millisecond
	maxPause    = 3 * time.Second
	pauseFactor = 15
)

// Counter gathers clicks in memory and stores them.
type Counter struct {
	db   *database.DB
	live *Live
	log  *slog.Logger

	mu      sync.Mutex
	pending batch
}

// NewCounter returns a counter that reports what it stores to live.
func NewCounter(db *database.DB, live *Live, log *slog.Logger) *Counter {
	return &Counter{db: db, live: live, log: log, pending: newBatch()}
}

// Record counts a click. It never waits for the database.
func (c *Counter) Record(click Click) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending.add(click)
}

// Run stores batches until ctx ends.
func (c *Counter) Run(ctx context.Context) {
	for pause := minPause; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		start := time.Now()
		// A batch is never cancelled, as it would then be unknown whether it was stored.
		err := c.Flush(context.WithoutCancel(ctx))
		pause = min(maxPause, max(minPause, pauseFactor*time.Since(start)))
		if err != nil {
			c.log.Warn("clicks are waiting for the database", "error", err)
			pause = maxPause
		}
	}
}

// Flush stores what has been recorded. If that fails, it is kept for the next batch.
func (c *Counter) Flush(ctx context.Context) error {
	c.mu.Lock()
	b := c.pending
	c.pending = newBatch()
	c.mu.Unlock()
	if len(b.links) == 0 {
		return nil
	}
	if err := c.db.Write(ctx, func(tx *database.Tx) error { return b.store(ctx, tx) }); err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.pending.merge(b)
		return err
	}
	c.live.changed(b.links.ids())
	return nil
}
