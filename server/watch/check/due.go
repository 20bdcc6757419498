package check

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	// lease is how long a claimed link is left to its node. It outlasts a check.
	lease = 3 * time.Minute
	// duePage is how many due links are read at a time.
	duePage = 1000

	// A team's links count against one account, so that making teams gains no turns.
	accountOfLink = `coalesce(w.oldest_owner_id, l.owner_id)`
	withWorkspace = `LEFT JOIN workspaces w ON w.id = l.owner_id`
	// entryColumns are what readEntries scans.
	entryColumns = `c.link_id, c.url_hash, c.host, c.due_at, l.owner_id, ` + accountOfLink + `, l.variants IS NOT NULL`
	// selectDue has a CROSS JOIN, which fixes the order of the tables on SQLite.
	selectDue = `SELECT ` + entryColumns + `
		FROM link_checks c CROSS JOIN links l ` + withWorkspace + ` WHERE l.id = c.link_id AND c.due_at <= $1`
)

// entry is a link that is due.
type entry struct {
	linkID, urlHash  int64
	host             string
	dueAt            time.Time
	ownerID, account int64
	// isSplit keeps the link from sharing a request with others that have its URL.
	isSplit bool
	// fresh is set for a link that somebody has just made or changed.
	fresh bool
}

func readEntries(rows *database.Rows, err error) (entries []entry, _ error) {
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var e entry
		err := rows.Scan(&e.linkID, &e.urlHash, &e.host, &e.dueAt, &e.ownerID, &e.account, &e.isSplit)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, rows.Err()
}

// readDue returns the page of due links that follows an entry.
func (s *Service) readDue(ctx context.Context, after entry) ([]entry, error) {
	const query = selectDue + ` AND c.due_at >= $2 AND (c.due_at > $2 OR c.link_id > $3)
		ORDER BY c.due_at, c.link_id LIMIT $4`
	return readEntries(s.db.QueryKeys(ctx, query, s.now(), after.dueAt, after.linkID, duePage))
}

// dueAmong returns those of the links that are due.
func (s *Service) dueAmong(ctx context.Context, ids []int64) ([]entry, error) {
	chosen, argument := database.OneOf(s.db.Postgres(), "c.link_id", "$2", ids)
	return readEntries(s.db.QueryKeys(ctx, selectDue+` AND `+chosen, s.now(), argument))
}

// claim makes the tasks' links this node's by putting their due time off, so that a killed node's come due again. It
// returns the claims that it got, by link.
func (s *Service) claim(ctx context.Context, tasks []*task) (claims map[int64]claim, _ error) {
	var links database.Pairs
	for _, t := range tasks {
		for _, id := range t.linkIDs {
			links.Add(id, t.urlHash)
		}
	}
	free := `SELECT c.id FROM ` + links.Table() + ` CROSS JOIN link_checks c
		WHERE c.link_id = column1 AND c.url_hash = column2 AND c.due_at <= $1`
	if s.db.Postgres() {
		free += ` FOR UPDATE OF c SKIP LOCKED`
	}
	statement := `UPDATE link_checks SET due_at = $2 WHERE id IN (` + free + `)
		RETURNING link_id, state <> 'OK' OR failures > 0, page_read_at IS NULL OR page_read_at < $3`
	err := s.db.Write(ctx, func(tx *database.Tx) error {
		claims = map[int64]claim{}
		now := s.now()
		rows, err := tx.SQL.QueryContext(ctx, statement, now, now.Add(lease), now.Add(-pageInterval))
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var (
				id int64
				c  claim
			)
			if err := rows.Scan(&id, &c.needsGet, &c.needsPage); err != nil {
				return err
			}
			claims[id] = c
		}
		return rows.Err()
	})
	return claims, err
}

const (
	// pageInterval is how often a page's title and icon are read again.
	pageInterval = 30 * day
	// iconRetryInterval takes its place if the site failed to answer for the icon.
	iconRetryInterval = 12 * time.Hour
)

// claim says what a link needs. Only GET can show that one works again, because some servers accept any HEAD.
type claim struct{ needsGet, needsPage bool }
