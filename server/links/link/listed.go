package link

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// FollowBlocklist brings the links' listed column up to date after each change to the blocklist, until ctx ends.
// Only filters and totals use the column. Redirects and statuses ask the list itself.
func (s *Service) FollowBlocklist(ctx context.Context, log *slog.Logger) {
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.blocklist.Changed:
		case <-retry:
		}
		retry = nil
		if err := s.updateListed(ctx); err != nil && ctx.Err() == nil {
			log.Warn("cannot mark blocklisted links; will retry", "error", err)
			retry = time.After(10 * time.Second)
		}
	}
}

func (s *Service) updateListed(ctx context.Context) error {
	sum := s.blocklist.Checksum()
	instance, err := s.db.Read.Instance.Query().Only(ctx)
	if err != nil || instance.BlocklistSum == sum {
		return err
	}
	storeChecksum := func(sum int64) error {
		return s.db.Write(ctx, func(tx *database.Tx) error {
			return tx.Instance.Update().SetBlocklistSum(sum).Exec(ctx)
		})
	}
	// Until the pass ends, the column matches no list, so an interrupted pass starts again.
	if err := storeChecksum(-1); err != nil {
		return err
	}
	start := time.Now()
	err = s.eachPart(ctx, scan{links: s.db.Read.Link.Query(), order: highestIDFirst}, func(links []*ent.Link) error {
		err := s.correctListed(ctx, links)
		time.Sleep(min(time.Since(start), 100*time.Millisecond)) // Leaves half of a core to visitors.
		start = time.Now()
		return err
	})
	if err != nil {
		return err
	}
	return storeChecksum(sum)
}

func (s *Service) correctListed(ctx context.Context, links []*ent.Link) error {
	wrong := slices.DeleteFunc(slices.Clone(links), func(l *ent.Link) bool {
		return l.Listed == (s.blocklistReason(l) != "")
	})
	if len(wrong) == 0 {
		return nil
	}
	return s.db.Write(ctx, func(tx *database.Tx) error {
		for _, l := range wrong {
			// An edit since the link was read has set the column itself.
			unedited := entlink.And(entlink.ID(l.ID), entlink.Revision(l.Revision))
			if err := tx.Link.Update().Where(unedited).SetListed(!l.Listed).Exec(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}
