package counter

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/journal"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// tick is how often each stage looks for work, and so its lag when all is quiet.
const tick = 200 * time.Millisecond

// Counter records clicks and has them stored.
type Counter struct {
	log      *slog.Logger
	writer   *journal.Writer
	recorded atomic.Int64
	// current and each of earlier have a reader for every stage.
	current []*reader
	earlier [][]*reader
}

// NewCounter starts a journal of at most limit bytes in dir, and picks up those
// that earlier runs left there. Clicks go into the totals and into the further stages.
func NewCounter(db *database.DB, dir string, limit int64, log *slog.Logger, further ...Stage) (*Counter, error) {
	left, err := journal.Recover(dir, db.Instance.UID, log)
	if err != nil {
		return nil, fmt.Errorf("read the click journal: %w", err)
	}
	c := &Counter{log: log, writer: journal.NewWriter(dir, db.Instance.UID, limit, log)}
	readers := func(j *journal.Journal) (all []*reader) {
		for _, stage := range append([]Stage{totals}, further...) {
			r := &reader{Stage: stage, db: db, journal: j, log: log}
			all = append(all, r)
			if runtime.GOMAXPROCS(0) <= 2 {
				r.recorded = &c.recorded
			}
		}
		return all
	}
	c.current = readers(c.writer.Journal)
	for _, j := range left {
		c.earlier = append(c.earlier, readers(j))
	}
	return c, nil
}

// Record counts a click. It never waits for the database.
func (c *Counter) Record(click Click) {
	var record [256]byte
	encoded := click.Append(record[:0])
	c.writer.Append(encoded[:min(len(encoded), journal.MaxRecord)])
	c.recorded.Add(1)
}

// Run stores clicks until ctx ends.
func (c *Counter) Run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { c.writer.Run(ctx) })
	workers.Go(func() { c.replay(ctx) })
	for _, r := range c.current {
		workers.Go(func() { c.follow(ctx, r) })
	}
	workers.Wait()
}

// follow keeps one stage up with the journal.
func (c *Counter) follow(ctx context.Context, r *reader) {
	started, failing := time.Now(), false
	for seen := c.recorded.Load(); sleep(ctx, tick); seen = c.recorded.Load() {
		if rate := (c.recorded.Load() - seen) * int64(time.Second/tick); rate > r.BusyRate && time.Since(started) < r.MaxPause {
			continue
		}
		started = time.Now()
		err := r.catchUp(ctx)
		switch {
		case ctx.Err() != nil:
		case err != nil && !failing:
			c.log.Warn("clicks are waiting in the journal", "stage", r.Name, "error", err)
		case err == nil && failing:
			c.log.Info("clicks are being stored again", "stage", r.Name)
		}
		failing = err != nil
		if failing {
			sleep(ctx, time.Second)
		}
		c.writer.Release(storedByAll(c.current))
	}
}

func storedByAll(readers []*reader) journal.Position {
	stored := journal.Position(math.MaxInt64)
	for _, r := range readers {
		stored = min(stored, r.stored.Load())
	}
	return stored
}

// Backlog returns how many bytes of the journals some stage has yet to store.
func (c *Counter) Backlog() (bytes int64) {
	for _, readers := range append([][]*reader{c.current}, c.earlier...) {
		bytes += max(0, readers[0].journal.End()-storedByAll(readers))
	}
	return bytes
}

// Dropped returns how many clicks found no room in the journal.
func (c *Counter) Dropped() int64 { return c.writer.Dropped() }

// Durable reports whether new clicks would survive a crash.
func (c *Counter) Durable() bool { return c.writer.Durable() }

// replay stores and removes the journals of earlier runs, all the totals first.
func (c *Counter) replay(ctx context.Context) {
	for stage := range c.current {
		for _, readers := range c.earlier {
			for err := readers[stage].catchUp(ctx); err != nil; err = readers[stage].catchUp(ctx) {
				if !sleep(ctx, 5*time.Second) {
					return
				}
				c.log.Warn("clicks of an earlier run are waiting in their journal", "error", err)
			}
		}
	}
	for _, readers := range c.earlier {
		readers[0].journal.Remove()
	}
}

// Close stores what is left, after Run has returned. Whatever it cannot store
// before ctx ends stays in the journal for the next start.
func (c *Counter) Close(ctx context.Context) {
	c.writer.Close()
	var errs []error
	for _, r := range c.current {
		errs = append(errs, r.catchUp(ctx))
	}
	if err := errors.Join(errs...); err != nil {
		c.log.Warn("clicks stay in the journal until the next start", "error", err)
		return
	}
	c.writer.Remove()
}

// sleep reports whether it slept for all of d.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
