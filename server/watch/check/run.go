package check

import (
	"context"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	clearPause = 100 * time.Millisecond
	errorPause = 2 * time.Second
)

// Run checks links whenever fetching is on, until ctx ends. Several nodes may run it at once.
func (s *Service) Run(ctx context.Context) {
	defer s.onDemand.Close()
	var stop func() // Nil while the scheduler is not running.
	s.repeat(ctx, "cannot tell whether to check links; will retry", func(ctx context.Context) (time.Duration, error) {
		on, err := s.Switch.On(ctx)
		switch {
		case err != nil:
			return 0, err
		case on && stop == nil:
			stop = s.startScheduler(ctx)
		case !on && stop != nil:
			stop()
			stop = nil
			return 0, nil
		case !on:
			if done, err := s.clearSomeBroken(ctx); !done {
				return clearPause, err
			}
		}
		select {
		case <-s.switched:
		case <-ctx.Done():
		}
		return 0, nil
	})
	if stop != nil {
		stop()
	}
}

func (s *Service) startScheduler(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { s.schedule(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

// clearSomeBroken withdraws verdicts that no check would now lift, so that no visitors stay on a fallback.
func (s *Service) clearSomeBroken(ctx context.Context) (done bool, _ error) {
	s.storing.Lock() // A verdict from just before the switch may be on its way.
	defer s.storing.Unlock()
	const query = `SELECT owner_id, id FROM links WHERE broken LIMIT 10000`
	byOwner, err := readByOwner(s.db.Query(ctx, query))
	if err != nil {
		return false, err
	}
	for ownerID, ids := range byOwner {
		err := s.update(ctx, ownerID, ids, func(_ *ent.Link, r *record) {
			r.Health, r.dueAt = healthOf(nil), new(s.now())
		})
		if err != nil {
			return false, err
		}
	}
	return len(byOwner) == 0, nil
}

// step does some work, and returns how long to wait before the next call.
type step func(context.Context) (time.Duration, error)

// repeat calls do until ctx ends. Of errors in a row it logs the first.
func (s *Service) repeat(ctx context.Context, warning string, do step) {
	for failing := false; ctx.Err() == nil; {
		pause, err := do(ctx)
		if err != nil {
			pause = errorPause
			if !failing && ctx.Err() == nil && s.db.Up() {
				s.Log.Warn(warning, "error", err)
			}
		}
		failing = err != nil
		periodic.Sleep(ctx, pause)
	}
}
