package digest

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/summary"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	sendHour = 8
	// maxDelay is how late a digest may be after downtime. A later one is left out.
	maxDelay = 3 * 24 * time.Hour
	// maxPerRound bounds a round's memory. The rest are a minute later.
	maxPerRound = 5000
	readTimeout = time.Minute
)

// sendTimes returns the latest Monday morning that has come, and the next, in the time's zone.
func sendTimes(now time.Time) (latest, next time.Time) {
	year, month, day := now.Date()
	monday := time.Date(year, month, day-summary.DaysSinceMonday(now), sendHour, 0, 0, 0, now.Location())
	if monday.After(now) {
		return monday.AddDate(0, 0, -7), monday
	}
	return monday, monday.AddDate(0, 0, 7)
}

// Run queues the digests that come due, until ctx ends. Several nodes may run it at once: a mail is queued in the
// transaction that moves its subscription on to the next Monday.
func (s *Service) Run(ctx context.Context, log *slog.Logger) {
	ctx = fair.WithCaller(ctx, "digests") // Unlike the node's own work, they get only one share of the database.
	periodic.EachMinute(ctx, s.Now, s.queueDue, func(err error) {
		log.Warn("cannot prepare weekly digests; will retry", "error", err)
	})
}

func (s *Service) queueDue(ctx context.Context, now time.Time) error {
	due, err := s.read(ctx, `due_at <= $1 ORDER BY due_at, owner_id, time_zone LIMIT $2`, now, maxPerRound)
	var weeks lastRead
	for _, r := range due {
		if ctx.Err() != nil {
			break
		}
		err = errors.Join(err, s.queueOne(ctx, r, now, &weeks))
	}
	return err
}

// lastRead lets the members of a workspace who are in one zone share one reading of its week.
type lastRead struct {
	ownerID int64
	zone    string
	week    *week
	err     error
}

func (s *Service) weekFor(ctx context.Context, r row, now time.Time, last *lastRead) (*week, error) {
	if last.ownerID != r.ownerID || last.zone != r.TimeZone {
		ctx, cancel := context.WithTimeout(ctx, readTimeout)
		defer cancel()
		ctx, releaseMemory := s.Memory.Open(ctx)
		defer releaseMemory()
		*last = lastRead{ownerID: r.ownerID, zone: r.TimeZone}
		last.week, last.err = s.readWeek(ctx, r.ownerID, now)
	}
	return last.week, last.err
}

func (s *Service) queueOne(ctx context.Context, r row, now time.Time, weeks *lastRead) error {
	zone, err := summary.ParseZone(r.TimeZone)
	if err != nil {
		return err
	}
	latest, next := sendTimes(now.In(zone))
	// A member who moves to another zone can have the same Monday morning twice.
	start := summary.LastWeek.At(latest).From.Format(time.DateOnly)
	var w *week
	if now.Sub(latest) <= maxDelay && start != r.lastWeek {
		w, err = s.weekFor(ctx, r, latest, weeks)
		if err != nil {
			return err
		}
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		const moveOn = `UPDATE digests SET due_at = $1, last_week = $2
			WHERE owner_id = $3 AND user_id = $4 AND due_at <= $5 RETURNING user_id`
		moved, err := database.ScanColumn[int64](
			tx.SQL.QueryContext(ctx, moveOn, database.Timestamp(next), start, r.ownerID, r.userID, now))
		if err != nil || len(moved) == 0 || w == nil {
			return err
		}
		return s.queue(ctx, tx, r.recipient, queuedDigest{Week: w})
	})
}
