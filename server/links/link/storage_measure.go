package link

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/linkevent"
	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	measureInterval = time.Minute
	// One step looks through idsPerStep ids for unmeasured links. It holds linksPerStep of them in memory, and
	// eventsPerRead of their events, which is about 30 MiB if all are as large as they can be.
	idsPerStep    = 10_000
	linksPerStep  = 50
	eventsPerRead = 50
	// unsettledIDs is how many links can be made while an earlier link's transaction is still open.
	unsettledIDs = 100_000
)

// FollowUnmeasuredLinks measures the links that the first release stored, until ctx ends. It keeps looking among new
// links, because a node of that release may still be running.
func (s *Service) FollowUnmeasuredLinks(ctx context.Context, log *slog.Logger) {
	var (
		settledID int64
		failing   bool
	)
	for {
		pass, err := s.MeasureLinks(ctx, settledID)
		if pass.Measured > 0 {
			log.Info("counted older links towards their accounts' storage", "links", pass.Measured)
		}
		if err != nil && ctx.Err() == nil && !failing {
			log.Warn("cannot count older links towards their accounts' storage; will retry", "error", err)
		}
		failing = err != nil
		settledID = pass.LastID
		select {
		case <-ctx.Done():
			return
		case <-time.After(measureInterval):
		}
	}
}

// MeasurePass is what MeasureLinks did.
type MeasurePass struct {
	// LastID is the highest id of a link when the pass began.
	LastID   int64
	Measured int
}

// MeasureLinks gives unmeasured links their size, and adds it to their owners' use. Several nodes may run it at once.
//
// It starts at a cursor in the database, below which all links are measured. On PostgreSQL a link can appear after one
// with a higher id, so the cursor stays behind the newest links, unless they are at most settledID, which is the
// LastID of a pass some time ago.
func (s *Service) MeasureLinks(ctx context.Context, settledID int64) (pass MeasurePass, _ error) {
	cursor, lastID, err := s.measureBounds(ctx)
	if err != nil {
		return pass, err
	}
	pass.LastID = lastID
	maxCursor := max(settledID, pass.LastID-unsettledIDs)
	for after := cursor; after < pass.LastID; {
		start := time.Now()
		end := min(after+idsPerStep, pass.LastID)
		links, err := s.db.Read.Link.Query().Where(entlink.IDGT(after), entlink.IDLTE(end), entlink.StoredBytes(0)).
			Order(entlink.ByID()).Limit(linksPerStep).WithCodes(oldestFirst).All(ctx)
		if err != nil {
			return pass, err
		}
		if len(links) == linksPerStep {
			end = links[len(links)-1].ID
		}
		measured, err := s.measureStored(ctx, links)
		pass.Measured += measured
		if err != nil {
			return pass, err
		}
		if measured < len(links) {
			maxCursor = min(maxCursor, after) // The next pass comes back for links that were edited meanwhile.
		}
		after = end
		if next := min(after, maxCursor); next >= cursor+idsPerStep || next > cursor && after == pass.LastID {
			cursor = next
			if err := s.storeMeasureCursor(ctx, cursor); err != nil {
				return pass, err
			}
		}
		time.Sleep(min(time.Since(start), 100*time.Millisecond)) // Leaves half of a core to visitors.
	}
	return pass, nil
}

func (s *Service) measureBounds(ctx context.Context) (cursor, lastID int64, _ error) {
	rows, err := s.db.Query(ctx,
		`SELECT (SELECT coalesce(max(link_id), 0) FROM storage_cursor), (SELECT coalesce(max(id), 0) FROM links)`)
	if err != nil {
		return 0, 0, err
	}
	defer rows.Close()
	for rows.Next() {
		err = rows.Scan(&cursor, &lastID)
	}
	return cursor, lastID, errors.Join(err, rows.Err())
}

func (s *Service) storeMeasureCursor(ctx context.Context, linkID int64) error {
	return s.db.Write(ctx, func(tx *database.Tx) error {
		_, err := tx.SQL.ExecContext(ctx, `INSERT INTO storage_cursor (id, link_id) VALUES (1, $1) ON CONFLICT (id)
			DO UPDATE SET link_id = excluded.link_id WHERE storage_cursor.link_id < excluded.link_id`, linkID)
		return err
	})
}

// measureStored works out the links' sizes outside any transaction, and stores those of the links that have not
// changed since they were read. It returns how many those are.
func (s *Service) measureStored(ctx context.Context, links []*ent.Link) (stored int, _ error) {
	if len(links) == 0 {
		return 0, nil
	}
	sizes := map[int64]int64{}
	byOwner := map[int64][]*ent.Link{}
	for _, l := range links {
		sizes[l.ID] = linkBytes(l, documentOf(l))
		byOwner[l.OwnerID] = append(byOwner[l.OwnerID], l)
	}
	if err := s.addHistoryBytes(ctx, sizes); err != nil {
		return 0, err
	}
	if err := s.addLongVariantBytes(ctx, sizes); err != nil {
		return 0, err
	}
	for ownerID, owned := range byOwner {
		n, err := s.storeSizes(ctx, ownerID, owned, sizes)
		if err != nil {
			return stored, err
		}
		stored += n
	}
	return stored, nil
}

// addHistoryBytes adds the size of each link's events to its entry in sizes.
func (s *Service) addHistoryBytes(ctx context.Context, sizes map[int64]int64) error {
	ids := slices.Sorted(maps.Keys(sizes))
	position := []string{linkevent.FieldLinkID, linkevent.FieldRevision}
	last := &ent.LinkEvent{}
	for {
		afterLast := func(events *entsql.Selector) {
			events.Where(entsql.CompositeGT(position, last.LinkID, last.Revision))
		}
		events, err := s.db.Read.LinkEvent.Query().Where(database.In(linkevent.FieldLinkID, ids), afterLast).
			Order(linkevent.ByLinkID(), linkevent.ByRevision()).Limit(eventsPerRead).All(ctx)
		for _, event := range events {
			sizes[event.LinkID] += eventBytes(event, encodeJSON(event.Changes))
			last = event
		}
		if err != nil || len(events) < eventsPerRead {
			return err
		}
	}
}

func (s *Service) storeSizes(
	ctx context.Context, ownerID int64, links []*ent.Link, sizes map[int64]int64,
) (stored int, _ error) {
	err := s.db.Write(ctx, func(tx *database.Tx) error {
		if err := lockOwner(ctx, tx, ownerID); err != nil {
			return err
		}
		stored = 0
		var total int64
		for _, l := range links {
			unchanged := entlink.And(entlink.ID(l.ID), entlink.Revision(l.Revision), entlink.StoredBytes(0))
			n, err := tx.Link.Update().Where(unchanged).SetStoredBytes(sizes[l.ID]).Save(ctx)
			if err != nil {
				return err
			}
			stored += n
			total += int64(n) * sizes[l.ID]
		}
		return addStorageBytes(ctx, tx, ownerID, total)
	})
	return stored, err
}

func addStorageBytes(ctx context.Context, tx *database.Tx, ownerID, growth int64) error {
	if growth == 0 {
		return nil
	}
	const add = `UPDATE users SET storage_bytes = storage_bytes + $1 WHERE id = $2`
	_, err := tx.SQL.ExecContext(ctx, add, growth, ownerID)
	return err
}
