package picture

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"time"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

const (
	// maxFileBytes still fits in a request's body as base64.
	maxFileBytes = 3_000_000

	maxImagesOfWorkspace = 5_000
	maxBytesOfWorkspace  = 512 << 20
	// keepWhenFull spares an unused image that may be in a form which is still open.
	keepWhenFull = time.Hour
)

// Upload stores a file that is given as base64 in the caller's workspace. The same file gives the same image.
func (s *Service) Upload(ctx context.Context, caller account.Caller, encoded string, purpose Purpose) (*Image, error) {
	// An admin needs no role in the workspace, to give a domain its logo.
	if err := caller.RequireScope(account.Create); err != nil && caller.RequireAdmin() != nil {
		return nil, err
	}
	if err := s.options.Limits.Uploads.Take(caller.RateLimitKey(), 1); err != nil {
		return nil, err
	}
	if err := fair.ChargeMemory(ctx, int64(len(encoded))); err != nil {
		return nil, err
	}
	content, err := base64.StdEncoding.DecodeString(encoded)
	switch {
	case err != nil:
		return nil, invalid("Give the file's bytes as standard base64, without a data: prefix.")
	case len(content) == 0:
		return nil, invalid("The file is empty.")
	case len(content) > maxFileBytes:
		return nil, invalid("The file is too large: an image can have at most 3 MB.")
	}
	drawn, err := s.redraw(ctx, content, purpose)
	if err != nil {
		return nil, err
	}
	drawn.ownerID = caller.OwnerID()
	// The hash is keyed, so that not even somebody who has the file can work out the id.
	hash := hmac.New(sha256.New, fmt.Appendf(nil, "image %s %d", s.db.Instance.UID, drawn.ownerID))
	hash.Write(drawn.Content)
	drawn.ID = fmt.Sprintf("%.16x", hash.Sum(nil))
	drawn.URL = s.URL(drawn.ID)
	return drawn, s.db.Write(ctx, func(tx *database.Tx) error { return s.store(ctx, tx, caller, drawn) })
}

func (s *Service) store(ctx context.Context, tx *database.Tx, caller account.Caller, i *Image) error {
	if err := tx.Lock(ctx, imagesLock); err != nil {
		return err
	}
	now := database.Timestamp(s.options.Now())
	// The week of an image that is in use starts only when that use ends.
	const renew = `UPDATE images SET unused_since = CASE WHEN unused_since IS NULL THEN unused_since ELSE $1 END
		WHERE id = $2 RETURNING id`
	renewed, err := database.ScanColumn[string](tx.SQL.QueryContext(ctx, renew, now, i.ID))
	if err != nil || len(renewed) > 0 {
		return err
	}
	err = s.requireRoom(ctx, tx, caller, len(i.Content))
	if fault.Is(err, fault.StorageFull) {
		const remove = `DELETE FROM images WHERE (owner_id = $1 OR uploader_id = $2) AND unused_since < $3 AND `
		_, err = tx.SQL.ExecContext(ctx, remove+isUnused, i.ownerID, caller.User.ID, now.Add(-keepWhenFull))
		if err != nil {
			return err
		}
		err = s.requireRoom(ctx, tx, caller, len(i.Content))
	}
	if err != nil {
		return err
	}
	_, err = tx.SQL.ExecContext(ctx, `INSERT INTO images
		(id, owner_id, uploader_id, media_type, width, height, bytes, unused_since, content)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		i.ID, i.ownerID, caller.User.ID, i.MediaType, i.Width, i.Height, len(i.Content), now, i.Content)
	return err
}

// requireRoom counts an uploader's images in all workspaces against a storage limit, or each new team would add room.
func (s *Service) requireRoom(ctx context.Context, tx *database.Tx, caller account.Caller, adding int) error {
	usages, err := s.options.Storage.UsagesIn(ctx, tx, caller)
	if err != nil {
		return err
	}
	usage := usages[caller.OwnerID()]
	if usage == nil {
		return fault.New(fault.Forbidden, "This workspace has just been deleted.")
	}
	var count, ofWorkspace, ofUploader int64
	err = tx.SQL.QueryRowContext(ctx, `SELECT count(*), coalesce(sum(bytes), 0),
		(SELECT coalesce(sum(bytes), 0) FROM images WHERE uploader_id = $2) FROM images WHERE owner_id = $1`,
		caller.OwnerID(), caller.User.ID).Scan(&count, &ofWorkspace, &ofUploader)
	const advice = " Take some off their links, QR styles or domains, and try again in two hours."
	switch {
	case err != nil:
		return err
	case count >= maxImagesOfWorkspace || ofWorkspace+int64(adding) > maxBytesOfWorkspace:
		return fault.New(fault.StorageFull, "A workspace can have 5,000 images, of 512 MiB in all."+advice)
	case usage.Limit > 0 && max(ofWorkspace, ofUploader)+int64(adding) > usage.Limit/4:
		return fault.New(fault.StorageFull, "Images can take a quarter as much as your storage limit."+advice)
	default:
		return nil
	}
}
