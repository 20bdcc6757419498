// Package batch groups concurrent calls with the same key into one database call.
//
// A call starts at once if no batch is running for its key, and otherwise joins the next batch. It is never served by
// a batch that began before it arrived, so it sees everything that was committed before it.
package batch

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fair"
)

const (
	// MaxSize is the most calls in one batch.
	MaxSize = 250
	// timeout bounds one batch, which outlives any one call's context. It counts against its first call's caller.
	timeout = 30 * time.Second
)

// Group runs one batch at a time for each key.
type Group[K comparable, T any] struct {
	// MinInterval is the least time from the start of a batch of several calls to the start of the next. Under load it
	// makes batches larger, and so fewer, while calls that come one at a time never wait. Set it before the first call.
	MinInterval time.Duration

	run func(ctx context.Context, key K, items []T) error

	mu sync.Mutex
	// waiting has an entry, perhaps an empty one, for each key that has a worker goroutine.
	waiting map[K][]*call[T]
}

type call[T any] struct {
	item      T
	done      chan error
	abandoned <-chan struct{}
	caller    fair.Caller
}

// New returns a Group that calls run with each batch of items.
func New[K comparable, T any](run func(ctx context.Context, key K, items []T) error) *Group[K, T] {
	return &Group[K, T]{run: run, waiting: map[K][]*call[T]{}}
}

// Do adds item to the key's next batch, and returns that batch's error.
// If ctx ends first, Do returns ctx's error, and the batch may still be using the item.
func (g *Group[K, T]) Do(ctx context.Context, key K, item T) error {
	pending := &call[T]{item: item, done: make(chan error, 1), abandoned: ctx.Done(), caller: fair.CallerOf(ctx)}
	g.mu.Lock()
	queue, hasWorker := g.waiting[key]
	g.waiting[key] = append(queue, pending)
	g.mu.Unlock()
	if !hasWorker {
		go g.work(key)
	}
	select {
	case err := <-pending.done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// work runs batches for the key until no call is waiting.
func (g *Group[K, T]) work(key K) {
	for {
		runtime.Gosched() // On one core, this lets requests that are ready join the batch.
		calls := g.nextBatch(key)
		if calls == nil {
			return
		}
		items := make([]T, len(calls))
		for i, call := range calls {
			items[i] = call.item
		}
		started := time.Now()
		err := g.runBatch(calls[0].caller, key, items)
		for _, call := range calls {
			call.done <- err
		}
		if len(calls) > 1 && len(calls) < MaxSize {
			time.Sleep(g.MinInterval - time.Since(started))
		}
	}
}

// nextBatch takes calls off the queue, skipping those whose context has ended.
// If it returns nil it has removed the key, and the worker must stop.
func (g *Group[K, T]) nextBatch(key K) (calls []*call[T]) {
	g.mu.Lock()
	defer g.mu.Unlock()
	waiting := g.waiting[key]
	for ; len(waiting) > 0 && len(calls) < MaxSize; waiting = waiting[1:] {
		select {
		case <-waiting[0].abandoned:
		default:
			calls = append(calls, waiting[0])
		}
	}
	g.waiting[key] = waiting
	if calls == nil {
		delete(g.waiting, key)
	}
	return calls
}

func (g *Group[K, T]) runBatch(caller fair.Caller, key K, items []T) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // The HTTP server's recovery does not cover this goroutine.
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(fair.WithCaller(context.Background(), caller), timeout)
	defer cancel()
	return g.run(ctx, key, items)
}
