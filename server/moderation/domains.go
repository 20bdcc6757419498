package moderation

import (
	"cmp"
	"context"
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
	RootURL, NotFoundURL *string
	Retired              *bool
}

// UpdateDomain changes where a domain's root and unknown codes lead, or retires it.
func (s *Service) UpdateDomain(
	ctx context.Context, caller account.Caller, host string, edit DomainEdit,
) (*domain.Domain, error) {
	var name string
	switch {
	case edit.Retired == nil:
		name = "Changed the domain"
	case *edit.Retired:
		name = "Retired the domain"
	default:
		name = "Brought back the domain"
	}
	var row *ent.Domain
	err := s.auditedOnDomain(ctx, caller, host, name, func(tx *database.Tx, d *domain.Domain) (err error) {
		if d.Name == "" && edit.Retired != nil && *edit.Retired {
			return fault.At("retired", fault.Invalid, "The default domain cannot be retired.")
		}
		root, rootErr := s.parseDomainDestination("rootUrl", edit.RootURL, d.RootURL, d)
		notFound, notFoundErr := s.parseDomainDestination("notFoundUrl", edit.NotFoundURL, d.NotFoundURL, nil)
		row, err = tx.Domain.Query().Where(entdomain.Host(d.Name)).Only(ctx)
		if ent.IsNotFound(err) && d.Name == "" {
			row, err = tx.Domain.Create().SetHost("").Save(ctx)
		}
		if err := cmp.Or(rootErr, notFoundErr, err); err != nil {
			return err
		}
		row, err = tx.Domain.UpdateOneID(row.ID).
			SetNillableRootURL(root).
			SetNillableNotFoundURL(notFound).
			SetNillableRetired(edit.Retired).
			Save(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.Domains.FromRow(row), nil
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

func isRoot(location string, d *domain.Domain) bool {
	parsed, err := url.Parse(location)
	return err == nil && blocklist.HostOf(location) == d.Host && strings.TrimSuffix(parsed.Path, "/") == d.Path
}

// RemoveDomain removes a domain that has never had a code.
func (s *Service) RemoveDomain(ctx context.Context, caller account.Caller, host string) error {
	return s.auditedOnDomain(ctx, caller, host, "Removed the domain", func(tx *database.Tx, d *domain.Domain) error {
		if d.Name == "" {
			return fault.At("host", fault.Invalid, "%s is the default domain, and cannot be removed.", d.Host)
		}
		deleted, err := tx.Domain.Delete().Where(entdomain.Host(d.Name), entdomain.Used(false)).Exec(ctx)
		if err == nil && deleted == 0 {
			return fault.At("host", fault.Invalid, "%s has had links, so it can only be retired.", d.Host)
		}
		return err
	})
}

func (s *Service) auditedOnDomain(
	ctx context.Context, caller account.Caller, host, name string, change func(*database.Tx, *domain.Domain) error,
) error {
	return s.audited(ctx, caller, action{name: name}, func(tx *database.Tx, a *action) error {
		d, err := s.Domains.Find(host)
		if err != nil {
			return fault.WithField("host", err)
		}
		if err := tx.Lock(ctx, "domains"); err != nil {
			return err
		}
		a.subject = d.Host
		tx.Publish(database.Domains, d.Name)
		return change(tx, d)
	})
}
