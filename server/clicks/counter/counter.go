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

// pollInterval is how often each stage looks for work, and so its lag under light load.
const pollInterval = 200 * time.Millisecond

// Counter writes clicks to the journal, and runs the stages that store them.
type Counter struct {
	log      *slog.Logger
	writer   *journal.Writer
	recorded atomic.Int64
	// current has a reader for each stage of this run's journal, and recovered the same for each earlier run.
	current   []*reader
	recovered [][]*reader
}

// NewCounter starts a journal of at most limit bytes in dir, and recovers the journals that earlier runs left there.
// Clicks are stored in the totals, and by each of the extra stages.
func NewCounter(db *database.DB, dir string, limit int64, log *slog.Logger, extra ...Stage) (*Counter, error) {
	recovered, err := journal.Recover(dir, db.Instance.UID, log)
	if err != nil {
		return nil, fmt.Errorf("read the click journal: %w", err)
	}
	c := &Counter{log: log, writer: journal.NewWriter(dir, db.Instance.UID, limit, log)}
	newReaders := func(j *journal.Journal) (all []*reader) {
		for _, stage := range append([]Stage{totals}, extra...) {
			r := &reader{Stage: stage, db: db, journal: j, log: log}
			all = append(all, r)
			if runtime.GOMAXPROCS(0) <= 2 {
				r.recorded = &c.recorded
			}
		}
		return all
	}
	c.current = newReaders(c.writer.Journal)
	for _, j := range recovered {
		c.recovered = append(c.recovered, newReaders(j))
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

// follow stores new clicks through one stage until ctx ends.
func (c *Counter) follow(ctx context.Context, r *reader) {
	lastBatch := time.Now()
	failing := false
	for {
		before := c.recorded.Load()
		if !sleep(ctx, pollInterval) {
			return
		}
		clicksPerSecond := (c.recorded.Load() - before) * int64(time.Second/pollInterval)
		if clicksPerSecond > r.BusyRate && time.Since(lastBatch) < r.MaxPause {
			continue
		}
		lastBatch = time.Now()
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
	for _, readers := range append([][]*reader{c.current}, c.recovered...) {
		bytes += max(0, readers[0].journal.End()-storedByAll(readers))
	}
	return bytes
}

// Dropped returns how many clicks found no room in the journal.
func (c *Counter) Dropped() int64 { return c.writer.Dropped() }

// Durable reports whether new clicks would survive a crash.
func (c *Counter) Durable() bool { return c.writer.Durable() }

// replay stores and removes the journals of earlier runs. It goes stage by stage, so that totals come first.
func (c *Counter) replay(ctx context.Context) {
	for stage := range c.current {
		for _, readers := range c.recovered {
			for {
				err := readers[stage].catchUp(ctx)
				if err == nil {
					break
				}
				if !sleep(ctx, 5*time.Second) {
					return
				}
				c.log.Warn("clicks of an earlier run are waiting in their journal", "error", err)
			}
		}
	}
	for _, readers := range c.recovered {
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
