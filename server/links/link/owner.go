package link

import (
	"context"
	"strconv"

	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// lockOwner keeps every other change to an owner's links waiting, on any node, until tx ends.
func lockOwner(ctx context.Context, tx *database.Tx, ownerID int64) error {
	return tx.Lock(ctx, "links of "+strconv.FormatInt(ownerID, 10))
}

// BeforeOwnerDeleted tells every node's cache that the owner's codes are about to lead nowhere.
func BeforeOwnerDeleted(ctx context.Context, tx *database.Tx, ownerID int64) error {
	if err := lockOwner(ctx, tx, ownerID); err != nil {
		return err
	}
	families, err := tx.Code.Query().
		Where(entcode.HasLinkWith(entlink.OwnerID(ownerID))).
		Select(entcode.FieldFamily).
		Strings(ctx)
	tx.Publish(database.Codes, families...)
	return err
}
