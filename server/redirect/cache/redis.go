package cache

import (
	"context"
	"encoding/json"
	"hash/maphash"
	"log/slog"
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/redis/rueidis"

	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	sharedTTL = 24 * time.Hour
	// A Redis that does not answer within sharedPatience is left alone for sharedRest.
	sharedPatience = 150 * time.Millisecond
	sharedRest     = 2 * time.Second
	changeBuckets  = 1 << 20
)

// shared is the cache in Redis. Nothing there is ever invalidated, as Redis
// could miss that. Each entry says at which position of the change log it was
// read, and each node believes it only if it knows of no later change. A nil
// shared has nothing.
type shared struct {
	db      *database.DB
	log     *slog.Logger
	options rueidis.ClientOption
	client  atomic.Pointer[rueidis.Client]
	// resting holds the Unix nanosecond until which Redis is not asked.
	resting atomic.Int64
	failing atomic.Bool

	// changed has the position of the latest change to the families with each
	// hash. Of changes up to floor nothing is known.
	seed    maphash.Seed
	changed []atomic.Int64
	floor   atomic.Int64
}

// entry is a family as Redis has it.
type entry struct {
	Position int64
	Targets  []Target
}

func newShared(db *database.DB, url string, log *slog.Logger) (*shared, error) {
	if url == "" {
		return nil, nil
	}
	options, err := rueidis.ParseURL(url)
	options.DisableCache, options.DisableRetry = true, true
	options.Dialer.Timeout, options.ConnWriteTimeout = time.Second, time.Second
	s := &shared{db: db, log: log, options: options, seed: maphash.MakeSeed(), changed: make([]atomic.Int64, changeBuckets)}
	s.floor.Store(math.MaxInt64)
	return s, err
}

// start learns which families have changed lately, and connects. It goes on
// trying in the background if Redis is not there.
func (s *shared) start(ctx context.Context) error {
	if s == nil || s.floor.Load() != math.MaxInt64 {
		return nil
	}
	since, err := s.db.ReadChanges(ctx, database.Codes, s.note)
	if err != nil {
		return err
	}
	s.floor.CompareAndSwap(math.MaxInt64, since)
	if !s.connect(ctx) {
		go func() {
			for ctx.Err() == nil && !s.connect(ctx) {
				time.Sleep(sharedRest)
			}
		}()
	}
	return nil
}

func (s *shared) connect(ctx context.Context) bool {
	client, err := rueidis.NewClient(s.options)
	s.report(err)
	if err != nil {
		return false
	}
	s.client.Store(&client)
	context.AfterFunc(ctx, client.Close)
	return true
}

func (s *shared) bucket(name string) *atomic.Int64 {
	return &s.changed[maphash.String(s.seed, name)%changeBuckets]
}

func (s *shared) note(change database.Change) {
	if s == nil {
		return
	}
	if change.All {
		s.floor.Store(change.Position)
	}
	for _, name := range change.Keys {
		bucket := s.bucket(name)
		for old := bucket.Load(); old < change.Position && !bucket.CompareAndSwap(old, change.Position); {
			old = bucket.Load()
		}
	}
}

// key has the entries' format and the database's id, so that neither can be mistaken.
func (s *shared) key(name string) string { return "linnet:1:" + s.db.Instance.UID + ":" + name }

// do runs a command for each name, and returns nothing if Redis is not to be had.
func (s *shared) do(ctx context.Context, names []string, command func(rueidis.Builder, string) rueidis.Completed) []rueidis.RedisResult {
	if s == nil || len(names) == 0 || s.client.Load() == nil || time.Now().UnixNano() < s.resting.Load() {
		return nil
	}
	client := *s.client.Load()
	commands := make([]rueidis.Completed, len(names))
	for i, name := range names {
		commands[i] = command(client.B(), name)
	}
	ctx, cancel := context.WithTimeout(ctx, sharedPatience)
	defer cancel()
	// The client may wait for a connection beyond the deadline, and a visitor must not.
	done := make(chan []rueidis.RedisResult, 1)
	go func() { done <- client.DoMulti(ctx, commands...) }()
	select {
	case results := <-done:
		s.report(results[0].NonRedisError())
		return results
	case <-ctx.Done():
		s.report(ctx.Err())
		return nil
	}
}

func (s *shared) report(err error) {
	if err != nil {
		s.resting.Store(time.Now().Add(sharedRest).UnixNano())
	}
	switch wasFailing := s.failing.Swap(err != nil); {
	case err != nil && !wasFailing:
		s.log.Warn("Redis is away; lookups go to the database", "error", err)
	case err == nil && wasFailing:
		s.log.Info("Redis is back")
	}
}

// get returns those of the families that Redis has, and that are still true.
func (s *shared) get(ctx context.Context, names []string) map[string]*family {
	found := map[string]*family{}
	for i, result := range s.do(ctx, names, func(b rueidis.Builder, name string) rueidis.Completed { return b.Get().Key(s.key(name)).Build() }) {
		var e entry
		if name := names[i]; result.DecodeJSON(&e) == nil && len(e.Targets) > 0 && e.Position >= max(s.floor.Load(), s.bucket(name).Load()) {
			found[name] = newFamily(name, e.Targets[0])
			found[name].targets = append(found[name].targets, e.Targets[1:]...)
		}
	}
	return found
}

// put stores families that were read from the database at a position.
func (s *shared) put(ctx context.Context, families map[string]*family, position int64) {
	if s == nil {
		return
	}
	s.do(ctx, slices.Collect(maps.Keys(families)), func(b rueidis.Builder, name string) rueidis.Completed {
		value, _ := json.Marshal(entry{position, families[name].targets}) // Strings, numbers and checked times always encode.
		return b.Set().Key(s.key(name)).Value(string(value)).Ex(sharedTTL).Build()
	})
}
