package analytics

import (
	"context"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// DeleteSome deletes up to limit rows of the links' analytics, and returns how many it found.
func DeleteSome(ctx context.Context, tx *database.Tx, linkIDs []int64, limit int64) (int64, error) {
	ofLinks, argument := database.OneOf(tx.Postgres(), "link_id", "$1", linkIDs)
	result, err := tx.SQL.ExecContext(ctx, `DELETE FROM click_sums WHERE (link_id, slot) IN
		(SELECT link_id, slot FROM click_sums WHERE `+ofLinks+` LIMIT $2)`, argument, limit)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
