package counter

import (
	"context"
	"time"

	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// A time in the future was written by a clock that was wrong. These are how far ahead one must be to be corrected.
const (
	// maxClockSkew is for resets, which drop all clicks until their time, and for a link's latest click.
	maxClockSkew = 10 * time.Second
	// maxClickAhead is generous, because it may be this node's clock that is behind.
	maxClickAhead = 24 * time.Hour
)

// applyTimes gives the clicks their link's times, and reports whether the reset is dated in the future.
func (g *LinkClicks) applyTimes(createdAt, resetAt, now time.Time) (resetIsAhead bool) {
	g.now = now
	// A clock that is behind even the link's creation is no better than the one that dated the clicks.
	g.trustsNow = !now.Before(createdAt)
	g.resetAt = 0
	if resetAt.After(now.Add(maxClockSkew)) {
		return true
	}
	if !resetAt.IsZero() {
		g.resetAt = resetAt.UnixMicro()
	}
	return false
}

// isAhead reports whether a click's time, in Unix microseconds, is to be replaced by the present.
func (g *LinkClicks) isAhead(at int64) bool {
	return g.trustsNow && at > g.now.UnixMicro()+maxClickAhead.Microseconds()
}

// forgetResetTimes clears the times of the links' resets. Ignoring them would not do: each would come to pass, and
// drop the clicks that are waiting then.
func forgetResetTimes(ctx context.Context, tx *database.Tx, links []int64) error {
	if len(links) == 0 {
		return nil
	}
	return tx.Link.Update().Where(database.In(entlink.FieldID, links)).ClearResetAt().Exec(ctx)
}

// noteWrongTimes counts the links whose times were corrected, and logs that at most once a minute.
func (r *reader) noteWrongTimes(links int) {
	if links == 0 {
		return
	}
	r.counts.wrongTimes.Add(int64(links))
	if time.Since(r.wrongTimesLoggedAt) > time.Minute {
		r.wrongTimesLoggedAt = time.Now()
		r.log.Warn("corrected clicks or resets of statistics that are dated in the future; check the nodes' clocks",
			"stage", r.Name, "links", links)
	}
}
