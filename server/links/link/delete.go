package link

import (
	"context"
	"errors"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/linkevent"
	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// How much history one transaction deletes.
const (
	maxDeletedRows  = 5000
	maxDeletedBytes = 16 << 20
)

// deletion is one part of an owner's links, to be deleted for good.
type deletion struct {
	ownerID int64
	linkIDs []int64
	// actor is the username of whoever asked for it, if that is known.
	actor string
}

// deleteLinks deletes links, and leaves their codes as tombstones. tx must hold the owner's lock. If the links have
// more history or analytics than one transaction can delete, it deletes some of that instead, and gone is false. A job
// must then call it again.
func (s *Service) deleteLinks(ctx context.Context, tx *database.Tx, d deletion) (gone bool, _ error) {
	if len(d.linkIDs) == 0 {
		return true, nil
	}
	moreStats, err := s.stats.DeleteSome(ctx, tx, d.linkIDs)
	if err != nil || moreStats {
		return false, err
	}
	if fits, err := trimHistory(ctx, tx, d.linkIDs); err != nil || !fits {
		return false, err
	}
	// A blocked or reported link's codes are lost, or purging it and making it again would get rid of that.
	chosen := database.In(entlink.FieldID, d.linkIDs)
	reusable, err := tx.Link.Query().Where(chosen, entlink.Blocked(false), entlink.Not(entlink.HasReports())).IDs(ctx)
	if err != nil {
		return false, err
	}
	if s.beforeDelete != nil {
		if err := s.beforeDelete(ctx, tx, d.linkIDs); err != nil {
			return false, err
		}
	}
	// A visitor who uses up a cap locks the link's row before the owner's.
	if err := lockLinks(ctx, tx, d.linkIDs); err != nil {
		return false, err
	}
	purge := events.Cause{Type: events.LinkPurged, At: s.now(), Actor: d.actor}
	if err := events.Record(ctx, tx, purge, d.linkIDs); err != nil {
		return false, err
	}
	if err := releaseStorage(ctx, tx, d); err != nil {
		return false, err
	}
	if err := makeTombstones(ctx, tx, d, reusable); err != nil {
		return false, err
	}
	var tagIDs []int64
	err = tx.Tagging.Query().Where(database.In(tagging.FieldLinkID, d.linkIDs)).
		Unique(true).Select(tagging.FieldTagID).Scan(ctx, &tagIDs)
	if err != nil {
		return false, err
	}
	search.Forget(tx, d.ownerID, d.linkIDs...)
	if _, err := tx.Link.Delete().Where(chosen).Exec(ctx); err != nil {
		return false, err
	}
	_, err = tx.Tag.Delete().Where(database.In(enttag.FieldID, tagIDs), enttag.Not(enttag.HasTaggings())).Exec(ctx)
	return err == nil, err
}

// trimHistory reports whether the links' events are few and small enough to go with them. If not, it deletes some.
func trimHistory(ctx context.Context, tx *database.Tx, linkIDs []int64) (fits bool, _ error) {
	storedSize := "octet_length(changes)"
	if tx.Postgres() {
		storedSize = "pg_column_size(changes)"
	}
	ofLinks, argument := database.OneOf(tx.Postgres(), linkevent.FieldLinkID, "$1", linkIDs)
	rows, err := tx.SQL.QueryContext(ctx,
		`SELECT id, `+storedSize+` FROM link_events WHERE `+ofLinks+` LIMIT $2`, argument, maxDeletedRows)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	var (
		ids   []int64
		total int64
	)
	for total < maxDeletedBytes && rows.Next() {
		var id, bytes int64
		if err := rows.Scan(&id, &bytes); err != nil {
			return false, err
		}
		ids = append(ids, id)
		total += bytes
	}
	if err := errors.Join(rows.Err(), rows.Close()); err != nil {
		return false, err
	}
	if len(ids) < maxDeletedRows && total < maxDeletedBytes {
		return true, nil
	}
	_, err = tx.LinkEvent.Delete().Where(database.In(linkevent.FieldID, ids)).Exec(ctx)
	return false, err
}

// releaseStorage takes the links' sizes off their owner's use, apart from the tombstones that their codes become.
func releaseStorage(ctx context.Context, tx *database.Tx, d deletion) error {
	codes, err := tx.Code.Query().Where(database.In(entcode.FieldLinkID, d.linkIDs)).
		Select(entcode.FieldText, entcode.FieldFamily).All(ctx)
	if err != nil {
		return err
	}
	var kept int64
	for _, code := range codes {
		kept += tombstoneBytes(code)
	}
	chosen, argument := database.OneOf(tx.Postgres(), "links.id", "$1", d.linkIDs)
	_, err = tx.SQL.ExecContext(ctx, `UPDATE users SET storage_bytes = storage_bytes + $3 -
		(SELECT coalesce(sum(stored_bytes), 0) FROM links WHERE `+chosen+`) WHERE id = $2`, argument, d.ownerID, kept)
	return err
}

// makeTombstones takes the codes off the links. The owner can use those of the reusable links again. The others
// get its id negated, which matches no workspace and still tells an admin whose they were.
func makeTombstones(ctx context.Context, tx *database.Tx, d deletion, reusable []int64) error {
	if err := publishCodesOf(ctx, tx, d.linkIDs); err != nil {
		return err
	}
	detach := func() *ent.CodeUpdate {
		return tx.Code.Update().ClearLinkID().SetClicks(0).ClearLastClickedAt().
			ClearChannel().SetUtmSource(false).ClearUtm().SetHidden(false).SetSuperseded(false)
	}
	err := detach().Where(database.In(entcode.FieldLinkID, reusable)).SetFormerOwnerID(d.ownerID).Exec(ctx)
	if err != nil {
		return err
	}
	return detach().Where(database.In(entcode.FieldLinkID, d.linkIDs)).SetFormerOwnerID(-d.ownerID).Exec(ctx)
}
