package requestkey

import (
	"context"
	"log/slog"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entkey "github.com/linnetlinks/linnet/ent/requestkey"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	lifetime    = 24 * time.Hour
	maxPerOwner = 10_000
	// keysPerDelete keeps the transactions short.
	keysPerDelete = 500
)

// Expire deletes old keys, and those beyond an owner's limit, until ctx ends.
func Expire(ctx context.Context, db *database.DB, log *slog.Logger, clock func() time.Time) {
	work := func(ctx context.Context, now time.Time) error { return sweep(ctx, db, now) }
	periodic.EachMinute(ctx, clock, work, func(err error) {
		log.Warn("cannot delete old request keys; will retry", "error", err)
	})
}

func sweep(ctx context.Context, db *database.DB, now time.Time) error {
	// A time that lies far ahead came from a wrong clock.
	expired := entkey.Or(entkey.CreatedAtLT(now.Add(-lifetime)), entkey.CreatedAtGT(now.Add(lifetime)))
	if err := deleteAll(ctx, db, db.Read.RequestKey.Query().Where(expired)); err != nil {
		return err
	}
	const overLimit = `SELECT owner_id FROM request_keys GROUP BY owner_id HAVING count(*) > $1`
	ownerIDs, err := database.QueryColumn[int64](ctx, db, overLimit, maxPerOwner)
	if err != nil {
		return err
	}
	for _, id := range ownerIDs {
		newestFirst := db.Read.RequestKey.Query().Where(entkey.OwnerID(id)).Order(entkey.ByID(entsql.OrderDesc()))
		if err := deleteAll(ctx, db, newestFirst.Offset(maxPerOwner)); err != nil {
			return err
		}
	}
	return nil
}

func deleteAll(ctx context.Context, db *database.DB, keys *ent.RequestKeyQuery) error {
	for {
		ids, err := keys.Clone().Limit(keysPerDelete).IDs(ctx)
		if err != nil || len(ids) == 0 {
			return err
		}
		err = db.Write(ctx, func(tx *database.Tx) error {
			_, err := tx.RequestKey.Delete().Where(database.In(entkey.FieldID, ids)).Exec(ctx)
			return err
		})
		if err != nil {
			return err
		}
	}
}
