package analytics

import (
	"context"
	"log/slog"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

// The first day that is kept is in the database, so all nodes agree on it, and it outlasts the setting that moved it.
// Reports leave out earlier rows at once. So nobody sees a day that is partly deleted, or that a late journal has
// written again.

// RunRetention calls Expire soon, and then every hour and at each UTC midnight, until ctx ends.
func (s *Service) RunRetention(ctx context.Context, days int, log *slog.Logger, clock func() time.Time) {
	var finishedHour time.Time
	periodic.EachMinute(ctx, clock, func(ctx context.Context, now time.Time) error {
		hour := now.Truncate(time.Hour)
		if hour.Equal(finishedHour) {
			return nil
		}
		err := s.Expire(ctx, days, now)
		if err == nil {
			finishedHour = hour
		}
		return err
	}, func(err error) { log.Warn("cannot delete old analytics", "error", err) })
}

// Expire keeps today and that many UTC days before it, and deletes older analytics. With 0 days it keeps the stored
// cut-off, and only finishes deleting up to it.
func (s *Service) Expire(ctx context.Context, days int, now time.Time) error {
	stored, err := s.firstKeptDay(ctx)
	if err != nil {
		return err
	}
	today := quarterOf(now) / quartersPerDay
	// A day in the future came from a wrong clock, and would hide all new clicks until then.
	first := min(stored, today)
	if days > 0 {
		first = max(first, today-int64(days))
	}
	if first != stored {
		err := s.DB.Write(ctx, func(tx *database.Tx) error {
			const move = `UPDATE analytics_retention SET first_day = $1 WHERE first_day = $2`
			_, err := tx.SQL.ExecContext(ctx, move, first, stored)
			return err
		})
		if err != nil {
			return err
		}
	}
	if first == 0 {
		return nil
	}
	return s.deleteExpired(ctx, daySlot(first))
}

// firstKeptDay returns 0 if all days are kept.
func (s *Service) firstKeptDay(ctx context.Context) (int64, error) {
	days, err := database.QueryColumn[int64](ctx, s.DB, `SELECT coalesce(max(first_day), 0) FROM analytics_retention`)
	if err != nil {
		return 0, err
	}
	return days[0], nil
}

// skipExpiredRows leaves out the rows from before the time that it returns, which is nil if all are kept.
func (s *Service) skipExpiredRows(ctx context.Context, rows *entsql.Selector) (*time.Time, error) {
	first, err := s.firstKeptDay(ctx)
	if first == 0 {
		return nil, err
	}
	rows.Where(entsql.GTE("slot", daySlot(first)))
	return new(startOf(first * quartersPerDay)), nil
}

// Lacks reports whether analytics from t on are incomplete, because the earliest of them are no longer kept.
func (r *Report) Lacks(t time.Time) bool { return r.KeptFrom != nil && t.Before(*r.KeptFrom) }
