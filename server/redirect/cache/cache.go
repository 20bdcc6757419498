// Package cache finds where an address leads: from memory if it can, then from Redis, then from the database. What is
// in memory stays usable for as long as the database is down. The package does not depend on any HTTP library.
package cache

import (
	"context"
	"errors"
	"hash/maphash"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	// lookupTimeout is how long a visitor waits for the database.
	lookupTimeout = 1500 * time.Millisecond
	// Unknown codes have a cache of their own, so a flood of them evicts no link.
	maxUnknown = 50_000
	unknownTTL = 10 * time.Second
)

// ErrUnavailable means that it is not known whether the code exists.
var ErrUnavailable = errors.New("the code cannot be looked up just now")

// Target is what a code leads to. Requests share it, and only Listed is ever modified. It is stored in Redis as JSON,
// so the names of its fields, and those of Controls, are part of that format.
type Target struct {
	shortcode.Spelling
	CodeID, LinkID int64
	// Location holds the destination in the shape of a header value, which saves
	// an allocation on every redirect.
	Location [1]string
	Status   int
	// Enabled is false for a link that is switched off or trashed, and for a
	// purged link's code, whose address must not fall through to another code of its family.
	Enabled   bool
	ExpiresAt time.Time // Zero for never.
	// Blocked is an admin's block, and Listed what this node's blocklist says.
	Blocked bool
	Listed  blocklist.Verdict `json:"-"`
	// Controls is nil for a link that has none, which keeps its entry small.
	Controls *Controls `json:",omitempty"`
}

// Controls are a link's access settings, and whatever else can change its answer from one visitor to the next.
type Controls struct {
	StartsAt       time.Time // Zero for none.
	Fallback       string
	Capped, UsedUp bool
	PasswordHash   string
	ForwardQuery   bool
	Rules          []*schema.Rule
	// Bytes is about how much memory the texts take.
	Bytes int
}

// Locations returns everywhere that the target can lead.
func (t *Target) Locations() []string {
	all := []string{t.Location[0]}
	if t.Controls != nil {
		all = append(all, t.Controls.Fallback)
		for _, r := range t.Controls.Rules {
			all = append(all, r.URL)
		}
	}
	return all
}

// family is the unit of caching: all the codes that share a shortcode.Family.
// Every spelling of an address therefore hits the same entry, and one
// invalidation covers them all.
type family struct {
	name    string
	targets []Target
	first   [1]Target // Backs targets while there is only one.
}

// newFamily puts all that a redirect reads into two allocations: the family with its first target, and one string for
// the texts. With many links in use, CPU cache misses are most of what a lookup costs.
func newFamily(name string, t Target) *family {
	texts := name + t.Text + t.Location[0]
	nameEnd := len(name)
	textEnd := nameEnd + len(t.Text)
	t.Text = texts[nameEnd:textEnd]
	t.Location[0] = texts[textEnd:]
	f := &family{name: texts[:nameEnd], first: [1]Target{t}}
	f.targets = f.first[:]
	return f
}

func (f *family) bytes() uint32 {
	const overhead = 200 // The family's own fields, and the cache's node and table slot.
	size := overhead + len(f.name)
	for i := range f.targets {
		t := &f.targets[i]
		size += int(unsafe.Sizeof(*t)) + len(t.Text) + len(t.Location[0])
		if t.Controls != nil {
			size += int(unsafe.Sizeof(*t.Controls)) + t.Controls.Bytes
		}
	}
	return uint32(size)
}

// Resolver answers lookups.
type Resolver struct {
	db  *database.DB
	log *slog.Logger

	// The caches are keyed by a hash of the family's name, which can be computed
	// without allocating.
	seed     maphash.Seed
	capacity uint64
	known    *otter.Cache[uint64, *family]
	unknown  *otter.Cache[uint64, struct{}]

	redis *redisCache

	// Lookups by where their answer came from.
	fromMemory, fromRedis, fromDatabase atomic.Int64
	closed                              atomic.Bool

	mu      sync.Mutex
	loads   map[string]*pendingLoad
	queries atomic.Int64
	failing atomic.Bool
}

// NewResolver returns a resolver that caches about cacheBytes of links, and
// asks the Redis at redisURL, if there is one, before the database.
func NewResolver(db *database.DB, cacheBytes uint64, redisURL string, log *slog.Logger) (*Resolver, error) {
	redis, err := newRedisCache(db, redisURL, log)
	if err != nil {
		return nil, err
	}
	r := &Resolver{
		redis:    redis,
		db:       db,
		log:      log,
		seed:     maphash.MakeSeed(),
		capacity: cacheBytes,
		known: otter.Must(&otter.Options[uint64, *family]{
			MaximumWeight: cacheBytes,
			Weigher:       func(_ uint64, f *family) uint32 { return f.bytes() },
		}),
		unknown: otter.Must(&otter.Options[uint64, struct{}]{
			MaximumSize:      maxUnknown,
			ExpiryCalculator: otter.ExpiryWriting[uint64, struct{}](unknownTTL),
		}),
		loads: map[string]*pendingLoad{},
	}
	db.Subscribe(database.Codes, r.refresh)
	return r, nil
}

// Cached looks an address up in memory only. If the answer is known, a nil target means that there is no such code.
func (r *Resolver) Cached(domain, address string) (_ *Target, known bool) {
	if !shortcode.CouldBeCode(address) {
		return nil, true
	}
	var buf [128]byte
	name := shortcode.AppendFamily(buf[:0], domain, address)
	found, ok := r.known.GetIfPresent(maphash.Bytes(r.seed, name))
	if !ok || found.name != string(name) {
		return nil, false
	}
	r.fromMemory.Add(1)
	return found.match(address), true
}

// Resolve is like Cached, but loads a family that is not in memory. The only error is ErrUnavailable.
func (r *Resolver) Resolve(domain, address string) (*Target, error) {
	if target, known := r.Cached(domain, address); known {
		return target, nil
	}
	found, err := r.getOrLoad(shortcode.Family(domain, address))
	if found == nil {
		return nil, err
	}
	return found.match(address), nil
}

func (f *family) match(address string) *Target {
	i := shortcode.Match(address, f.targets, func(t *Target) shortcode.Spelling { return t.Spelling })
	if i < 0 {
		return nil
	}
	return &f.targets[i]
}

// Queries returns how often the database has been asked.
func (r *Resolver) Queries() int64 { return r.queries.Load() }

// LookupCounters returns counters of lookups, by where their answer came from.
func (r *Resolver) LookupCounters() map[string]func() int64 {
	return map[string]func() int64{
		"memory":   r.fromMemory.Load,
		"redis":    r.fromRedis.Load,
		"database": r.fromDatabase.Load,
	}
}

// Warm connects to Redis for as long as ctx lasts, and fills the cache with the most clicked links.
func (r *Resolver) Warm(ctx context.Context) error {
	if err := r.redis.start(ctx); err != nil {
		return err
	}
	const typicalBytes, maxLinks = 512, 100_000
	names, err := r.mostClicked(ctx, min(maxLinks, r.capacity/typicalBytes))
	for len(names) > 0 && err == nil {
		n := min(len(names), preloadSize)
		err = r.preload(ctx, names[:n])
		names = names[n:]
	}
	return err
}

// Close stops the caches' housekeeping.
func (r *Resolver) Close() {
	r.closed.Store(true)
	r.known.StopAllGoroutines()
	r.unknown.StopAllGoroutines()
}
