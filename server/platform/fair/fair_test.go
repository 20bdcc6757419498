package fair

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

func as(t *testing.T, account int64) context.Context {
	return WithCaller(t.Context(), Account(account))
}

func mustAcquire(ctx context.Context, t *testing.T, s *Semaphore, amount int64) func() {
	t.Helper()
	release, err := s.Acquire(ctx, amount)
	if err != nil {
		t.Fatal(err)
	}
	return release
}

func wantFault(t *testing.T, err error, code fault.Code, part string) {
	t.Helper()
	if !fault.Is(err, code) || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want %s with %q", err, code, part)
	}
}

func TestALongQueueDelaysAnotherCallerByOneTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSemaphore(Limits{Total: 1, PerCaller: 1, MaxWaiting: 10})
		release := mustAcquire(as(t, 1), t, s, 1)
		var order []int64
		for _, account := range []int64{1, 1, 1, 2, 2, 3} {
			go func() {
				defer mustAcquire(as(t, account), t, s, 1)()
				order = append(order, account)
			}()
			synctest.Wait()
		}
		release()
		synctest.Wait()
		if want := []int64{2, 3, 1, 2, 1, 1}; !slices.Equal(order, want) {
			t.Errorf("served %v, want %v", order, want)
		}
	})
}

func TestRefusalsNameTheirCause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSemaphore(Limits{Resource: "tea", Total: 3, PerCaller: 2, MaxWaiting: 1})
		release := mustAcquire(as(t, 1), t, s, 100)
		release()
		release()
		mustAcquire(as(t, 1), t, s, 2)
		_, err := s.TryAcquire(as(t, 1), 1)
		wantFault(t, err, fault.RateLimited, "You are using too much of the server's tea")
		_, err = s.TryAcquire(as(t, 2), 2)
		wantFault(t, err, fault.RateLimited, "The server is short of tea")

		waiting, leave := context.WithCancel(as(t, 1))
		go func() {
			if _, err := s.Acquire(waiting, 1); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		}()
		synctest.Wait()
		_, err = s.Acquire(as(t, 1), 1)
		wantFault(t, err, fault.RateLimited, "You are using too much")
		mustAcquire(as(t, 2), t, s, 1)
		leave()
		synctest.Wait()
		if s.Held() != 3 || s.Waiting() != 0 {
			t.Errorf("%d held, %d waiting", s.Held(), s.Waiting())
		}
	})
}

func TestLimitsHoldAndNothingLeaks(t *testing.T) {
	const total, perCaller = 7, 4
	s := NewSemaphore(Limits{Total: total, PerCaller: perCaller, MaxWaiting: 3})
	var (
		all, served atomic.Int64
		each        [3]atomic.Int64
		workers     sync.WaitGroup
	)
	for worker := range uint64(16) {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(worker, 1))
			for range 500 {
				account, amount := random.Int64N(3), 1+random.Int64N(perCaller)
				ctx, cancel := context.WithCancel(as(t, account))
				if random.IntN(3) == 0 {
					go cancel()
				}
				if release, err := s.Acquire(ctx, amount); err == nil {
					if all.Add(amount) > total || each[account].Add(amount) > perCaller {
						t.Error("more is held than the limits allow")
					}
					served.Add(1)
					runtime.Gosched()
					all.Add(-amount)
					each[account].Add(-amount)
					release()
				}
				cancel()
			}
		})
	}
	workers.Wait()
	if served.Load() == 0 || s.held != 0 || len(s.shares) != 0 || len(s.turns) != 0 {
		t.Errorf("%d served; left with %d held, %v, %v", served.Load(), s.held, s.shares, s.turns)
	}
}

func TestMemoryIsBoundedForARequestAndForItsCaller(t *testing.T) {
	const mib = 1 << 20
	budget := NewMemoryBudget(8*mib, 4*mib, nil)
	charge := func(ctx context.Context, bytes int64) {
		t.Helper()
		if err := ChargeMemory(ctx, bytes); err != nil {
			t.Fatal(err)
		}
	}
	first, closeFirst := budget.Open(as(t, 1))
	for range 10 {
		step, done := OpenMemoryScope(first)
		charge(step, 3*mib)
		done()
	}
	charge(first, 4*mib)
	wantFault(t, ChargeMemory(first, 1), fault.BadRequest, "more than 4 MiB")

	second, closeSecond := budget.Open(as(t, 1))
	charge(second, memoryStep)
	wantFault(t, ChargeMemory(second, mib), fault.RateLimited, "too much of the server's memory")
	other, closeOther := budget.Open(as(t, 2))
	charge(other, 4*mib)
	closeFirst()
	charge(second, mib)

	closeSecond()
	closeOther()
	charge(second, mib)
	charge(t.Context(), 100*mib)
	if budget.Held() != 0 {
		t.Errorf("%d bytes are still held", budget.Held())
	}
}

func TestBudgetsShareAWiderOne(t *testing.T) {
	const mib = 1 << 20
	wider := NewSemaphore(Limits{Resource: "bytes", Total: 100 * mib, PerCaller: 10 * mib})
	streams := NewSemaphore(Limits{Resource: "streams", Total: 100 * mib, PerCaller: 8 * mib, Parent: wider})
	requests := NewMemoryBudget(100*mib, 8*mib, wider)
	closeStreams, err := streams.TryAcquire(as(t, 1), 8*mib)
	if err != nil {
		t.Fatal(err)
	}
	own, closeOwn := requests.Open(as(t, 1))
	wantFault(t, ChargeMemory(own, 4*mib), fault.RateLimited, "too much of the server's bytes")
	if requests.Held() != 0 {
		t.Errorf("a refused charge holds %d bytes", requests.Held())
	}
	other, closeOther := requests.Open(as(t, 2))
	closeStreams()
	for _, ctx := range []context.Context{other, own} {
		if err := ChargeMemory(ctx, 8*mib); err != nil {
			t.Error(err)
		}
	}
	closeOwn()
	closeOther()
	if wider.Held() != 0 {
		t.Errorf("%d bytes are still held", wider.Held())
	}
}

func TestScarcityHalvesEveryShare(t *testing.T) {
	scarce := true
	s := NewSemaphore(Limits{Resource: "bytes", Total: 100, PerCaller: 10, Scarce: func() bool { return scarce }})
	take := func(account, amount int64) error {
		_, err := s.TryAcquire(as(t, account), amount)
		return err
	}
	if err := errors.Join(take(1, 5), take(2, 5)); err != nil {
		t.Fatal(err)
	}
	wantFault(t, take(1, 1), fault.RateLimited, "too much of the server's bytes")
	scarce = false
	if err := take(1, 5); err != nil {
		t.Error(err)
	}
}
