package cache

import (
	"context"
	"hash/maphash"
	"maps"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	// maxPendingLoads bounds the lookups that can pile up behind a slow database.
	maxPendingLoads = 4096
	// preloadSize is how many families one query fetches.
	preloadSize = 1000
)

// pendingLoad is a lookup in progress for one family. Its result is cached only if it is still in Resolver.loads when
// it finishes. A change removes it from there, so a slow lookup cannot overwrite an invalidation.
type pendingLoad struct {
	name  string
	done  chan struct{}
	found *family
	err   error
}

// getOrLoad waits for the family's pending load, and starts one if there is none.
func (r *Resolver) getOrLoad(name string) (*family, error) {
	key := maphash.String(r.seed, name)
	r.mu.Lock()
	pending := r.loads[name]
	if pending == nil {
		// Check again under the lock, because a load may have finished since the caller looked.
		found, ok := r.known.GetIfPresent(key)
		if ok && found.name == name {
			r.mu.Unlock()
			return found, nil
		}
		if _, ok := r.unknown.GetIfPresent(key); ok {
			r.mu.Unlock()
			r.fromMemory.Add(1)
			return nil, nil
		}
		if len(r.loads) >= maxPendingLoads {
			r.mu.Unlock()
			return nil, ErrUnavailable
		}
		pending = r.startLoad(name)
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
			defer cancel()
			r.logState(r.load(ctx, []*pendingLoad{pending}))
		}()
	}
	r.mu.Unlock()

	// The query has its own deadline, but lib/pq overruns it when the server hangs.
	timeout := time.NewTimer(lookupTimeout)
	defer timeout.Stop()
	select {
	case <-pending.done:
		return pending.found, pending.err
	case <-timeout.C:
		return nil, ErrUnavailable
	}
}

// startLoad registers a new load, in place of any earlier one. The caller holds mu.
func (r *Resolver) startLoad(name string) *pendingLoad {
	pending := &pendingLoad{name: name, done: make(chan struct{})}
	r.loads[name] = pending
	return pending
}

// load finishes the pending loads with what Redis has, and fetches the rest with one query.
func (r *Resolver) load(ctx context.Context, loads []*pendingLoad) error {
	names := make([]string, len(loads))
	for i, pending := range loads {
		names[i] = pending.name
	}
	found := r.redis.get(ctx, names)
	r.fromRedis.Add(int64(len(found)))
	names = slices.DeleteFunc(names, func(name string) bool { return found[name] != nil })
	if len(names) == 0 {
		r.finishLoad(loads, found, nil)
		return nil
	}
	r.fromDatabase.Add(int64(len(names)))
	read, position, err := r.query(ctx, names)
	maps.Copy(found, read)
	r.finishLoad(loads, found, err)
	if err == nil {
		r.redis.put(ctx, read, position)
	}
	return err
}

func (r *Resolver) finishLoad(loads []*pendingLoad, found map[string]*family, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, pending := range loads {
		if err != nil {
			pending.err = ErrUnavailable
		} else {
			pending.found = found[pending.name]
		}
		if r.loads[pending.name] == pending {
			delete(r.loads, pending.name)
			r.cacheResult(pending)
		}
		close(pending.done)
	}
}

func (r *Resolver) cacheResult(pending *pendingLoad) {
	key := maphash.String(r.seed, pending.name)
	if pending.found != nil {
		r.known.Set(key, pending.found)
	} else if pending.err == nil {
		r.known.Invalidate(key)
		r.unknown.Set(key, struct{}{})
	}
}

// preload loads families before they are visited.
func (r *Resolver) preload(ctx context.Context, names []string) error {
	loads := make([]*pendingLoad, len(names))
	r.mu.Lock()
	for i, name := range names {
		loads[i] = r.startLoad(name)
	}
	r.mu.Unlock()
	return r.load(ctx, loads)
}

// refresh invalidates the changed families and reloads them at once, so that they are cached if the database goes
// down. It reloads at most preloadSize of them. The others are loaded when they are visited.
func (r *Resolver) refresh(change database.Change) {
	r.redis.recordChange(change)
	if change.All {
		go r.reloadAll()
		return
	}
	names := change.Keys
	r.mu.Lock()
	for _, name := range names {
		key := maphash.String(r.seed, name)
		delete(r.loads, name)
		r.known.Invalidate(key)
		r.unknown.Invalidate(key)
	}
	r.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
	defer cancel()
	r.logState(r.preload(ctx, names[:min(len(names), preloadSize)]))
}

// reloadAll reloads every cached family. Each keeps answering until it is replaced.
func (r *Resolver) reloadAll() {
	r.mu.Lock()
	clear(r.loads)
	r.unknown.InvalidateAll()
	r.mu.Unlock()
	var names []string
	for f := range r.known.Values() {
		names = append(names, f.name)
	}
	for chunk := range slices.Chunk(names, preloadSize) {
		for !r.closed.Load() && r.preload(context.Background(), chunk) != nil {
			time.Sleep(time.Second)
		}
	}
}

// logState logs when lookups start to fail and when they work again, instead of once for each visitor.
func (r *Resolver) logState(err error) {
	wasFailing := r.failing.Swap(err != nil)
	switch {
	case err != nil && !wasFailing:
		r.log.Warn("codes that are not cached cannot be looked up", "error", err)
	case err == nil && wasFailing:
		r.log.Info("lookups work again")
	}
}
