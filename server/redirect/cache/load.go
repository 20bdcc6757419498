package cache

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"slices"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// visitorLoads bounds the lookups that can pile up behind a slow database. An address has few in flight, because
// other addresses' lookups share a query with them, and must not wait behind its backlog.
var visitorLoads = fair.Limits{Resource: "lookups", Total: 4096, PerCaller: 16, MaxWaiting: 4096}

// pendingLoad is a read of one family that is in progress. A change makes it stale, and then its result is not cached,
// so a slow read cannot overwrite an invalidation.
type pendingLoad struct {
	lookup
	stale bool

	// These are set only for a visitor's load. Visitors join no other, since it waits in somebody else's queue.
	done  chan struct{}
	found *family
	err   error
}

// getOrLoad returns the entry for a visitor's address, or nil if its family does not exist.
func (r *Resolver) getOrLoad(ctx context.Context, key lookup) (*family, error) {
	// The query has its own deadline, but lib/pq overruns it when the server hangs.
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	found, err := r.awaitLoad(ctx, key)
	if err == nil || fault.Is(err, fault.RateLimited) {
		return found, err
	}
	if !errors.Is(ctx.Err(), context.Canceled) {
		r.failures.Record(err)
	}
	return nil, ErrUnavailable
}

func (r *Resolver) awaitLoad(ctx context.Context, key lookup) (*family, error) {
	r.mu.Lock()
	found, pending, ok := r.find(key)
	r.mu.Unlock()
	if !ok {
		endTurn, err := r.visitorTurns.Acquire(ctx, 1)
		if err != nil {
			return nil, err
		}
		found, pending = r.findOrStart(key, endTurn)
	}
	if pending == nil {
		return found, nil
	}
	select {
	case <-pending.done:
		return pending.found, pending.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// find returns the cached answer, or else a load to join, or reports false. The caller holds mu.
func (r *Resolver) find(key lookup) (_ *family, _ *pendingLoad, ok bool) {
	found := r.known.get([]byte(key.name), key.address)
	_, unknown := r.unknown.GetIfPresent(r.unknownKey(key.name))
	if found != nil || unknown {
		r.fromMemory.Add(1)
		return found, nil, true
	}
	for _, pending := range r.loads[key.name] {
		if pending.done != nil && pending.address == key.address {
			return nil, pending, true
		}
	}
	return nil, nil, false
}

// findOrStart looks again, because much can happen during the wait for a turn. It sees to it that the turn ends.
func (r *Resolver) findOrStart(key lookup, endTurn func()) (*family, *pendingLoad) {
	r.mu.Lock()
	defer r.mu.Unlock()
	found, pending, ok := r.find(key)
	if ok {
		endTurn()
		return found, pending
	}
	pending = r.startLoad(key)
	pending.done = make(chan struct{})
	go func() {
		defer endTurn()
		ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
		defer cancel()
		read := &visitorRead{lookup: key}
		if err := r.visitorReads.Do(ctx, struct{}{}, read); err != nil {
			r.finishVisitorLoad(pending, nil, err)
			return
		}
		r.finishVisitorLoad(pending, read.found, read.err)
	}()
	return nil, pending
}

// visitorRead is one lookup of a batch, and its result.
type visitorRead struct {
	lookup
	found *family
	err   error
}

// readForVisitors answers the lookups that have waited together. A query for many costs little more than one for one.
func (r *Resolver) readForVisitors(ctx context.Context, _ struct{}, reads []*visitorRead) error {
	ctx, cancel := context.WithTimeout(fair.WithCaller(ctx, "visitors' lookups"), lookupTimeout)
	defer cancel()
	keys := make([]lookup, len(reads))
	for i, read := range reads {
		keys[i] = read.lookup
	}
	entries := map[lookup]*family{}
	forRedis, err := r.read(ctx, r.db.Lookups, keys, nil, func(f *family) { entries[f.lookup] = f })
	for _, read := range reads {
		read.found = cmp.Or(entries[read.lookup], entries[lookup{name: read.name}])
		if read.found == nil { // The others may have come from Redis while the database is down.
			read.err = err
		}
	}
	if err == nil {
		r.failures.Record(nil) // Each visitor that a failure reaches records it.
	}
	if err == nil && forRedis != nil {
		go r.redis.put(ctx, forRedis)
	}
	return nil
}

func (r *Resolver) finishVisitorLoad(pending *pendingLoad, found *family, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	pending.found, pending.err = found, err
	r.endLoad(pending)
	switch {
	case err != nil || pending.stale:
	case found == nil:
		r.unknown.Set(r.unknownKey(pending.name), struct{}{})
	default:
		r.known.put(found, placement{busy: len(found.targets) > 0})
	}
	close(pending.done)
}

func (r *Resolver) unknownKey(name string) uint64 { return maphash.String(r.known.seed, name) }

// startLoad registers a load until endLoad. The caller of either holds mu.
func (r *Resolver) startLoad(key lookup) *pendingLoad {
	pending := &pendingLoad{lookup: key}
	r.loads[key.name] = append(r.loads[key.name], pending)
	return pending
}

func (r *Resolver) endLoad(pending *pendingLoad) {
	others := slices.DeleteFunc(r.loads[pending.name], func(other *pendingLoad) bool { return other == pending })
	if len(others) == 0 {
		delete(r.loads, pending.name)
	} else {
		r.loads[pending.name] = others
	}
}

// discardLoads makes a family's pending loads stale. The caller holds mu.
func (r *Resolver) discardLoads(name string) {
	for _, pending := range r.loads[name] {
		pending.stale = true
	}
	delete(r.loads, name)
}
