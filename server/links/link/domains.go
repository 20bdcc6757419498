package link

import (
	"cmp"
	"context"

	entdomain "github.com/linnetlinks/linnet/ent/domain"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// domainForNew returns the name of the domain with that host, if it takes new links.
func (s *Service) domainForNew(host string) (string, error) {
	d, err := s.domains.Find(host)
	if err != nil {
		return "", err
	}
	if d.Retired {
		return "", fault.At("domain", fault.Invalid, "The domain %s is retired.", d.Host)
	}
	return d.Name, nil
}

// isMarkedUsed reports whether markDomainsUsed has nothing to do for the domain.
func (s *Service) isMarkedUsed(name string) bool {
	d := s.domains.ForHost(name)
	return name == "" || d.Name == name && d.Used
}

// markDomainsUsed records each domain's first link, after which it can no longer be removed.
func (u *unitOfWork) markDomainsUsed(ctx context.Context) error {
	done := map[string]bool{}
	for _, p := range u.pending {
		name := p.link.Domain
		if done[name] || u.isMarkedUsed(name) {
			continue
		}
		done[name] = true
		u.tx.Publish(database.Domains, name)
		if n, err := u.tx.Domain.Update().Where(entdomain.Host(name)).SetUsed(true).Save(ctx); n == 0 {
			return cmp.Or[error](err, fault.At("domain", fault.NotFound, "The domain %s has just been removed.", name))
		}
	}
	return nil
}

// FamiliesOf returns the code's family on every domain.
func (s *Service) FamiliesOf(code string) (families []string) {
	for _, d := range s.domains.All() {
		families = append(families, shortcode.Family(d.Name, code))
	}
	return families
}
