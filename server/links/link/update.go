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
func (s *Service) Update(ctx context.Context, caller account.Caller, id int64, input *UpdateInput) Result {
	if err := caller.RequireScope(account.Write); err != nil {
		return Result{Err: err}
	}
	passwordHash, err := s.hashPassword(ctx, &input.Settings)
	if err != nil {
		return Result{Err: err}
	}
	return One(s.editLinks(ctx, caller, []int64{id}, Updated, func(u *unitOfWork, l *ent.Link) error {
		accepted := Destinations(l)
		copyIfSet(&l.URL, input.URL)
		input.copyTo(l)
		if input.Password.IsSet() {
			l.PasswordHash = passwordHash
		}
		if err := s.validate(l, accepted); err != nil {
			return err
		}
		return u.useStoredTagNames(ctx, l)
	}))
}

// SetEnabled switches redirecting on or off.
func (s *Service) SetEnabled(ctx context.Context, caller account.Caller, ids []int64, enabled bool) ([]Result, error) {
	return s.editLinks(ctx, caller, ids, Updated, func(_ *unitOfWork, l *ent.Link) error {
		l.Enabled = enabled
		return nil
	})
}

// Trash stops links and takes them out of lists, in a way that can be undone.
func (s *Service) Trash(ctx context.Context, caller account.Caller, ids []int64) ([]Result, error) {
	return s.editLinks(ctx, caller, ids, Trashed, func(u *unitOfWork, l *ent.Link) error {
		if !isTrashed(l) {
			l.TrashedAt = &u.startedAt
		}
		return nil
	})
}

// Restore undoes Trash.
func (s *Service) Restore(ctx context.Context, caller account.Caller, ids []int64) ([]Result, error) {
	return s.editLinks(ctx, caller, ids, Restored, func(_ *unitOfWork, l *ent.Link) error {
		l.TrashedAt = nil
		return nil
	})
}

// Purge deletes trashed links for good, and leaves their codes as tombstones.
func (s *Service) Purge(ctx context.Context, caller account.Caller, ids []int64) ([]Result, error) {
	const noEvent = "" // The history goes with the link.
	return s.editLinks(ctx, caller, ids, noEvent, func(u *unitOfWork, l *ent.Link) error {
		if !isTrashed(l) {
			return fault.At("id", fault.Invalid, "Only a link in the trash can be purged.")
		}
		u.publishCodes(l)
		makeTombstones := u.tx.Code.Update().Where(entcode.LinkID(l.ID)).
			ClearLinkID().SetClicks(0).ClearLastClickedAt().ClearChannel().SetUtmSource(false)
		reported, err := u.tx.Report.Query().Where(entreport.LinkID(l.ID)).Exist(ctx)
		if err != nil {
			return err
		}
		// Otherwise purging the link and making it again would get rid of the block or the reports.
		if !l.Blocked && !reported {
			makeTombstones.SetFormerOwnerID(l.OwnerID)
		}
		if err := makeTombstones.Exec(ctx); err != nil {
			return err
		}
		if _, err := u.tx.Link.Delete().Where(entlink.ID(l.ID)).Exec(ctx); err != nil {
			return err
		}
		return u.dropUnusedTags(ctx, tagKeys(l.TagNames))
	})
}
