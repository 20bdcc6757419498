package compare

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	pollInterval = 500 * time.Millisecond
	storeTimeout = 5 * time.Second
)

// Run works on running comparisons until ctx ends. They take turns, a round at a time. While there are none, it makes
// no query.
func (s *Service) Run(ctx context.Context) {
	defer s.client.Close()
	var rounds sync.WaitGroup
	defer rounds.Wait()
	slots := make(chan struct{}, roundsPerNode)
	for ctx.Err() == nil {
		due, anyRunning, err := s.claimDue(ctx, cap(slots)-len(slots))
		s.logFailure(ctx, err)
		for _, c := range due {
			slots <- struct{}{}
			rounds.Go(func() {
				s.logFailure(ctx, s.runRound(ctx, c, 0))
				<-slots
				s.notify()
			})
		}
		var poll <-chan time.Time
		if anyRunning || err != nil {
			poll = time.After(pollInterval)
		}
		select {
		case <-ctx.Done():
		case <-s.wake:
		case <-poll:
		}
	}
}

func (s *Service) logFailure(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && s.DB.Up() {
		s.Log.Warn("a comparison with an old service will be tried again", "error", err)
	}
}

// claimDue leases the comparisons that have waited longest. While fetching is off they stay as they are.
func (s *Service) claimDue(ctx context.Context, limit int) (claimed []*Comparison, anyRunning bool, _ error) {
	running, err := database.QueryColumn[int64](ctx, s.DB, `SELECT id FROM comparisons WHERE state = 'RUNNING' LIMIT 1`)
	if len(running) == 0 {
		return nil, false, err
	}
	if on, err := s.Fetching.On(ctx); !on {
		return nil, true, err
	}
	due, err := readRows[Comparison](ctx, s.DB, `comparisons
		WHERE state = 'RUNNING' AND leased_until <= $1 AND wait_until <= $1 ORDER BY leased_until LIMIT $2`,
		s.now(), limit)
	for _, c := range due {
		won, err := s.claim(ctx, c)
		if err != nil {
			return claimed, true, err
		}
		if won {
			claimed = append(claimed, c)
		}
	}
	return claimed, true, err
}

// runRound does one round of a claimed comparison. If ctx ends meanwhile, what was answered is still stored.
func (s *Service) runRound(ctx context.Context, c *Comparison, hold time.Duration) error {
	ctx = fair.WithCaller(ctx, fair.Account(c.accountID))
	r, err := s.askRound(ctx, c)
	if err != nil && ctx.Err() == nil {
		return err
	}
	if err != nil {
		r = &round{Comparison: c} // This only gives the lease back.
	}
	storeCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	return s.store(storeCtx, r, hold)
}

// RunToEnd works on one comparison in this process, until it is done or stopped. If ctx ends, it stops the comparison.
// If somebody else takes the comparison over, it only reports their progress.
func (s *Service) RunToEnd(
	ctx context.Context, caller account.Caller, c *Comparison, report func(*Comparison),
) (_ *Comparison, err error) {
	defer s.client.Close()
	id, ownLease := c.ID, c.leaseID
	for err == nil && c.State == Running {
		report(c)
		if c.leaseID == ownLease && !c.WaitUntil.After(s.now()) {
			ownLease, err = s.claimAndRun(ctx, c)
		} else {
			periodic.Sleep(ctx, pollInterval)
		}
		if err == nil {
			c, err = s.Get(ctx, caller, id)
		}
	}
	if ctx.Err() != nil {
		return s.Stop(context.WithoutCancel(ctx), caller, id)
	}
	return c, err
}

// claimAndRun returns the id that the lease has afterwards, unless somebody else takes it.
func (s *Service) claimAndRun(ctx context.Context, c *Comparison) (leaseID int64, _ error) {
	if on, err := s.Fetching.On(ctx); !on {
		return 0, cmp.Or[error](err, errFetchingOff)
	}
	claimed, err := s.claim(ctx, c)
	if !claimed {
		return c.leaseID, err
	}
	return c.leaseID + 1, s.runRound(ctx, c, leaseTime)
}
