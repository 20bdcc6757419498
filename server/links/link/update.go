package link

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	entreport "github.com/linnetlinks/linnet/ent/report"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Update changes a link's settings.
func (s *Service) Update(ctx context.Context, caller account.Caller, id int64, edit Edit) Result {
	if err := caller.RequireScope(account.Write); err != nil {
		return Result{Err: err}
	}
	hash, err := s.hashPassword(ctx, edit)
	if err != nil {
		return Result{Err: err}
	}
	return One(s.edit(ctx, caller, []int64{id}, Updated, func(w *work, l *ent.Link) error {
		if edit.Password.given {
			l.PasswordHash = hash
		}
		if err := s.apply(l, edit); err != nil {
			return err
		}
		return w.spellTags(ctx, l)
	}))
}

// SetEnabled switches redirecting on or off.
func (s *Service) SetEnabled(ctx context.Context, caller account.Caller, ids []int64, enabled bool) ([]Result, error) {
	return s.edit(ctx, caller, ids, Updated, func(_ *work, l *ent.Link) error {
		l.Enabled = enabled
		return nil
	})
}

// Trash stops links and takes them out of lists, in a way that can be undone.
func (s *Service) Trash(ctx context.Context, caller account.Caller, ids []int64) ([]Result, error) {
	return s.edit(ctx, caller, ids, Trashed, func(w *work, l *ent.Link) error {
		if !trashed(l) {
			l.TrashedAt = &w.at
		}
		return nil
	})
}

// Restore undoes Trash.
func (s *Service) Restore(ctx context.Context, caller account.Caller, ids []int64) ([]Result, error) {
	return s.edit(ctx, caller, ids, Restored, func(_ *work, l *ent.Link) error {
		l.TrashedAt = nil
		return nil
	})
}

// Purge deletes trashed links for good, and leaves their codes as tombstones.
func (s *Service) Purge(ctx context.Context, caller account.Caller, ids []int64) ([]Result, error) {
	return s.edit(ctx, caller, ids, "", func(w *work, l *ent.Link) error {
		if !trashed(l) {
			return fault.At("id", fault.Invalid, "Only a link in the trash can be purged.")
		}
		w.announce(l)
		bury := w.tx.Code.Update().Where(entcode.LinkID(l.ID)).ClearLinkID().SetClicks(0).ClearLastClickedAt().ClearChannel().SetUtmSource(false)
		reported, err := w.tx.Report.Query().Where(entreport.LinkID(l.ID)).Exist(ctx)
		if err != nil {
			return err
		}
		if !l.Blocked && !reported { // Or purging and making it again would be rid of the block or the reports.
			bury.SetFormerOwnerID(l.OwnerID)
		}
		if err := bury.Exec(ctx); err != nil {
			return err
		}
		if _, err := w.tx.Link.Delete().Where(entlink.ID(l.ID)).Exec(ctx); err != nil {
			return err
		}
		return w.dropUnusedTags(ctx, tagKeys(l.TagNames))
	})
}
