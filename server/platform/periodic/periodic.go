// Package periodic repeats background work.
package periodic

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// clockTick is how often the clock is read.
const clockTick = 250 * time.Millisecond

// EachMinute is ByClock with an interval of a minute.
func EachMinute(
	ctx context.Context, clock func() time.Time, work func(context.Context, time.Time) error, warn func(error),
) {
	ByClock(ctx, clock, time.Minute, work, warn)
}

// ByClock calls work soon, and then whenever the clock has moved by the interval, until ctx ends. The time that it
// passes can be stored. It calls warn for the first of a run of failures.
func ByClock(
	ctx context.Context, clock func() time.Time, interval time.Duration,
	work func(context.Context, time.Time) error, warn func(error),
) {
	ticker := time.NewTicker(clockTick)
	defer ticker.Stop()
	var (
		workedAt time.Time
		lastErr  error
	)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now := database.Timestamp(clock())
		if now.Sub(workedAt).Abs() < interval {
			continue
		}
		workedAt = now
		err := work(ctx, now)
		if err != nil && lastErr == nil && ctx.Err() == nil {
			warn(err)
		}
		lastErr = err
	}
}

// Every calls work after each interval of real time, until ctx ends. It calls warn for each failure.
func Every(ctx context.Context, interval time.Duration, work func(context.Context) error, warn func(error)) {
	for Sleep(ctx, interval) {
		if err := work(ctx); err != nil && ctx.Err() == nil {
			warn(err)
		}
	}
}

// Sleep waits for d, or until ctx ends. It reports whether it waited for all of d.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
