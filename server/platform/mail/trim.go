package mail

import (
	"context"
	"time"

	entmail "github.com/linnetlinks/linnet/ent/mail"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	retention = 30 * 24 * time.Hour
	trimBatch = 1000
)

// KeepTrimmed deletes the records of old mail, at once and then every hour, until ctx ends.
func (o *Outbox) KeepTrimmed(ctx context.Context) {
	for {
		if err := o.trim(ctx); err != nil && ctx.Err() == nil {
			o.options.Log.Warn("cannot delete the records of old mail yet", "error", err)
		}
		if !periodic.Sleep(ctx, time.Hour) {
			return
		}
	}
}

func (o *Outbox) trim(ctx context.Context) error {
	before := database.Timestamp(o.options.Now().Add(-retention))
	for {
		ids, err := o.db.Read.Mail.Query().Where(entmail.StateNEQ(Queued), entmail.UpdatedAtLT(before)).
			Limit(trimBatch).IDs(ctx)
		if err != nil || len(ids) == 0 {
			return err
		}
		err = o.db.Write(ctx, func(tx *database.Tx) error {
			_, err := tx.Mail.Delete().Where(entmail.IDIn(ids...)).Exec(ctx)
			return err
		})
		if err != nil {
			return err
		}
	}
}
