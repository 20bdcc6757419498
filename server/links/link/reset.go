package link

import (
	"context"
	"strconv"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// ResetStats clears a link's figures. Clicks still in a journal are dropped when
// they are stored, because they are older than the reset.
func (s *Service) ResetStats(ctx context.Context, caller account.Caller, id int64) Result {
	return One(s.editLinks(ctx, caller, []int64{id}, StatsReset, func(u *unitOfWork, l *ent.Link) error {
		if err := u.requireRoomForEvent(ctx); err != nil {
			return err
		}
		// Writing the row first waits for any batch that has it, so the time is
		// taken after every click that is being wiped.
		err := u.tx.Link.UpdateOneID(id).SetClicks(0).SetBotClicks(0).SetLastClickedAt(database.Never).Exec(ctx)
		if err != nil {
			return err
		}
		l.Clicks, l.BotClicks = 0, 0
		l.LastClickedAt = database.Never
		l.ResetAt = new(s.now())
		err = u.tx.Code.Update().Where(entcode.LinkID(id)).SetClicks(0).ClearLastClickedAt().Exec(ctx)
		if err != nil {
			return err
		}
		u.tx.Publish(database.Totals, strconv.FormatInt(id, 10))
		return s.onStatsReset(ctx, u.tx, id)
	}))
}
