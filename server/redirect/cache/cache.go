// Package cache finds where an address leads: from memory if it can, then from Redis, then from the database. What is
// in memory stays usable for as long as the database is down. The package does not depend on any HTTP library.
package cache

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/links/split"
	"github.com/linnetlinks/linnet/server/platform/batch"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/memo"
	"github.com/linnetlinks/linnet/server/redirect/failures"
)

const (
	// lookupTimeout is how long a visitor waits for the database.
	lookupTimeout = 1500 * time.Millisecond
	// postgresLookupInterval spaces out the queries for visitors under load. PostgreSQL takes as long to plan one as to
	// look up dozens of codes, so small ones without a pause would take a whole core.
	postgresLookupInterval = 2 * time.Millisecond
	// Unknown codes have a cache of their own, so a flood of them evicts no link.
	maxUnknown = 50_000
	unknownTTL = 10 * time.Second
)

// ErrUnavailable means that it is not known whether the code exists.
var ErrUnavailable = errors.New("the code cannot be looked up just now")

// Target is what a code leads to. Requests share it, and only Listed is ever modified. It is stored as JSON, so the
// names of its fields, and those of Controls, are part of TargetVersion.
type Target struct {
	shortcode.Spelling
	CodeID, LinkID, OwnerID int64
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
	// RuleNames has what each rule's clicks are counted under.
	RuleNames []string       `json:",omitempty"`
	Variants  []split.Choice `json:",omitempty"`
	// Card is what preview bots get in place of the redirect.
	Card *schema.SocialCard `json:",omitempty"`
	// FallsBack is set while the link is broken, if its owner wants Fallback to replace the destination then.
	FallsBack bool `json:",omitempty"`
	// Source is a utm_source that is yet to be added to the destination. It is set only if the link isLong, because
	// all codes of such a link share its texts. Any other link's Location has it already.
	Source string `json:",omitempty"`
	// UTM is the channel's values as a query, if they are yet to be added for the same reason.
	UTM string `json:",omitempty"`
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
		for _, v := range t.Controls.Variants {
			all = append(all, v.URL)
		}
	}
	return all
}

// Resolver answers lookups.
type Resolver struct {
	db    *database.DB
	redis *redisCache

	// mu guards loads, and every change to known and unknown.
	mu      sync.Mutex
	known   *store
	unknown memo.Cache[uint64, struct{}]
	// loads has the reads in progress, by family.
	loads map[string][]*pendingLoad

	visitorReads              *batch.Group[struct{}, *visitorRead]
	visitorTurns, reloadTurns *fair.Semaphore
	failures, reloadFailures  *failures.Log
	// Lookups by where their answer came from.
	fromMemory, fromRedis, fromDatabase atomic.Int64
	queries                             atomic.Int64
	closed                              atomic.Bool
	// fullReloads counts the calls of reloadAll that are due or running.
	fullReloads atomic.Int32
}

// NewResolver returns a resolver that caches about cacheBytes of links, and
// asks the Redis at redisURL, if there is one, before the database.
func NewResolver(db *database.DB, cacheBytes uint64, redisURL string, log *slog.Logger) (*Resolver, error) {
	redis, err := newRedisCache(db, redisURL, log)
	if err != nil {
		return nil, err
	}
	r := &Resolver{
		db:    db,
		redis: redis,
		known: newStore(int64(cacheBytes)),
		unknown: otter.Must(&otter.Options[uint64, struct{}]{
			MaximumSize:      maxUnknown,
			ExpiryCalculator: otter.ExpiryWriting[uint64, struct{}](unknownTTL),
		}),
		loads:        map[string][]*pendingLoad{},
		visitorTurns: fair.NewSemaphore(visitorLoads),
		reloadTurns:  fair.NewSemaphore(changeReloads),
		failures:     failures.NewLog(log, "codes that are not cached cannot be looked up", "lookups work again"),
		reloadFailures: failures.NewLog(log,
			"changed links are not cached until their next visit", "changed links are cached again"),
	}
	r.visitorReads = batch.New(r.readForVisitors)
	if db.Postgres() {
		r.visitorReads.MinInterval = postgresLookupInterval
	}
	db.SubscribeWithFollowUp(database.Codes, r.refresh)
	return r, nil
}

// Cached looks an address up in memory only. If the answer is known, a nil target means that there is no such code.
func (r *Resolver) Cached(domain, address string) (_ *Target, known bool) {
	if target, known := r.cachedAsItIs(domain, address); target != nil || !known {
		return target, known
	}
	for _, other := range shortcode.Alternatives(address) {
		if target, known := r.cachedAsItIs(domain, other); target != nil || !known {
			return target, known
		}
	}
	return nil, true
}

func (r *Resolver) cachedAsItIs(domain, address string) (_ *Target, known bool) {
	if !shortcode.CouldBeCode(address) {
		return nil, true
	}
	var buf [128]byte
	name := shortcode.AppendGroup(buf[:0], domain, address)
	found := r.known.get(name, address)
	if found == nil {
		return nil, false
	}
	r.fromMemory.Add(1)
	return found.match(address), true
}

// Resolve is like Cached, but loads a family that is not in memory. That counts against ctx's caller. The error is
// ErrUnavailable, or a RateLimited fault if that caller has too many lookups waiting.
func (r *Resolver) Resolve(ctx context.Context, domain, address string) (*Target, error) {
	if target, err := r.resolveAsItIs(ctx, domain, address); target != nil || err != nil {
		return target, err
	}
	for _, other := range shortcode.Alternatives(address) {
		if target, err := r.resolveAsItIs(ctx, domain, other); target != nil || err != nil {
			return target, err
		}
	}
	return nil, nil
}

func (r *Resolver) resolveAsItIs(ctx context.Context, domain, address string) (*Target, error) {
	if target, known := r.cachedAsItIs(domain, address); known {
		return target, nil
	}
	found, err := r.getOrLoad(ctx, lookup{shortcode.Group(shortcode.Family(domain, address)), address})
	if found == nil {
		return nil, err
	}
	return found.match(address), nil
}

// Queries returns how often the database has been asked.
func (r *Resolver) Queries() int64 { return r.queries.Load() }

// Failures returns how many visitors' lookups have failed.
func (r *Resolver) Failures() int64 { return r.failures.Count() }

// RedisErrors returns how many calls to Redis have failed or been refused.
func (r *Resolver) RedisErrors() int64 { return r.redis.errorCount() }

// Bytes returns about how much memory the cached links take.
func (r *Resolver) Bytes() int64 { return r.known.bytes.Load() }

// Evictions returns how many entries have been dropped for lack of room.
func (r *Resolver) Evictions() int64 { return r.known.evictions.Load() }

// LookupCounters returns counters of lookups, by where their answer came from.
func (r *Resolver) LookupCounters() map[string]func() int64 {
	return map[string]func() int64{
		"memory":   r.fromMemory.Load,
		"redis":    r.fromRedis.Load,
		"database": r.fromDatabase.Load,
	}
}

// Close stops the caches' housekeeping.
func (r *Resolver) Close() {
	r.closed.Store(true)
	r.unknown.StopAllGoroutines()
}

// Meters returns the queues of visitors' lookups, and of the loading that follows a change.
func (r *Resolver) Meters() []fair.Meter { return []fair.Meter{r.visitorTurns, r.reloadTurns} }
