package redirect

import (
	"context"

	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Admit uses one click of a link's cap, and reports whether there was one. A link
// whose cap has just been lifted admits everybody. It needs no caller.
func (s *Service) Admit(ctx context.Context, id int64) (admitted bool, _ error) {
	err := s.db.Write(ctx, func(tx *database.Tx) error {
		wasLast, err := database.Column[bool](tx.SQL.QueryContext(ctx, `UPDATE links SET used_clicks = used_clicks + 1
			WHERE id = $1 AND (max_clicks IS NULL OR used_clicks < max_clicks) RETURNING coalesce(used_clicks >= max_clicks, false)`, id))
		if admitted = len(wasLast) > 0; err != nil || !admitted || !wasLast[0] {
			return err
		}
		// From now on every node can refuse from memory.
		families, err := tx.Code.Query().Where(entcode.LinkID(id)).Select(entcode.FieldFamily).Strings(ctx)
		tx.Announce(database.Codes, families...)
		return err
	})
	return admitted, err
}
