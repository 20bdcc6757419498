// Package batch lets calls that arrive while the database is busy with their like
// travel together on its next trip. A call that finds the way free waits for nobody,
// and none is ever answered from a trip that began before it arrived.
package batch

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// maxSize is how many calls make one trip.
	maxSize  = 250
	tripTime = 30 * time.Second
)

// Group runs the calls for each key one trip at a time.
type Group[K comparable, T any] struct {
	trip func(ctx context.Context, key K, items []T) error

	mu sync.Mutex
	// waiting has an entry, perhaps an empty one, for each key that has a driver.
	waiting map[K][]*call[T]
}

type call[T any] struct {
	item      T
	done      chan error
	abandoned <-chan struct{}
}

// New returns a convoy whose trips are made by trip.
func New[K comparable, T any](trip func(ctx context.Context, key K, items []T) error) *Group[K, T] {
	return &Group[K, T]{trip: trip, waiting: map[K][]*call[T]{}}
}

// Do returns the error of the trip that took the item. If that is ctx's, the trip may still be using it.
func (c *Group[K, T]) Do(ctx context.Context, key K, item T) error {
	joined := &call[T]{item: item, done: make(chan error, 1), abandoned: ctx.Done()}
	c.mu.Lock()
	others, driven := c.waiting[key]
	c.waiting[key] = append(others, joined)
	c.mu.Unlock()
	if !driven {
		go c.drive(key)
	}
	select {
	case err := <-joined.done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *Group[K, T]) drive(key K) {
	for {
		runtime.Gosched() // On one core, this is when the requests that are ready get to join.
		calls := c.take(key)
		if calls == nil {
			return
		}
		items := make([]T, len(calls))
		for i, call := range calls {
			items[i] = call.item
		}
		err := c.travel(key, items)
		for _, call := range calls {
			call.done <- err
		}
	}
}

// take returns the next trip's calls, or nil once the driver is no longer needed.
func (c *Group[K, T]) take(key K) (calls []*call[T]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	waiting := c.waiting[key]
	for ; len(waiting) > 0 && len(calls) < maxSize; waiting = waiting[1:] {
		select {
		case <-waiting[0].abandoned:
		default:
			calls = append(calls, waiting[0])
		}
	}
	c.waiting[key] = waiting
	if calls == nil {
		delete(c.waiting, key)
	}
	return calls
}

func (c *Group[K, T]) travel(key K, items []T) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // No request's goroutine is here to do it.
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(context.Background(), tripTime)
	defer cancel()
	return c.trip(ctx, key, items)
}
