package link

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/account"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/fault"
	"github.com/linnetlinks/linnet/server/text"
)

// MaxTitleLength is in characters.
const MaxTitleLength = 500

// Field is a part of an edit. The zero value keeps what is there.
type Field[T any] struct {
	given bool
	value *T
}

// Set returns a field that sets the value, or clears it if that is nil.
func Set[T any](value *T) Field[T] { return Field[T]{given: true, value: value} }

func (f Field[T]) or(cleared T) T {
	if f.value == nil {
		return cleared
	}
	return *f.value
}

// Edit is a change to a link's settings.
type Edit struct {
	URL, Title     Field[string]
	Tags           Field[[]string]
	ExpiresAt      Field[time.Time]
	RedirectStatus Field[int]
}

// allOf returns the edit that gives a link all the settings of l.
func allOf(l *ent.Link) Edit {
	return Edit{URL: Set(&l.URL), Title: Set(&l.Title), Tags: Set(&l.TagNames), ExpiresAt: Set(l.ExpiresAt), RedirectStatus: Set(&l.RedirectStatus)}
}

// apply checks the edit and makes it in memory.
func (s *Service) apply(l *ent.Link, edit Edit) (err error) {
	// An unchanged destination is not checked again, as the policy may have narrowed since.
	if url := edit.URL.or(""); edit.URL.given && (url == "" || url != l.URL) {
		if l.URL, err = s.parseDestination(url); err != nil {
			return err
		}
	}
	if edit.Title.given {
		if l.Title, err = text.Line("title", "title", edit.Title.or(""), MaxTitleLength); err != nil {
			return err
		}
	}
	if edit.Tags.given {
		if l.TagNames, err = parseTags("tags", edit.Tags.or(nil)); err != nil {
			return err
		}
	}
	if edit.ExpiresAt.given {
		if l.ExpiresAt = edit.ExpiresAt.value; l.ExpiresAt != nil {
			l.ExpiresAt = new(database.Instant(*l.ExpiresAt))
		}
	}
	if edit.RedirectStatus.given {
		if l.RedirectStatus = edit.RedirectStatus.or(http.StatusFound); !slices.Contains([]int{301, 302, 307, 308}, l.RedirectStatus) {
			return fault.At("redirectStatus", fault.Invalid, "The redirect status must be 301, 302, 307 or 308.")
		}
	}
	return nil
}

// parseDestination is the one way by which a destination gets into a link.
func (s *Service) parseDestination(raw string) (string, error) {
	location, err := s.destinations.Parse(raw)
	if reason := s.blocklist.Reason(location); reason != "" {
		return "", fault.At("url", fault.Blocked, "%s", reason)
	}
	return location, err
}

// Update changes a link's settings.
func (s *Service) Update(ctx context.Context, caller account.Caller, id int64, edit Edit) Result {
	return One(s.edit(ctx, caller, []int64{id}, Updated, func(w *work, l *ent.Link) error {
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
		if !l.Blocked { // Or purging and making it again would lift the block.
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
