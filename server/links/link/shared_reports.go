package link

import (
	"context"

	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// endSharedReports deletes the links' shared reports, so that they stay void if a link is moved back or unblocked.
func endSharedReports(ctx context.Context, tx *database.Tx, linkIDs []int64) error {
	if len(linkIDs) == 0 {
		return nil
	}
	ofLinks, argument := database.OneOf(tx.Postgres(), "link_id", "$1", linkIDs)
	_, err := tx.SQL.ExecContext(ctx, `DELETE FROM shared_reports WHERE `+ofLinks, argument)
	return err
}

// retagSharedReports gives the shared reports of tags to the one that the unit of work is replacing them by. A report
// is deleted with its tag's row, so that it never shows a later tag of the same name.
func (u *unitOfWork) retagSharedReports(ctx context.Context, fromKeys []string, into string) error {
	key := text.Fold(into)
	if err := u.readTags(ctx, []string{into}); err != nil || u.tags[key] == nil {
		return err
	}
	if err := u.insertNewTags(ctx, []string{key}); err != nil {
		return err
	}
	fromIDs, err := tagsOf(u.tx.Client, u.caller).Where(database.In(enttag.FieldKey, fromKeys)).IDs(ctx)
	if err != nil {
		return err
	}
	ofTags, argument := database.OneOf(u.tx.Postgres(), "tag_id", "$2", fromIDs)
	_, err = u.tx.SQL.ExecContext(ctx, `UPDATE shared_reports SET tag_id = $1 WHERE `+ofTags, u.tags[key].ID, argument)
	return err
}
