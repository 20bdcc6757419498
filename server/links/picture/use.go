package picture

import (
	"context"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	keepUnused      = 7 * 24 * time.Hour
	removalInterval = time.Hour
	// imagesLock keeps an image from being removed while a use of it is being recorded.
	imagesLock = "images"

	isUnused = `NOT EXISTS (SELECT 1 FROM image_uses WHERE image_id = images.id)`
)

// Use records that something, such as "link:12", "domain:HOST" or "qr:7", now uses an image in place of its last one.
// An id of "" means none. The image must be the workspace's, or the one that is already in use there, since links move
// and domains change hands. Otherwise Use changes nothing, and returns ErrNotFound.
//
// A link's use ends by itself when the link is purged, and any other but a domain's when its workspace is deleted.
func Use(ctx context.Context, tx *database.Tx, user string, ownerID int64, id string) error {
	if id == "" {
		_, err := tx.SQL.ExecContext(ctx, `DELETE FROM image_uses WHERE used_by = $1`, user)
		return err
	}
	if !validID.MatchString(id) {
		return ErrNotFound
	}
	if err := tx.LockShared(ctx, imagesLock); err != nil {
		return err
	}
	var allowed bool
	err := tx.SQL.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM images WHERE id = $1 AND owner_id = $2)
		OR EXISTS (SELECT 1 FROM image_uses WHERE image_id = $1 AND used_by = $3)`, id, ownerID, user).Scan(&allowed)
	if err != nil {
		return err
	}
	if !allowed {
		return ErrNotFound
	}
	const markUsed = `UPDATE images SET unused_since = NULL WHERE id = $1 AND unused_since IS NOT NULL`
	if _, err := tx.SQL.ExecContext(ctx, markUsed, id); err != nil {
		return err
	}
	var linkID, workspaceID int64
	kind, name, _ := strings.Cut(user, ":")
	switch kind {
	case "link":
		linkID, err = strconv.ParseInt(name, 10, 64)
		if err != nil {
			return err
		}
	case "domain":
	default:
		workspaceID = ownerID
	}
	use := database.Row{"used_by": user, "image_id": id, "link_id": linkID, "workspace_id": workspaceID}
	return tx.Upsert(ctx, "image_uses", []string{"used_by"}, []database.Row{use})
}

// KeepTrimmed calls RemoveUnused from time to time, until ctx ends.
func (s *Service) KeepTrimmed(ctx context.Context, log *slog.Logger) {
	periodic.Every(ctx, removalInterval, s.RemoveUnused, func(err error) {
		log.Warn("cannot remove unused images; will retry", "error", err)
	})
}

// RemoveUnused deletes the images that nothing has used for a week, and the unused ones of deleted workspaces.
func (s *Service) RemoveUnused(ctx context.Context) error {
	now := database.Timestamp(s.options.Now())
	const hasEnded = `(link_id <> 0 AND NOT EXISTS (SELECT 1 FROM links WHERE links.id = link_id)
		OR workspace_id <> 0 AND NOT EXISTS (SELECT 1 FROM users WHERE users.id = workspace_id))`
	if err := s.deleteEach(ctx, "image_uses", "used_by", hasEnded); err != nil {
		return err
	}
	const isNewlyUnused = `unused_since IS NULL AND ` + isUnused
	if err := s.execLocked(ctx, `UPDATE images SET unused_since = $1 WHERE `+isNewlyUnused, now); err != nil {
		return err
	}
	const isDue = isUnused + ` AND (unused_since < $1
		OR NOT EXISTS (SELECT 1 FROM users WHERE users.id = images.owner_id))`
	return s.deleteEach(ctx, "images", "id", isDue, now.Add(-keepUnused))
}

// deleteEach deletes the rows that meet a condition, one to a transaction, because images are large.
func (s *Service) deleteEach(ctx context.Context, table, key, condition string, args ...any) error {
	keys, err := database.QueryColumn[string](ctx, s.db, `SELECT `+key+` FROM `+table+` WHERE `+condition, args...)
	if err != nil {
		return err
	}
	statement := `DELETE FROM ` + table + ` WHERE ` + condition + ` AND ` + key + ` = $` + strconv.Itoa(len(args)+1)
	for _, value := range keys {
		if err := s.execLocked(ctx, statement, append(args, value)...); err != nil {
			return err
		}
	}
	return nil
}

// execLocked runs a statement in a transaction of its own that holds imagesLock.
func (s *Service) execLocked(ctx context.Context, statement string, args ...any) error {
	return s.db.Write(ctx, func(tx *database.Tx) error {
		if err := tx.Lock(ctx, imagesLock); err != nil {
			return err
		}
		_, err := tx.SQL.ExecContext(ctx, statement, args...)
		return err
	})
}
