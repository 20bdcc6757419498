package counter

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/journalcursor"
	"github.com/linnetlinks/linnet/server/clicks/journal"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Stage is one way in which clicks are stored. Each reads the journal at its own pace.
type Stage struct {
	// Name is stored with the stage's cursor.
	Name string
	// Above BusyRate clicks a second, the stage lets MaxPause pass between
	// batches, so that each link's rows are written once for many clicks.
	BusyRate int64
	MaxPause time.Duration
	// LinksPerCommit keeps each transaction short enough for other writers.
	LinksPerCommit int
	// NeedsDetails makes the clicks come whole. Without it they have only their link, code, time and Bot.
	NeedsDetails bool
	// Store adds the clicks of links that exist, and that tx has locked.
	Store func(ctx context.Context, tx *database.Tx, groups []*LinkClicks) error
}

// A batch of more than manyLinks is followed by a rest of up to maxRest.
const (
	manyLinks = 20_000
	maxRest   = time.Minute
)

// busyInterval returns the time from the start of a batch to that of the next, above BusyRate. After a batch of many
// links the stage rests for as long as it worked. It would otherwise never stop, and the other stage, which takes turns
// with it commit by commit, would fall ever further behind.
func (s Stage) busyInterval(links int, took time.Duration) time.Duration {
	if links <= manyLinks {
		return s.MaxPause
	}
	return max(s.MaxPause, took+min(took, maxRest))
}

// maxBatchBytes is about three million clicks. A stage that falls behind takes longer batches, and so catches up,
// because a batch writes each link's rows once.
const maxBatchBytes = 128 << 20

// reader stores one journal through one stage.
type reader struct {
	Stage
	db      *database.DB
	journal *journal.Journal
	log     *slog.Logger
	now     func() time.Time
	counts  *faultCounts
	// cursor is a copy of the one in the database, or nil if it has to be read again.
	cursor *ent.JournalCursor
	// stored is the position up to which the journal is in the database.
	stored atomic.Int64
	// linksStored counts the links of all batches so far.
	linksStored int

	wrongTimesLoggedAt time.Time
}

var errCursorMoved = errors.New("the journal's cursor was moved by a commit that was not acknowledged")

// catchUp stores the journal up to end.
func (r *reader) catchUp(ctx context.Context, end journal.Position) error {
	for r.stored.Load() < end {
		if err := r.storeBatch(ctx, end); err != nil {
			// The commit may have happened all the same. Only the database knows.
			r.cursor = nil
			return err
		}
		r.stored.Store(r.cursor.Position)
	}
	return nil
}

// storeBatch finishes the batch in progress, or else stores a new one that ends at limit or before.
func (r *reader) storeBatch(ctx context.Context, limit journal.Position) error {
	if r.cursor == nil {
		return r.loadCursor(ctx)
	}
	b := newBatch(r.cursor.LastLink)
	b.omitsDetails = !r.NeedsDetails
	end, err := r.readBatch(b, limit)
	malformed := b.malformed
	for err == nil {
		err = r.storeLinks(ctx, b, end)
		if err != nil || b.hasLastLinks() {
			break
		}
		b.startNextLinks()
		err = r.journal.Read(r.cursor.Position, end, b.add)
	}
	if err == nil && malformed > 0 && r.Name == totals.Name { // Every stage skips the same ones.
		r.counts.malformed.Add(int64(malformed))
		r.log.Warn("skipped records of the click journal that are not clicks", "records", malformed)
	}
	return err
}

// readBatch reads the batch in progress, or else a new one, and returns where it ends.
func (r *reader) readBatch(b *batch, limit journal.Position) (journal.Position, error) {
	from, end := r.cursor.Position, r.cursor.BatchEnd
	if end > from {
		return end, r.journal.Read(from, end, b.add)
	}
	for end < limit && end-from < maxBatchBytes && !b.isFull() {
		next := min(limit, r.journal.Boundary(end))
		if err := r.journal.Read(end, next, b.add); err != nil {
			return 0, err
		}
		end = next
	}
	return end, nil
}

// storeLinks stores the links that the batch holds, in several commits. Until the batch's last, the cursor stays at its
// start and names the link up to which all are stored.
func (r *reader) storeLinks(ctx context.Context, b *batch, end journal.Position) error {
	for ids := b.linkIDs(); ; {
		n, err := r.countForOneCommit(ctx, ids)
		if err != nil {
			return err
		}
		next := &ent.JournalCursor{ID: r.cursor.ID, Position: end, BatchEnd: end}
		if n < len(ids) {
			next.Position, next.LastLink = r.cursor.Position, ids[n-1]
		} else if !b.hasLastLinks() {
			next.Position, next.LastLink = r.cursor.Position, b.upTo
		}
		if err := r.commit(ctx, b, ids[:n], next); err != nil {
			return err
		}
		r.cursor = next
		r.linksStored += n
		ids = ids[n:]
		if len(ids) == 0 {
			return nil
		}
	}
}

