package link

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Update changes a link's settings. Unless expectedRevision is nil, the link must still be at that revision.
func (s *Service) Update(
	ctx context.Context, caller account.Caller, id int64, input *UpdateInput, expectedRevision *int64,
) Result {
	if err := caller.RequireScope(account.Write); err != nil {
		return Result{Err: err}
	}
	passwordHash, err := s.hashPassword(ctx, &input.Settings)
	if err != nil {
		return Result{Err: err}
	}
	stored, err := s.requireLink(ctx, caller, id, expectedRevision)
	if err != nil {
		return Result{Err: err}
	}
	edit, err := s.prepareUpdate(ctx, stored, input, passwordHash)
	if err != nil {
		return Result{Err: err}
	}
	edit, err = s.withAlias(ctx, caller, stored, edit, input.Alias)
	if err != nil {
		return Result{Err: err}
	}
	return s.editOrRollBack(ctx, caller, id, func(u *unitOfWork, l *ent.Link) error {
		if err := checkRevision(l, expectedRevision); err != nil {
			return err
		}
		return edit(u, l)
	})
}

// prepareUpdate returns the edit that applies an input. Parsing is slow, so the input is tried on a copy of the link
// first, and the transaction gets it in its stored form.
func (s *Service) prepareUpdate(
	ctx context.Context, stored *ent.Link, input *UpdateInput, passwordHash string,
) (editFunc, error) {
	trial := new(*stored)
	accepted := Destinations(trial)
	input.copyTo(trial)
	if err := s.parseInTurn(ctx, func() error { return s.validate(trial, accepted) }); err != nil {
		return nil, err
	}
	if err := s.checkCardImage(ctx, trial, cardImage(stored)); err != nil {
		return nil, err
	}
	input = input.withValuesOf(trial)
	return func(u *unitOfWork, l *ent.Link) error {
		accepted := append(Destinations(l), Destinations(trial)...)
		input.copyTo(l)
		if input.Password.IsSet() {
			l.PasswordHash = passwordHash
		}
		if err := s.validate(l, accepted); err != nil {
			return err
		}
		return u.useStoredTagNames(ctx, l)
	}, nil
}

// withAlias extends an edit of the stored link, so that it also makes an alias the primary code. An empty one is none.
// Store the edit with editOrRollBack.
func (s *Service) withAlias(
	ctx context.Context, caller account.Caller, stored *ent.Link, edit editFunc, text string,
) (editFunc, error) {
	switch text {
	case "":
		return edit, nil
	case stored.PrimaryCode:
		// Another request may make a different code primary first. The link keeps this one among its codes.
		return func(u *unitOfWork, l *ent.Link) error {
			l.PrimaryCode = text
			return edit(u, l)
		}, nil
	}
	alias, err := s.parseAlias(caller, text)
	return func(u *unitOfWork, l *ent.Link) error {
		if err := edit(u, l); err != nil || l.PrimaryCode == alias.Text {
			return err
		}
		return u.addAlias(ctx, l, alias.Text)
	}, err
}

// requireLink reads a link that must exist. A transaction that then changes it must check the revision again.
func (s *Service) requireLink(
	ctx context.Context, caller account.Caller, id int64, expectedRevision *int64,
) (*ent.Link, error) {
	l, err := s.Get(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	if l == nil {
		return nil, errNotFound
	}
	return l, checkRevision(l, expectedRevision)
}

func checkRevision(l *ent.Link, expected *int64) error {
	if expected != nil && *expected != l.Revision {
		return fault.At("expectedRevision", fault.Stale, "The link has been changed since you loaded it.")
	}
	return nil
}

// SetEnabled switches redirecting on or off.
func (s *Service) SetEnabled(ctx context.Context, caller account.Caller, ids []int64, enabled bool) ([]Result, error) {
	return s.editLinks(ctx, caller, ids, Updated, func(_ *unitOfWork, l *ent.Link) error {
		l.Enabled = enabled
		return nil
	})
}

// SetArchived marks links as archived, or takes the mark off. Only lists that filter by it are affected.
func (s *Service) SetArchived(
	ctx context.Context, caller account.Caller, ids []int64, archived bool,
) ([]Result, error) {
	return s.editLinks(ctx, caller, ids, Updated, func(_ *unitOfWork, l *ent.Link) error {
		l.Archived = archived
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
	return s.editLinks(ctx, caller, ids, Restored, func(u *unitOfWork, l *ent.Link) error {
		purged, err := u.beingPurged(ctx, l)
		if purged {
			return errNotFound
		}
		l.TrashedAt = nil
		return err
	})
}
