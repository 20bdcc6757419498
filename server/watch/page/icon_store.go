package page

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	// An icon counts against the workspace whose link brought it first. At a limit, links get only icons that are
	// stored already.
	maxIconsOfWorkspace = 5_000
	maxIcons            = 50_000

	removalInterval = time.Hour
	// iconsLock keeps an icon from being removed while a link is being given it.
	iconsLock = "icons"
)

// iconID is a keyed hash, so that nobody can ask whether a site's icon is here, and learn where links lead.
func (s *Service) iconID(png []byte) string {
	hash := hmac.New(sha256.New, []byte(s.db.Instance.UID))
	hash.Write(png)
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}

// storeIcon returns the id of the icon that the link is to have, or "".
func (s *Service) storeIcon(ctx context.Context, tx *database.Tx, l *ent.Link, icon fetchedIcon) (string, error) {
	if icon.unknown {
		return l.PageIcon, nil
	}
	if icon.png == nil {
		return "", nil
	}
	id := s.iconID(icon.png)
	if id == l.PageIcon {
		return id, nil
	}
	if err := tx.LockShared(ctx, iconsLock); err != nil {
		return "", err
	}
	stored, err := addIcon(ctx, tx, id, l.OwnerID, icon.png)
	if err != nil || !stored {
		return "", err
	}
	return id, tx.Upsert(ctx, "link_icons", []string{"link_id"}, []database.Row{{"link_id": l.ID, "icon_id": id}})
}

// addIcon stores an icon if it is new and there is room, and reports whether it is now there.
func addIcon(ctx context.Context, tx *database.Tx, id string, ownerID int64, png []byte) (stored bool, _ error) {
	err := tx.SQL.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM icons WHERE id = $1)`, id).Scan(&stored)
	if err != nil || stored {
		return stored, err
	}
	var own, all int
	const count = `SELECT (SELECT count(*) FROM icons WHERE owner_id = $1), (SELECT count(*) FROM icons)`
	err = tx.SQL.QueryRowContext(ctx, count, ownerID).Scan(&own, &all)
	if err != nil || own >= maxIconsOfWorkspace || all >= maxIcons {
		return false, err
	}
	const insert = `INSERT INTO icons (id, owner_id, png) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
	_, err = tx.SQL.ExecContext(ctx, insert, id, ownerID, png)
	return err == nil, err
}

// KeepIconsTrimmed calls RemoveUnusedIcons from time to time, until ctx ends.
func (s *Service) KeepIconsTrimmed(ctx context.Context, log *slog.Logger) {
	periodic.Every(ctx, removalInterval, s.RemoveUnusedIcons, func(err error) {
		log.Warn("cannot remove unused icons; will retry", "error", err)
	})
}

// RemoveUnusedIcons deletes the icons that no link has. link_icons stands in for an index on links.page_icon. Its
// rows can be stale, so the query also compares page_icon.
func (s *Service) RemoveUnusedIcons(ctx context.Context) error {
	const isUnused = `NOT EXISTS (SELECT 1 FROM link_icons JOIN links ON links.id = link_id
		WHERE icon_id = icons.id AND page_icon = icon_id)`
	unused, err := database.QueryColumn[string](ctx, s.db, `SELECT id FROM icons WHERE `+isUnused)
	if err != nil {
		return err
	}
	return database.InChunks(unused, func(ids []string) error {
		return s.db.Write(ctx, func(tx *database.Tx) error {
			if err := tx.Lock(ctx, iconsLock); err != nil {
				return err
			}
			inChunk, argument := database.OneOf(tx.Postgres(), "id", "$1", ids)
			_, err := tx.SQL.ExecContext(ctx, `DELETE FROM icons WHERE `+inChunk+` AND `+isUnused, argument)
			return err
		})
	})
}

// Icon returns the PNG with an id, or nil.
func (s *Service) Icon(ctx context.Context, id string) ([]byte, error) {
	if !text.Storable(id) {
		return nil, nil
	}
	found, err := database.QueryColumn[[]byte](ctx, s.db, `SELECT png FROM icons WHERE id = $1`, id)
	if err != nil || found == nil {
		return nil, err
	}
	return found[0], nil
}
