package backup

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// Totals and analytics read each node's click journal at their own pace, so at most moments a busy database has more
// clicks in one than in the other. A backup therefore asks the nodes to align the two, and takes snapshots until the
// cursors in one of them prove that they have.
const (
	// AlignmentRequest is the id of the row in journal_cursors with which a backup asks.
	AlignmentRequest = "backup"
	// AlignmentLease is how long a node honours that row after its position last changed.
	AlignmentLease = 5 * time.Second

	retryInterval = 200 * time.Millisecond
	// A backup goes ahead after maxWait, or once the cursors that differ have stood still for maxStall. Their node is
	// down then, or cannot reach the database.
	maxStall = 10 * time.Second
	maxWait  = 5 * time.Minute
)

// snapshot is a transaction that sees the database at one moment.
type snapshot struct {
	engineTx
	format int64
	// unaligned has the cursors of the journals whose stages have stored different clicks.
	unaligned []cursor
}

// cursor is how much of a journal one stage has stored.
type cursor struct {
	id                 string
	position, lastLink int64
}

func takeSnapshot(ctx context.Context, db database.RawDB) (snapshot, error) {
	options := &sql.TxOptions{ReadOnly: true}
	if db.Postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	tx, err := db.BeginTx(ctx, options)
	if err != nil {
		return snapshot{}, err
	}
	s := snapshot{engineTx: engineTx{tx, db.Postgres}}
	s.format, err = ReadFormat(ctx, tx, db.Postgres)
	if err == nil && s.format == 0 {
		err = errors.New("the database has none of Linnet's tables: " + locationHint)
	}
	if err == nil {
		s.unaligned, err = s.unalignedCursors(ctx)
	}
	if err != nil {
		_ = tx.Rollback()
	}
	return s, err
}

func (tx engineTx) unalignedCursors(ctx context.Context) (unaligned []cursor, _ error) {
	rows, err := tx.QueryContext(ctx, `SELECT id, position, last_link FROM journal_cursors`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	journals := map[string][]cursor{}
	for rows.Next() {
		var c cursor
		if err := rows.Scan(&c.id, &c.position, &c.lastLink); err != nil {
			return nil, err
		}
		if journal, _, isStage := strings.Cut(c.id, "/"); isStage {
			journals[journal] = append(journals[journal], c)
		}
	}
	for _, cursors := range journals {
		var position int64 // A stage that has no cursor yet has stored nothing.
		if len(cursors) > 1 {
			position = cursors[0].position
		}
		if slices.ContainsFunc(cursors, func(c cursor) bool { return c.position != position || c.lastLink != 0 }) {
			unaligned = append(unaligned, cursors...)
		}
	}
	slices.SortFunc(unaligned, func(a, b cursor) int { return strings.Compare(a.id, b.id) })
	return unaligned, rows.Err()
}

// takeAlignedSnapshot returns a snapshot without unaligned cursors, if the nodes bring that about in time.
func takeAlignedSnapshot(ctx context.Context, db database.RawDB, location database.Location) (snapshot, error) {
	s, err := takeSnapshot(ctx, db)
	if err != nil || s.unaligned == nil {
		return s, err
	}
	// The request is withdrawn while the snapshot is open, so it needs a connection of its own.
	requests, err := database.OpenRaw(location)
	if err != nil {
		return snapshot{}, errors.Join(err, s.Rollback())
	}
	defer requests.Close()
	defer writeRequest(context.WithoutCancel(ctx), requests, withdrawRequest, AlignmentRequest)

	started, moved := time.Now(), time.Now()
	for s.unaligned != nil && time.Since(moved) < maxStall && time.Since(started) < maxWait {
		before := s.unaligned
		if err := s.Rollback(); err != nil {
			return snapshot{}, err
		}
		writeRequest(ctx, requests, renewRequest, AlignmentRequest, rand.Int64())
		time.Sleep(retryInterval)
		s, err = takeSnapshot(ctx, db)
		if err != nil {
			return snapshot{}, err
		}
		if !slices.Equal(s.unaligned, before) {
			moved = time.Now()
		}
	}
	return s, nil
}

const (
	renewRequest = `INSERT INTO journal_cursors (id, position, batch_end, last_link) VALUES ($1, $2, 0, 0)
		ON CONFLICT (id) DO UPDATE SET position = excluded.position`
	withdrawRequest = `DELETE FROM journal_cursors WHERE id = $1`
)

// writeRequest ignores errors, because a database that can only be read must still be saved. The snapshot shows
// whether the nodes heard the request, and they drop one that is left behind.
func writeRequest(ctx context.Context, db database.RawDB, statement string, arguments ...any) {
	ctx, cancel := context.WithTimeout(ctx, AlignmentLease)
	defer cancel()
	_, _ = db.ExecContext(ctx, statement, arguments...)
}
