package events

import (
	"context"
	"log/slog"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	retention = 30 * 24 * time.Hour
	// minKept is how many events a workspace may always have.
	minKept = 5000

	pruneInterval = 5 * time.Minute
	// eventsPerDelete keeps the transactions short.
	eventsPerDelete = 2000
)

// prunedMarker is the type of the newest row that was pruned. It keeps its number and time, so that its cursor is still
// known to be good. Every valid cursor but the first therefore has a row.
const prunedMarker = ""

// Limits returns how many events each of the workspaces may keep. It is given all that have more than minKept.
type Limits func(ctx context.Context, ownerIDs []int64) (map[int64]int64, error)

// Prune deletes old events, and those beyond a workspace's limit, until ctx ends. Several nodes may run it at once.
func (f *Feed) Prune(ctx context.Context, limits Limits, log *slog.Logger, clock func() time.Time) {
	work := func(ctx context.Context, now time.Time) error { return f.pruneAll(ctx, limits, now) }
	periodic.ByClock(ctx, clock, pruneInterval, work, func(err error) {
		log.Warn("cannot delete old events; will retry", "error", err)
	})
}

// extent is the range of a workspace's events.
type extent struct {
	ownerID, first, last int64
	hasOld, ownerGone    bool
}

// extentsQuery steps through the primary key from one workspace to the next, so its time does not grow with the number
// of events. It returns the workspaces that may need pruning. A time far ahead came from a wrong clock, and counts as
// old, or it would keep all later events.
const extentsQuery = `WITH RECURSIVE owners (id) AS (
		SELECT min(owner_id) FROM events
		UNION ALL SELECT (SELECT min(owner_id) FROM events WHERE owner_id > id) FROM owners WHERE id IS NOT NULL
	), extents AS MATERIALIZED (
		SELECT id, (SELECT last_event FROM users WHERE users.id = owners.id) AS last_number,
			(SELECT number FROM events WHERE owner_id = id AND type <> $1 ORDER BY number LIMIT 1) AS first_number,
			(SELECT at < $2 OR at > $3 FROM events WHERE owner_id = id AND type <> $1 ORDER BY number LIMIT 1) AS aged
		FROM owners WHERE id IS NOT NULL
	)
	SELECT id, coalesce(first_number, 0), coalesce(last_number, 0), coalesce(aged, false), last_number IS NULL
	FROM extents WHERE aged OR last_number IS NULL OR last_number - first_number >= $4`

func (f *Feed) readExtents(ctx context.Context, now time.Time) (all []extent, _ error) {
	rows, err := f.DB.QueryInIndexOrder(ctx, extentsQuery,
		prunedMarker, now.Add(-retention), now.Add(retention), minKept)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var e extent
		if err := rows.Scan(&e.ownerID, &e.first, &e.last, &e.hasOld, &e.ownerGone); err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	return all, rows.Err()
}

func (f *Feed) pruneAll(ctx context.Context, limits Limits, now time.Time) error {
	extents, err := f.readExtents(ctx, now)
	if err != nil || len(extents) == 0 {
		return err
	}
	var large []int64
	for _, e := range extents {
		if e.last-e.first >= minKept {
			large = append(large, e.ownerID)
		}
	}
	kept, err := limits(ctx, large)
	if err != nil {
		return err
	}
	for _, e := range extents {
		excessUpTo := e.last - max(minKept, kept[e.ownerID])
		for more := e.ownerGone || e.hasOld || excessUpTo >= e.first; more; {
			if e.ownerGone { // A node of an earlier release deleted it.
				err = f.DB.Write(ctx, func(tx *database.Tx) (err error) {
					more, err = DeleteSome(ctx, tx, e.ownerID)
					return err
				})
			} else {
				more, err = f.pruneSome(ctx, e.ownerID, excessUpTo, now)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// pruneSome deletes a workspace's oldest events, as long as they are too old or their numbers are at most excessUpTo.
func (f *Feed) pruneSome(ctx context.Context, ownerID, excessUpTo int64, now time.Time) (more bool, _ error) {
	oldest, err := f.After(ctx, ownerID, 0, eventsPerDelete)
	n := 0
	for n < len(oldest) && (oldest[n].Number <= excessUpTo || now.Sub(oldest[n].At).Abs() > retention) {
		n++
	}
	if err != nil || n == 0 {
		return false, err
	}
	last := oldest[n-1].Number
	return n == eventsPerDelete, f.DB.Write(ctx, func(tx *database.Tx) error {
		if err := tx.Lock(ctx, "pruning of events"); err != nil {
			return err
		}
		const remove = `DELETE FROM events WHERE owner_id = $1 AND number < $2`
		if _, err := tx.SQL.ExecContext(ctx, remove, ownerID, last); err != nil {
			return err
		}
		const mark = `UPDATE events SET type = $1, link_id = 0, details = '{}' WHERE owner_id = $2 AND number = $3`
		_, err := tx.SQL.ExecContext(ctx, mark, prunedMarker, ownerID, last)
		return err
	})
}

// DeleteSome deletes some events of a workspace that is being deleted, and reports whether more may remain.
func DeleteSome(ctx context.Context, tx *database.Tx, ownerID int64) (more bool, _ error) {
	const statement = `DELETE FROM events WHERE owner_id = $1
		AND number < (SELECT min(number) FROM events WHERE owner_id = $1) + $2`
	result, err := tx.SQL.ExecContext(ctx, statement, ownerID, eventsPerDelete)
	if err != nil {
		return false, err
	}
	deleted, err := result.RowsAffected()
	return deleted == eventsPerDelete, err
}
