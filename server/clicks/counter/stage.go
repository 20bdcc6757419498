package counter

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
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
	// Store adds the clicks of links that exist, and that tx has locked.
	Store func(ctx context.Context, tx *database.Tx, groups []*LinkClicks) error
}

// maxBatchBytes bounds the memory of a batch, to about half a million clicks.
const maxBatchBytes = 24 << 20

// reader stores one journal through one stage.
type reader struct {
	Stage
	yielder
	db      *database.DB
	journal *journal.Journal
	log     *slog.Logger
	// cursor is a copy of the one in the database, or nil if it has to be read again.
	cursor *ent.JournalCursor
	// stored is the position up to which the journal is in the database.
	stored atomic.Int64
}

var errCursorMoved = errors.New("the journal's cursor was moved by a commit that was not acknowledged")

// catchUp stores all that is in the journal now.
func (r *reader) catchUp(ctx context.Context) error {
	for end := r.journal.End(); r.stored.Load() < end; {
		if err := r.storeBatch(ctx); err != nil {
			// The commit may have happened all the same. Only the database knows.
			r.cursor = nil
			return err
		}
		r.stored.Store(r.cursor.Position)
	}
	return nil
}

func (r *reader) loadCursor(ctx context.Context) error {
	return r.db.Write(ctx, func(tx *database.Tx) (err error) {
		id := r.journal.ID + "/" + r.Name
		r.cursor, err = tx.JournalCursor.Get(ctx, id)
		if ent.IsNotFound(err) {
			r.cursor, err = tx.JournalCursor.Create().SetID(id).SetPosition(0).SetBatchEnd(0).SetLastLink(0).Save(ctx)
		}
		return err
	})
}

// storeBatch finishes the batch in progress, or else stores a new one.
func (r *reader) storeBatch(ctx context.Context) error {
	if r.cursor == nil {
		return r.loadCursor(ctx)
	}
	from, end := r.cursor.Position, r.cursor.BatchEnd
	if end == from {
		end = r.journal.Boundary(from, maxBatchBytes)
	}
	b := newBatch()
	records := 0
	err := r.journal.Read(from, end, func(record []byte) {
		b.add(record)
		records++
		if records%128 == 0 {
			r.yield()
		}
	})
	if err != nil {
		return err
	}
	if b.malformed > 0 {
		r.log.Warn("skipped records of the click journal that are not clicks", "records", b.malformed)
	}
	// A batch takes several commits. Until the last, the cursor stays at its start and names the last link stored.
	ids := b.linksAfter(r.cursor.LastLink)
	for {
		n := min(len(ids), r.LinksPerCommit)
		next := &ent.JournalCursor{ID: r.cursor.ID, Position: end, BatchEnd: end}
		if n < len(ids) {
			next.Position = from
			next.LastLink = ids[n-1]
		}
		if err := r.commit(ctx, b, ids[:n], next); err != nil {
			return err
		}
		r.cursor = next
		ids = ids[n:]
		if len(ids) == 0 {
			return nil
		}
	}
}

// commit stores some links' clicks and moves the cursor, or does neither.
func (r *reader) commit(ctx context.Context, b *batch, ids []int64, next *ent.JournalCursor) error {
	return r.db.Write(ctx, func(tx *database.Tx) error {
		// Cancelling still rolls the transaction back, and watching for it in
		// every statement would cost SQLite's driver a goroutine each.
		ctx := context.WithoutCancel(ctx)
		tx.Yield = r.yield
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
		groups, err := lockLinks(ctx, tx, b, ids)
		if err != nil || len(groups) == 0 {
			return err
		}
		return r.Store(ctx, tx, groups)
	})
}

// lockLinks locks the links against resets and other nodes' batches, and returns the clicks of those that still exist.
func lockLinks(ctx context.Context, tx *database.Tx, b *batch, ids []int64) ([]*LinkClicks, error) {
	var (
		id, owner int64
		resetAt   sql.NullTime
	)
	columns := database.Columns{"id": &id, "owner_id": &owner, "reset_at": &resetAt}
	destinations := columns.Destinations()
	condition, argument := database.OneOf(tx.Postgres(), "id", "$1", ids)
	statement := `SELECT ` + strings.Join(columns.Names(), ", ") + ` FROM links WHERE ` + condition + ` ORDER BY id`
	if tx.Postgres() {
		statement += ` FOR UPDATE`
	}
	rows, err := tx.SQL.QueryContext(ctx, statement, argument)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var groups []*LinkClicks
	for rows.Next() {
		if err := rows.Scan(destinations...); err != nil {
			return nil, err
		}
		g := b.links[id]
		g.OwnerID = owner
		groups = append(groups, g)
		if resetAt.Valid {
			g.resetAt = resetAt.Time.UnixMicro()
		}
		tx.Yield()
	}
	return groups, rows.Err()
}
