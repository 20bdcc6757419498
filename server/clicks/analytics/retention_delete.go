package analytics

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	ownersPerQuery = 1000
	// maxExpiringLinks is how many links one transaction locks.
	maxExpiringLinks = 250
)

// expiredInScope is, in SQL, the clicks that the links of a table named scope have lost to the retention. Without
// it, they would pass for imported ones.
const expiredInScope = `(SELECT COALESCE(SUM(expired_clicks.clicks), 0) FROM expired_clicks
	WHERE expired_clicks.link_id IN (SELECT link_id FROM scope))`

func forgetExpiredClicks(ctx context.Context, tx *database.Tx, linkID int64) error {
	_, err := tx.SQL.ExecContext(ctx, `DELETE FROM expired_clicks WHERE link_id = $1`, linkID)
	return err
}

// deleteExpired deletes all rows before a day's slot. It goes by owner, because no index starts with the slot.
func (s *Service) deleteExpired(ctx context.Context, before int64) error {
	for after := int64(0); ; {
		const query = `SELECT id FROM users WHERE id > $1
			AND (SELECT min(slot) FROM click_sums WHERE owner_id = users.id) < $2 ORDER BY id LIMIT $3`
		owners, err := database.QueryColumn[int64](ctx, s.DB, query, after, before, ownersPerQuery)
		if err != nil || len(owners) == 0 {
			return err
		}
		for _, owner := range owners {
			if err := s.deleteExpiredOf(ctx, owner, before); err != nil {
				return err
			}
		}
		after = owners[len(owners)-1]
	}
}

// deleteExpiredOf rests after each transaction for as long as that took, so it has the writer half the time at most.
func (s *Service) deleteExpiredOf(ctx context.Context, ownerID, before int64) error {
	for {
		const query = `SELECT DISTINCT link_id FROM (
			SELECT link_id FROM click_sums WHERE owner_id = $1 AND slot < $2 ORDER BY slot LIMIT $3) AS oldest`
		links, err := database.QueryColumn[int64](ctx, s.DB, query, ownerID, before, maxExpiringLinks)
		if err != nil || len(links) == 0 {
			return err
		}
		started := time.Now()
		err = s.DB.Write(ctx, func(tx *database.Tx) error { return expirePart(ctx, tx, links, before) })
		if err != nil {
			return err
		}
		if !periodic.Sleep(ctx, time.Since(started)) {
			return ctx.Err()
		}
	}
}

// expirePart deletes as many of the links' expired rows as suits one transaction, and adds up their clicks. It deletes
// whole days, because a day's rows refer to each other, and a late journal may yet add to them.
func expirePart(ctx context.Context, tx *database.Tx, linkIDs []int64, before int64) error {
	if err := tx.Lock(ctx, "analytics retention"); err != nil {
		return err
	}
	countedFrom, err := lockExpiringLinks(ctx, tx, linkIDs)
	if err != nil {
		return err
	}
	end, err := endOfExpiringPart(ctx, tx, linkIDs, before)
	if err != nil {
		return err
	}
	ofLinks, argument := database.OneOf(tx.Postgres(), "link_id", "$1", linkIDs)
	statement := fmt.Sprintf(`DELETE FROM click_sums
		WHERE %s AND slot < $2 AND (link_id < $3 OR link_id = $3 AND slot < $4)
		RETURNING link_id, slot, CASE WHEN slot %% %d = 0 THEN data END`, ofLinks, slotsPerDay)
	rows, err := tx.SQL.QueryContext(ctx, statement, argument, before, end.link, end.slot)
	if err != nil {
		return err
	}
	defer rows.Close()
	clicks := map[int64]int64{}
	var sums []sum
	for rows.Next() {
		var row storedRow
		if err := rows.Scan(&row.link, &row.slot, &row.data); err != nil {
			return err
		}
		sums, _ = decodeSums(sums[:0], row.data) // A damaged row must expire like any other.
		for _, each := range sums {
			if each.axis == axisPeopleByTime && row.slot >= countedFrom[row.link] {
				clicks[row.link] += each.count
			}
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return addExpiredClicks(ctx, tx, clicks)
}

// lockExpiringLinks keeps batches of clicks, resets and moves away from the links. For each link that has been reset,
// it returns the slot before which rows are only waiting for the reset's job, and are no longer in the link's total.
func lockExpiringLinks(ctx context.Context, tx *database.Tx, linkIDs []int64) (map[int64]int64, error) {
	condition, argument := database.OneOf(tx.Postgres(), "id", "$1", linkIDs)
	statement := `SELECT id, reset_at FROM links WHERE ` + condition + ` ORDER BY id`
	if tx.Postgres() {
		statement += ` FOR NO KEY UPDATE`
	}
	rows, err := tx.SQL.QueryContext(ctx, statement, argument)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	countedFrom := map[int64]int64{}
	for rows.Next() {
		var (
			id      int64
			resetAt sql.NullTime
		)
		if err := rows.Scan(&id, &resetAt); err != nil {
			return nil, err
		}
		if resetAt.Valid {
			countedFrom[id] = firstSlotAfterReset(resetAt.Time)
		}
	}
	return countedFrom, rows.Err()
}

// endOfExpiringPart returns the key before which one transaction deletes: the end of the day that reaches its limits.
func endOfExpiringPart(ctx context.Context, tx *database.Tx, linkIDs []int64, before int64) (rowKey, error) {
	ofLinks, argument := database.OneOf(tx.Postgres(), "link_id", "$1", linkIDs)
	rows, err := tx.SQL.QueryContext(ctx, `SELECT link_id, slot, `+rowBytes+` FROM click_sums
		WHERE `+ofLinks+` AND slot < $2 ORDER BY link_id, slot LIMIT $3`, argument, before, maxDeletedRows)
	if err != nil {
		return rowKey{}, err
	}
	defer rows.Close()
	for count, total := 1, 0; rows.Next(); count++ {
		var (
			key   rowKey
			bytes int
		)
		if err := rows.Scan(&key.link, &key.slot, &bytes); err != nil {
			return rowKey{}, err
		}
		total += bytes
		if count == maxDeletedRows || total >= maxDeletedBytes {
			return rowKey{key.link, daySlot(key.slot/slotsPerDay + 1)}, rows.Close()
		}
	}
	return rowKey{link: math.MaxInt64}, rows.Err()
}

func addExpiredClicks(ctx context.Context, tx *database.Tx, clicksByLink map[int64]int64) error {
	if len(clicksByLink) == 0 {
		return nil
	}
	var pairs database.Pairs
	for id, clicks := range clicksByLink {
		pairs.Add(id, clicks)
	}
	// SQLite needs the WHERE to tell this ON from a join's.
	_, err := tx.SQL.ExecContext(ctx, `INSERT INTO expired_clicks (link_id, clicks)
		SELECT column1, column2 FROM `+pairs.Table()+` WHERE true
		ON CONFLICT (link_id) DO UPDATE SET clicks = expired_clicks.clicks + excluded.clicks`)
	return err
}