// maxCommitBytes bounds the size of the links whose totals one commit updates on SQLite.
const maxCommitBytes = 4 << 20

// countForOneCommit returns how many of the links, which are sorted, the next commit takes. SQLite writes a whole row
// again to change one column, so a commit of many long links would keep other writers waiting.
func (r *reader) countForOneCommit(ctx context.Context, ids []int64) (int, error) {
	ids = ids[:min(len(ids), r.LinksPerCommit)]
	const longestRow = 192 << 10
	if r.db.Postgres() || r.Name != totals.Name || len(ids)*longestRow <= maxCommitBytes {
		return len(ids), nil
	}
	const size = `octet_length(url) + coalesce(octet_length(fallback_url), 0) + coalesce(octet_length(rules), 0) +
		coalesce(octet_length(variants), 0)`
	condition, argument := database.OneOf(false, "id", "$1", ids)
	firstOver, err := database.QueryColumn[int64](ctx, r.db, `SELECT id FROM (
		SELECT id, sum(size) OVER (ORDER BY id) AS total
		FROM (SELECT id, `+size+` AS size FROM links WHERE `+condition+`) WHERE size > 1000
	) WHERE total > $2 LIMIT 1`, argument, maxCommitBytes)
	if err != nil || len(firstOver) == 0 {
		return len(ids), err
	}
	return max(1, slices.Index(ids, firstOver[0])), nil
}

// commit stores some links' clicks and moves the cursor, or does neither.
func (r *reader) commit(ctx context.Context, b *batch, ids []int64, next *ent.JournalCursor) error {
	var wrongTimes int
	err := r.db.Write(ctx, func(tx *database.Tx) error {
		// Cancelling still rolls the transaction back, and watching for it in
		// every statement would cost SQLite's driver a goroutine each.
		ctx := context.WithoutCancel(ctx)
		moved, err := tx.JournalCursor.Update().
			Where(
				journalcursor.ID(next.ID),
				journalcursor.Position(r.cursor.Position),
				journalcursor.LastLink(r.cursor.LastLink),
			).
			SetPosition(next.Position).SetBatchEnd(next.BatchEnd).SetLastLink(next.LastLink).
			Save(ctx)
		if err != nil {
			return err
		}
		if moved == 0 {
			return errCursorMoved
		}
		var groups []*LinkClicks
		groups, wrongTimes, err = r.lockLinks(ctx, tx, b, ids)
		if err != nil || len(groups) == 0 {
			return err
		}
		return r.Store(ctx, tx, groups)
	})
	if err == nil {
		r.noteWrongTimes(wrongTimes)
	}
	return err
}

// lockLinks locks the links against resets and other nodes' batches, and returns the clicks of those that still exist.
// It also returns how many of them had a time in the future.
func (r *reader) lockLinks(
	ctx context.Context, tx *database.Tx, b *batch, ids []int64,
) (groups []*LinkClicks, wrongTimes int, _ error) {
	var (
		id, owner int64
		createdAt time.Time
		resetAt   sql.NullTime
	)
	columns := database.Columns{"id": &id, "owner_id": &owner, "created_at": &createdAt, "reset_at": &resetAt}
	destinations := columns.Destinations()
	condition, argument := database.OneOf(tx.Postgres(), "id", "$1", ids)
	statement := `SELECT ` + strings.Join(columns.Names(), ", ") + ` FROM links WHERE ` + condition + ` ORDER BY id`
	if tx.Postgres() {
		statement += ` FOR UPDATE`
	}
	rows, err := tx.SQL.QueryContext(ctx, statement, argument)
	if err != nil {
		return nil, 0, err
	}
	defer rows.Close()
	var resetAhead []int64
	for rows.Next() {
		if err := rows.Scan(destinations...); err != nil {
			return nil, 0, err
		}
		g := b.links[id]
		g.OwnerID = owner
		groups = append(groups, g)
		// The clock is read after the row, which may have waited for a reset.
		if g.applyTimes(createdAt, resetAt.Time, r.now()) {
			resetAhead = append(resetAhead, id)
		} else if g.isAhead(g.latestAt) {
			wrongTimes++
		}
	}
	if err := rows.Err(); err != nil {
		return nil, 0, err
	}
	return groups, wrongTimes + len(resetAhead), forgetResetTimes(ctx, tx, resetAhead)
}
