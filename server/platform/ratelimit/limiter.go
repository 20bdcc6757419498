// Package ratelimit bounds how often things may be done. It counts in memory, on each
// node by itself, so that refusing costs no query.
package ratelimit

import (
	"fmt"
	"hash/maphash"
	"math"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// maxKeys bounds a limiter to twice as many entries, about 2 MiB.
const maxKeys = 32_768

// Limiter lets each key do something so many times at once, and again after each
// interval. A nil Limiter allows everything.
type Limiter struct {
	what     string
	burst    int
	interval time.Duration
	now      func() time.Time
	seed     maphash.Seed

	// The maps hold the Unix nanosecond at which a key's allowance is whole again.
	// When recent is full it replaces older, so only keys that went quiet are forgotten.
	mu            sync.Mutex
	recent, older map[uint64]int64
}

// Take counts n uses, or returns a RateLimited fault and counts none.
func (l *Limiter) Take(key string, n int) error { return l.use(key, n, true) }

// Check returns the fault that taking one use would meet.
func (l *Limiter) Check(key string) error { return l.use(key, 1, false) }

// untouched reports whether the key has its whole allowance.
func (l *Limiter) untouched(key string) bool { return l == nil || l.use(key, l.burst, false) == nil }

func (l *Limiter) use(name string, n int, count bool) error {
	if l == nil {
		return nil
	}
	key, now := maphash.String(l.seed, name), l.now().UnixNano()
	l.mu.Lock()
	defer l.mu.Unlock()
	whole := max(now, l.recent[key], l.older[key])
	after := whole + int64(n)*int64(l.interval)
	if wait := time.Duration(after-now) - time.Duration(l.burst)*l.interval; wait > 0 {
		l.keep(key, whole)
		return l.refusal(wait)
	}
	if count {
		l.keep(key, after)
	}
	return nil
}

func (l *Limiter) keep(key uint64, whole int64) {
	if len(l.recent) >= maxKeys {
		l.older, l.recent = l.recent, map[uint64]int64{}
	}
	l.recent[key] = whole
}

func (l *Limiter) refusal(wait time.Duration) error {
	seconds := int(math.Ceil(wait.Seconds()))
	when := "a second"
	switch {
	case seconds > 90:
		when = fmt.Sprint((seconds+59)/60, " minutes")
	case seconds > 1:
		when = fmt.Sprint(seconds, " seconds")
	}
	f := fault.New(fault.RateLimited, "Too many %s. Try again in %s.", l.what, when)
	f.RetryAfter = seconds
	return f
}
