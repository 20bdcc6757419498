package link

import (
	"context"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

var errNotFound = fault.At("id", fault.NotFound, "There is no such link.")

// Get returns the link, or nil.
func (s *Service) Get(ctx context.Context, caller account.Caller, id int64) (*ent.Link, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	found, err := s.db.Read.Link.Query().Where(ownedBy(caller), entlink.ID(id)).Only(ctx)
	return found, ent.MaskNotFound(err)
}

// ByCode returns the link that a visitor would reach at the address, or nil.
func (s *Service) ByCode(ctx context.Context, caller account.Caller, host, address string) (*ent.Link, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	d, _ := s.domains.Find(host) // One that is not ours has no links.
	if d == nil {
		return nil, nil
	}
	id, err := s.linkAt(ctx, d.Name, address)
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, caller, id)
}

// ByShortURL is ByCode for a whole short URL, whose scheme may be left out.
func (s *Service) ByShortURL(ctx context.Context, caller account.Caller, raw string) (*ent.Link, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	short := s.parseShortURL(strings.TrimSpace(raw))
	if short == nil {
		return nil, nil
	}
	id, err := s.linkAt(ctx, short.domainName, short.address)
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, caller, id)
}

// GetMany returns, by id, those of the links that the caller can reach.
func (s *Service) GetMany(ctx context.Context, caller account.Caller, ids []int64) (map[int64]*ent.Link, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	links, err := s.db.Read.Link.Query().Where(ownedBy(caller), database.In(entlink.FieldID, ids)).All(ctx)
	return indexByID(links), err
}

// GetForChange is Get for a caller who needs to be allowed to change the link. A missing one is a fault.
func (s *Service) GetForChange(ctx context.Context, caller account.Caller, id int64) (*ent.Link, error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return nil, err
	}
	return s.requireLink(ctx, caller, id, nil)
}
