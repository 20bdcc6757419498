package moderation

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	entdomain "github.com/linnetlinks/linnet/ent/domain"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

const maxDomains = 1000

// AddDomain lets links be made on a host.
func (s *Service) AddDomain(ctx context.Context, caller account.Caller, typed string) (*domain.Domain, error) {
	var row *ent.Domain
	err := s.audited(ctx, caller, action{name: "Added the domain"}, func(tx *database.Tx, a *action) (err error) {
		a.subject, err = s.Domains.ParseNew(typed)
		if err != nil {
			return err
		}
		count, err := tx.Domain.Query().Where(entdomain.HostNEQ("")).Count(ctx)
		if err != nil {
			return err
		}
		if count >= maxDomains {
			return fault.At("host", fault.Invalid, "There can be at most 1,000 domains.")
		}
		tx.Publish(database.Domains, a.subject)
		row, err = tx.Domain.Create().SetHost(a.subject).Save(ctx)
		if ent.IsConstraintError(err) || a.subject == s.Domains.ForHost("").Host {
			return fault.At("host", fault.Taken, "%s is one of this server's domains already.", a.subject)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.Domains.FromRow(row), nil
}

// DomainEdit is a change to a domain. A nil field is kept, and an empty URL clears one.
type DomainEdit struct {
	RootURL, NotFoundURL, PassOnURL *string
	Retired                         *bool
	Brand                           BrandEdit
}

// describe lists, for an audit log, the new values of the addresses and of the brand's fields that the edit sets.
func (e DomainEdit) describe(edited *ent.Domain) string {
	var parts []string
	add := func(given *string, label, value string) {
		if given != nil {
			parts = append(parts, fmt.Sprintf("%s: %.200s", label, cmp.Or(value, "none")))
		}
	}
	add(e.RootURL, "root", edited.RootURL)
	add(e.NotFoundURL, "unknown codes", edited.NotFoundURL)
	add(e.PassOnURL, "old service", edited.PassOnURL)
	add(e.Brand.Name, "name", edited.BrandName)
	add(e.Brand.Color, "colour", edited.BrandColor)
	add(e.Brand.LogoID, "logo", edited.LogoID)
	add(e.Brand.PrivacyURL, "privacy link", edited.PrivacyURL)
	return strings.Join(parts, "; ")
}

// UpdateDomain changes a domain's brand and where its root and unknown codes lead, or retires it. The owners of the
// workspace that it is reserved for can do all but the last.
func (s *Service) UpdateDomain(
	ctx context.Context, caller account.Caller, host string, edit DomainEdit,
) (*domain.Domain, error) {
	update := s.updateOwnDomain
	if caller.RequireAdmin() == nil {
		update = s.updateAnyDomain
	}
	row, err := update(ctx, caller, host, edit)
	if err != nil {
		return nil, err
	}
	return s.Domains.FromRow(row), nil
}

func (s *Service) updateAnyDomain(
	ctx context.Context, caller account.Caller, host string, edit DomainEdit,
) (row *ent.Domain, _ error) {
	var name string
	switch {
	case edit.Retired == nil:
		name = "Changed the domain"
	case *edit.Retired:
		name = "Retired the domain"
	default:
		name = "Brought back the domain"
	}
	err := s.audited(ctx, caller, action{name: name}, func(tx *database.Tx, a *action) (err error) {
		row, err = s.lockDomain(ctx, tx, host)
		if err != nil {
			return err
		}
		row, err = s.editDomain(ctx, tx, caller, row, edit)
		if err != nil {
			return err
		}
		a.subject, a.workspaceID = s.Domains.FromRow(row).Host, row.WorkspaceID
		a.detail = edit.describe(row)
		return nil
	})
	return row, err
}

func (s *Service) editDomain(
	ctx context.Context, tx *database.Tx, caller account.Caller, row *ent.Domain, edit DomainEdit,
) (*ent.Domain, error) {
	if row.Host == "" && edit.Retired != nil && *edit.Retired {
		return nil, fault.At("retired", fault.Invalid, "The default domain cannot be retired.")
	}
	root, rootErr := s.parseDomainDestination("rootUrl", edit.RootURL, row.RootURL, s.Domains.FromRow(row))
	notFound, notFoundErr := s.parseDomainDestination("notFoundUrl", edit.NotFoundURL, row.NotFoundURL, nil)
	passOn, passOnErr := s.parsePassOnURL(edit.PassOnURL, row.PassOnURL)
	if err := cmp.Or(rootErr, notFoundErr, passOnErr); err != nil {
		return nil, err
	}
	update := tx.Domain.UpdateOneID(row.ID)
	if err := s.editBrand(ctx, tx, caller, row, update, edit.Brand); err != nil {
		return nil, err
	}
	return update.
		SetNillableRootURL(root).
		SetNillableNotFoundURL(notFound).
		SetNillablePassOnURL(passOn).
		SetNillableRetired(edit.Retired).
		Save(ctx)
}

// parseDomainDestination checks a destination like a link's, unless it is the stored one. If it is for a domain's root,
// pass that domain as rootOf, so that the root cannot lead to itself.
func (s *Service) parseDomainDestination(
	field string, raw *string, stored string, rootOf *domain.Domain,
) (*string, error) {
	if raw == nil || *raw == "" || *raw == stored {
		return raw, nil
	}
	location, err := s.Links.ParseDestination(field, *raw)
	if rootOf != nil && isRoot(location, rootOf) {
		err = fault.At(field, fault.Invalid, "The root cannot lead to itself.")
	}
	return &location, err
}

// parsePassOnURL checks an old service's address, unless it is the stored one.
func (s *Service) parsePassOnURL(raw *string, stored string) (*string, error) {
	const field = "passOnUrl"
	if raw == nil || *raw == "" || *raw == stored {
		return raw, nil
	}
	address, err := domain.ParseOldURL(field, *raw)
	if err != nil {
		return nil, err
	}
	// As a destination, a code there is refused if it is blocked, or one of this server's short links.
	_, err = s.Links.ParseDestination(field, address+"/code")
	if fault.Is(err, fault.Invalid) || s.Domains.ForHost(blocklist.HostOf(address)).Name != "" {
		err = fault.At(field, fault.Invalid,
			"Give an address that still reaches the old service. One of this Linnet would send visitors in a loop.")
	}
	return &address, err
}

func isRoot(location string, d *domain.Domain) bool {
	parsed, err := url.Parse(location)
	return err == nil && blocklist.HostOf(location) == d.Host && strings.TrimSuffix(parsed.Path, "/") == d.Path
}

// RemoveDomain removes a domain that has never had a code.
func (s *Service) RemoveDomain(ctx context.Context, caller account.Caller, host string) error {
	return s.audited(ctx, caller, action{name: "Removed the domain"}, func(tx *database.Tx, a *action) error {
		row, err := s.lockDomain(ctx, tx, host)
		if err != nil {
			return err
		}
		a.subject, a.workspaceID = s.Domains.FromRow(row).Host, row.WorkspaceID
		if row.Host == "" {
			return fault.At("host", fault.Invalid, "%s is the default domain, and cannot be removed.", a.subject)
		}
		if err := useLogo(ctx, tx, row, 0, ""); err != nil {
			return err
		}
		deleted, err := tx.Domain.Delete().Where(entdomain.ID(row.ID), entdomain.Used(false)).Exec(ctx)
		if err == nil && deleted == 0 {
			return fault.At("host", fault.Invalid, "%s has had links, so it can only be retired.", a.subject)
		}
		return err
	})
}

// lockDomain returns the row of a domain that tx is about to change. The default domain gets one if it has none.
func (s *Service) lockDomain(ctx context.Context, tx *database.Tx, host string) (*ent.Domain, error) {
	d, err := s.Domains.Find(host)
	if err != nil {
		return nil, fault.WithField("host", err)
	}
	if err := tx.Lock(ctx, "domains"); err != nil {
		return nil, err
	}
	tx.Publish(database.Domains, d.Name)
	row, err := tx.Domain.Query().Where(entdomain.Host(d.Name)).Only(ctx)
	switch {
	case !ent.IsNotFound(err):
		return row, err
	case d.Name == "":
		return tx.Domain.Create().SetHost("").Save(ctx)
	default:
		return nil, fault.At("host", fault.NotFound, "The domain %s has just been removed.", d.Host)
	}
}
