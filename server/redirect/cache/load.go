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
	// maxFlights bounds the lookups that can pile up behind a slow database.
	maxFlights = 4096
	// fillSize is how many families one query fetches.
	fillSize = 1000
)

// flight is a query in progress for one family. Its answer enters the cache only
// if it is still listed in Resolver.flights when it lands. A change takes it
// off that list, which is how an invalidation wins against a slow lookup.
type flight struct {
	name   string
	landed chan struct{}
	found  *family
	err    error
}

// await joins or starts the family's flight.
func (r *Resolver) await(name string) (*family, error) {
	key := maphash.String(r.seed, name)
	r.mu.Lock()
	f := r.flights[name]
	if f == nil {
		// Asked under the lock, as a flight may have landed since the caller looked.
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
		if len(r.flights) >= maxFlights {
			r.mu.Unlock()
			return nil, ErrUnavailable
		}
		f = r.takeOff(name)
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), patience)
			defer cancel()
			r.report(r.fly(ctx, []*flight{f}))
		}()
	}
	r.mu.Unlock()

	// The query has its own deadline, but lib/pq overruns it when the server hangs.
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	select {
	case <-f.landed:
		return f.found, f.err
	case <-timeout.C:
		return nil, ErrUnavailable
	}
}

// takeOff lists a new flight, in place of any earlier one. The caller holds mu.
func (r *Resolver) takeOff(name string) *flight {
	f := &flight{name: name, landed: make(chan struct{})}
	r.flights[name] = f
	return f
}

// fly answers the flights from Redis, and the rest with one query.
func (r *Resolver) fly(ctx context.Context, flights []*flight) error {
	names := make([]string, len(flights))
	for i, f := range flights {
		names[i] = f.name
	}
	found := r.shared.get(ctx, names)
	r.fromRedis.Add(int64(len(found)))
	names = slices.DeleteFunc(names, func(name string) bool { return found[name] != nil })
	if len(names) == 0 {
		r.land(flights, found, nil)
		return nil
	}
	r.fromDatabase.Add(int64(len(names)))
	read, position, err := r.query(ctx, names)
	maps.Copy(found, read)
	r.land(flights, found, err)
	if err == nil {
		r.shared.put(ctx, read, position)
	}
	return err
}

func (r *Resolver) land(flights []*flight, found map[string]*family, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range flights {
		if err != nil {
			f.err = ErrUnavailable
		} else {
			f.found = found[f.name]
		}
		if r.flights[f.name] == f {
			delete(r.flights, f.name)
			r.remember(f)
		}
		close(f.landed)
	}
}

func (r *Resolver) remember(f *flight) {
	key := maphash.String(r.seed, f.name)
	if f.found != nil {
		r.known.Set(key, f.found)
	} else if f.err == nil {
		r.known.Invalidate(key)
		r.unknown.Set(key, struct{}{})
	}
}

// fill loads families ahead of their visitors.
func (r *Resolver) fill(ctx context.Context, names []string) error {
	flights := make([]*flight, len(names))
	r.mu.Lock()
	for i, name := range names {
		flights[i] = r.takeOff(name)
	}
	r.mu.Unlock()
	return r.fly(ctx, flights)
}

// refresh forgets the families, and loads them again so that they are known
// should the database go away next. Of a very large change, the rest is left
// to be loaded when visited.
func (r *Resolver) refresh(change database.Change) {
	r.shared.note(change)
	if change.All {
		go r.reloadAll()
		return
	}
	names := change.Keys
	r.mu.Lock()
	for _, name := range names {
		key := maphash.String(r.seed, name)
		delete(r.flights, name)
		r.known.Invalidate(key)
		r.unknown.Invalidate(key)
	}
	r.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	r.report(r.fill(ctx, names[:min(len(names), fillSize)]))
}

// reloadAll replaces every cached family, none of which is dropped meanwhile.
func (r *Resolver) reloadAll() {
	r.mu.Lock()
	clear(r.flights)
	r.unknown.InvalidateAll()
	r.mu.Unlock()
	var names []string
	for f := range r.known.Values() {
		names = append(names, f.name)
	}
	for chunk := range slices.Chunk(names, fillSize) {
		for !r.closed.Load() && r.fill(context.Background(), chunk) != nil {
			time.Sleep(time.Second)
		}
	}
}

// report logs when lookups begin and cease to fail, and not once for each visitor.
func (r *Resolver) report(err error) {
	switch wasFailing := r.failing.Swap(err != nil); {
	case err != nil && !wasFailing:
		r.log.Warn("codes that are not cached cannot be looked up", "error", err)
	case err == nil && wasFailing:
		r.log.Info("lookups work again")
	}
}
