package batch

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// The tests run on synctest's clock, on which sleeping takes no real time.

func TestEachCallIsServedOnceByABatchThatBeganAfterIt(t *testing.T) {
	type item struct {
		key, served int
		arrived     time.Time
		want        error
	}
	for seed := range uint64(20) {
		synctest.Test(t, func(t *testing.T) {
			var running [3]sync.Mutex
			var batches [3]int
			group := New(func(_ context.Context, key int, items []*item) error {
				if !running[key].TryLock() {
					t.Errorf("seed %d: two batches run at once for key %d", seed, key)
					return nil
				}
				defer running[key].Unlock()
				batches[key]++
				began := time.Now()
				time.Sleep(10 * time.Millisecond)
				result := fmt.Errorf("batch %d of key %d", batches[key], key)
				for _, it := range items {
					if it.key != key || began.Before(it.arrived) {
						t.Errorf("seed %d: %v began at %v and got %+v", seed, result, began, it)
					}
					it.served++
					it.want = result
				}
				return result
			})

			random := rand.New(rand.NewPCG(seed, 0))
			var calls sync.WaitGroup
			items := make([]item, 300)
			for i := range items {
				it := &items[i]
				it.key = random.IntN(len(running))
				delay := time.Duration(random.IntN(200)) * time.Millisecond
				calls.Go(func() {
					time.Sleep(delay)
					it.arrived = time.Now()
					if err := group.Do(t.Context(), it.key, it); err == nil || !errors.Is(err, it.want) {
						t.Errorf("seed %d: got %v, want %v", seed, err, it.want)
					}
				})
			}
			calls.Wait()
			synctest.Wait()

			if i := slices.IndexFunc(items, func(it item) bool { return it.served != 1 }); i >= 0 {
				t.Errorf("seed %d: item %d was served %d times", seed, i, items[i].served)
			}
			if slices.Max(batches[:]) > 21 {
				t.Errorf("seed %d: %v batches of 10 ms for 200 ms of calls", seed, batches)
			}
			if len(group.waiting) != 0 {
				t.Errorf("seed %d: idle keys are kept: %v", seed, group.waiting)
			}
		})
	}
}

// pausedGroup records its batches, and holds them up until resume is closed.
type pausedGroup struct {
	*Group[string, int]
	resume  chan struct{}
	batches [][]int
}

func newPausedGroup() *pausedGroup {
	g := &pausedGroup{resume: make(chan struct{})}
	g.Group = New(func(_ context.Context, _ string, items []int) error {
		g.batches = append(g.batches, items)
		<-g.resume
		return nil
	})
	return g
}

// start returns once the call is queued or running.
func (g *pausedGroup) start(ctx context.Context, item int) <-chan error {
	result := make(chan error, 1)
	go func() { result <- g.Do(ctx, "key", item) }()
	synctest.Wait()
	return result
}

func TestBatchesAreBoundedAndInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newPausedGroup()
		for i := range 2*MaxSize + 2 {
			g.start(t.Context(), i)
		}
		close(g.resume)
		synctest.Wait()

		var sizes []int
		for _, items := range g.batches {
			sizes = append(sizes, len(items))
		}
		if !slices.Equal(sizes, []int{1, MaxSize, MaxSize, 1}) || !slices.IsSorted(slices.Concat(g.batches...)) {
			t.Fatalf("sizes %v of batches %v", sizes, g.batches)
		}
	})
}

func TestACancelledCallReturnsAtOnceAndIsSkipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newPausedGroup()
		ctx, cancel := context.WithCancel(t.Context())
		running := g.start(ctx, 1)
		queued := g.start(ctx, 2)
		other := g.start(t.Context(), 3)
		cancel()
		for _, result := range []<-chan error{running, queued} {
			if err := <-result; !errors.Is(err, context.Canceled) {
				t.Errorf("a cancelled call returned %v", err)
			}
		}
		close(g.resume)
		if err := <-other; err != nil || fmt.Sprint(g.batches) != "[[1] [3]]" {
			t.Fatalf("error %v, batches %v", err, g.batches)
		}
	})
}

func TestAPanicOrTimeoutFailsOnlyItsBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		group := New(func(ctx context.Context, _ int, items []string) error {
			switch items[0] {
			case "panic":
				panic("broken")
			case "hang":
				<-ctx.Done()
			}
			return ctx.Err()
		})
		if err := group.Do(t.Context(), 0, "panic"); err == nil || !strings.Contains(err.Error(), "panic: broken") {
			t.Errorf("a panic gave %v", err)
		}
		if err := group.Do(t.Context(), 0, "hang"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a batch that hangs gave %v", err)
		}
		if err := group.Do(t.Context(), 0, "work"); err != nil {
			t.Errorf("the next batch gave %v", err)
		}
	})
}

func TestMinIntervalDelaysOnlyWhatFollowsABatchOfSeveral(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var batches []string
		group := New(func(_ context.Context, _ int, items []int) error {
			batches = append(batches, fmt.Sprint(len(items), " at ", time.Since(start)))
			time.Sleep(10 * time.Millisecond)
			return nil
		})
		group.MinInterval = 50 * time.Millisecond
		var calls sync.WaitGroup
		for _, arrival := range []time.Duration{0, 1, 2, 25, 45, 59, 200, 211} {
			calls.Go(func() {
				time.Sleep(arrival * time.Millisecond)
				if err := group.Do(t.Context(), 0, 0); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
		want := []string{"1 at 0s", "2 at 10ms", "3 at 60ms", "1 at 200ms", "1 at 211ms"}
		if !slices.Equal(batches, want) {
			t.Errorf("the batches were %q", batches)
		}
	})
}
