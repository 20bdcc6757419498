package fair

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Limits says how much of a resource there is.
type Limits struct {
	// Resource completes the sentence "You are using too much of the server's ...".
	Resource string
	// Total is what all callers can hold together, and PerCaller what one can.
	Total, PerCaller int64
	// MaxWaiting is how many calls of one caller can wait. Further ones are refused.
	MaxWaiting int
	// Parent, if set, is a wider budget that this one shares with others. TryAcquire takes its amount from both.
	// Acquire does not, so a semaphore with a parent is for callers that never wait.
	Parent *Semaphore
	// Scarce, if set, halves every caller's share for as long as it reports true.
	Scarce func() bool
}

// Semaphore is a weighted semaphore in which each caller has a bounded share and a queue of its own. A caller's calls
// are served in order, and callers take turns.
type Semaphore struct {
	limits Limits

	mu      sync.Mutex
	held    int64
	refused int64
	shares  map[Caller]*share
	// turns has the shares with waiting calls. The first is served first.
	turns []*share
}

// share is what one caller holds and waits for. It exists only while there is some of either.
type share struct {
	caller  Caller
	held    int64
	waiting []*waiter
}

type waiter struct {
	amount  int64
	granted chan struct{}
}

// NewSemaphore returns a semaphore of which nothing is held.
func NewSemaphore(limits Limits) *Semaphore {
	return &Semaphore{limits: limits, shares: map[Caller]*share{}}
}

// Acquire takes an amount for the context's caller, waiting for it if need be. An amount above a caller's share counts
// as all of it. The error is ctx's, or a RateLimited fault if the caller's queue is full. Calling release again does
// nothing.
func (s *Semaphore) Acquire(ctx context.Context, amount int64) (release func(), _ error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w := &waiter{amount: min(amount, s.limits.PerCaller)}
	s.mu.Lock()
	own := s.shareOf(CallerOf(ctx))
	if len(own.waiting) == 0 && s.fits(own, w.amount) {
		s.take(own, w.amount)
		s.mu.Unlock()
		return s.releaser(own, w.amount), nil
	}
	if len(own.waiting) >= s.limits.MaxWaiting && own.caller != Node {
		defer s.mu.Unlock()
		return nil, s.refuse(own, w.amount)
	}
	if len(own.waiting) == 0 {
		s.turns = append(s.turns, own)
	}
	w.granted = make(chan struct{})
	own.waiting = append(own.waiting, w)
	s.mu.Unlock()

	select {
	case <-w.granted:
		return s.releaser(own, w.amount), nil
	case <-ctx.Done():
		s.abandon(own, w)
		return nil, ctx.Err()
	}
}

// AcquireWithin is Acquire that refuses after waiting for maxWait.
func (s *Semaphore) AcquireWithin(ctx context.Context, amount int64, maxWait time.Duration) (release func(), _ error) {
	waitCtx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	release, err := s.Acquire(waitCtx, amount)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		return nil, s.refuse(s.shareOf(CallerOf(ctx)), amount)
	}
	return release, err
}

// TryAcquire is Acquire that refuses instead of waiting, also for an amount above a caller's share.
func (s *Semaphore) TryAcquire(ctx context.Context, amount int64) (release func(), _ error) {
	releaseOwn, err := s.tryAcquireOwn(ctx, amount)
	if err != nil || s.limits.Parent == nil {
		return releaseOwn, err
	}
	releaseWider, err := s.limits.Parent.TryAcquire(ctx, amount)
	if err != nil {
		releaseOwn()
		return nil, err
	}
	return func() {
		releaseWider()
		releaseOwn()
	}, nil
}

func (s *Semaphore) tryAcquireOwn(ctx context.Context, amount int64) (release func(), _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := s.shareOf(CallerOf(ctx))
	if len(own.waiting) > 0 || !s.fits(own, amount) {
		return nil, s.refuse(own, amount)
	}
	s.take(own, amount)
	return s.releaser(own, amount), nil
}

// Held returns how much all callers hold now.
func (s *Semaphore) Held() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.held
}

// Waiting returns how many calls are waiting now.
func (s *Semaphore) Waiting() (calls int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, own := range s.turns {
		calls += int64(len(own.waiting))
	}
	return calls
}

func (s *Semaphore) shareOf(caller Caller) *share {
	if s.shares[caller] == nil {
		s.shares[caller] = &share{caller: caller}
	}
	return s.shares[caller]
}

func (s *Semaphore) fitsShare(own *share, amount int64) bool {
	wanted := own.held + amount
	switch {
	case own.caller == Node || wanted <= s.limits.PerCaller/2:
		return true
	case wanted > s.limits.PerCaller:
		return false
	default:
		return s.limits.Scarce == nil || !s.limits.Scarce()
	}
}

func (s *Semaphore) fits(own *share, amount int64) bool {
	return s.fitsShare(own, amount) && s.held+amount <= s.limits.Total
}

func (s *Semaphore) take(own *share, amount int64) {
	own.held += amount
	s.held += amount
}

// refuse tells the caller whether its own load is the cause, or everybody's.
func (s *Semaphore) refuse(own *share, amount int64) error {
	message := "You are using too much of the server's %s. Try again when your other requests have finished."
	if len(own.waiting) == 0 && s.fitsShare(own, amount) {
		message = "The server is short of %s. Try again in a moment."
	}
	s.refused++
	s.forgetIfIdle(own)
	refusal := fault.New(fault.RateLimited, message, s.limits.Resource)
	refusal.RetryAfter = 1
	return refusal
}

func (s *Semaphore) forgetIfIdle(own *share) {
	if own.held == 0 && len(own.waiting) == 0 && s.shares[own.caller] == own {
		delete(s.shares, own.caller)
	}
}

func (s *Semaphore) releaser(own *share, amount int64) func() {
	return sync.OnceFunc(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.take(own, -amount)
		s.moveToBack(own) // It has had its turn, so whoever arrived meanwhile goes first.
		s.serve()
		s.forgetIfIdle(own)
	})
}

// abandon takes a call out of its queue, or gives back what it was granted at the last moment.
func (s *Semaphore) abandon(own *share, w *waiter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(own.waiting, w); i >= 0 {
		own.waiting = slices.Delete(own.waiting, i, i+1)
	} else {
		s.take(own, -w.amount)
	}
	if len(own.waiting) == 0 {
		s.moveToBack(own)
	}
	s.serve()
	s.forgetIfIdle(own)
}

// moveToBack makes a share the last to be served, or takes it out of turns if it waits for nothing.
func (s *Semaphore) moveToBack(own *share) {
	s.turns = slices.DeleteFunc(s.turns, func(other *share) bool { return other == own })
	if len(own.waiting) > 0 {
		s.turns = append(s.turns, own)
	}
}

// serve grants waiting calls for as long as any fits.
func (s *Semaphore) serve() {
	for {
		i := slices.IndexFunc(s.turns, func(own *share) bool { return s.fits(own, own.waiting[0].amount) })
		if i < 0 {
			return
		}
		next := s.turns[i]
		w := next.waiting[0]
		next.waiting = next.waiting[1:]
		s.take(next, w.amount)
		s.moveToBack(next)
		close(w.granted)
	}
}
