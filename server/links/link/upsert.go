package link

import (
	"context"
	"errors"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// maxUpsertAttempts bounds how often an upsert starts again because another request came between its lookup and its
// transaction. Losing the race to create the link takes two.
const maxUpsertAttempts = 5

var (
	errNoExternalID  = fault.At("externalId", fault.Invalid, "An upsert needs an external id.")
	errHolderTrashed = fault.At("externalId", fault.Taken,
		"The link with that external id is in the trash. Restore it, or delete it for good to free the id.")
	errHolderChanged = fault.New(fault.Stale, "Other requests keep changing the link with that external id. Try again.")
)

// Upsert creates the link with the input's external id, or gives the one that has it the settings that are set.
func (s *Service) Upsert(ctx context.Context, caller account.Caller, input *CreateInput) Result {
	if err := caller.RequireScope(account.Write); err != nil {
		return Result{Err: err}
	}
	id, err := parseExternalID(input.ExternalID.Value())
	if err != nil {
		return Result{Err: err}
	}
	if id == "" {
		return Result{Err: errNoExternalID}
	}
	creation := *input
	creation.Reuse = false
	var result Result
	for range maxUpsertAttempts {
		holder, err := s.ByExternalID(ctx, caller, id)
		switch {
		case err != nil:
			return Result{Err: err}
		case holder != nil:
			result = s.updateHolder(ctx, caller, holder, input)
		case errors.Is(result.Err, errExternalIDTaken):
			return result // The caller cannot reach the link that has it.
		default:
			result = One(s.Create(ctx, caller, "", &creation))
		}
		if !errors.Is(result.Err, errExternalIDTaken) && !errors.Is(result.Err, errHolderChanged) {
			break
		}
	}
	return result
}

// updateHolder applies an upsert to the link that had its external id a moment ago.
func (s *Service) updateHolder(
	ctx context.Context, caller account.Caller, holder *ent.Link, input *CreateInput,
) Result {
	edit, err := s.prepareUpsert(ctx, caller, holder, input)
	if err != nil {
		return Result{Err: err}
	}
	result := s.editOrRollBack(ctx, caller, holder.ID, func(u *unitOfWork, l *ent.Link) error {
		// A password was compared with the hash that the link had then.
		passwordChanged := input.Password.Value() != "" && l.PasswordHash != holder.PasswordHash
		switch {
		case l.ExternalID != holder.ExternalID, passwordChanged:
			return errHolderChanged
		case isTrashed(l):
			return errHolderTrashed
		default:
			return edit(u, l)
		}
	})
	if errors.Is(result.Err, errNotFound) {
		result.Err = errHolderChanged
	}
	return result
}

// prepareUpsert does the slow checks, and returns the edit for the transaction.
func (s *Service) prepareUpsert(
	ctx context.Context, caller account.Caller, holder *ent.Link, input *CreateInput,
) (_ editFunc, err error) {
	if err := s.requireSameDomain(holder, input.Domain); err != nil {
		return nil, err
	}
	var passwordHash string
	if password := input.Password.Value(); password != "" {
		passwordHash, err = s.hasher.Rehash(ctx, "password", password, holder.PasswordHash)
		if err != nil {
			return nil, err
		}
	}
	changes := &UpdateInput{URL: graphql.OmittableOf(input.URL), Settings: input.Settings}
	update, err := s.prepareUpdate(ctx, holder, changes, passwordHash)
	if err != nil {
		return nil, err
	}
	return s.withAlias(ctx, caller, holder, update, input.Alias)
}

// requireSameDomain returns a fault if host names another domain than the link's. An empty one names none.
func (s *Service) requireSameDomain(l *ent.Link, host string) error {
	if host == "" {
		return nil
	}
	d, err := s.domains.Find(host)
	if err == nil && d.Name != l.Domain {
		return fault.At("domain", fault.Invalid,
			"The link with that external id is on %s, and a link cannot change its domain.", s.Host(l))
	}
	return err
}
