package link

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	entdomain "github.com/linnetlinks/linnet/ent/domain"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// domainForNew returns the name of the domain with that host, if it takes new links.
func (s *Service) domainForNew(host string) (string, error) {
	on, err := s.domains.Find(host)
	if err != nil {
		return "", err
	}
	if on.Retired {
		return "", fault.At("domain", fault.Invalid, "The domain %s is retired.", on.Host)
	}
	return on.Name, nil
}

// storeDomains notes each domain's first link, after which it can no longer be removed.
func (w *work) storeDomains(ctx context.Context) error {
	done := map[string]bool{"": true}
	for _, e := range w.entries {
		name := e.link.Domain
		if on := w.domains.ForHost(name); done[name] || on.Name == name && on.Used {
			continue
		}
		done[name] = true
		w.tx.Publish(database.Domains, name)
		if n, err := w.tx.Domain.Update().Where(entdomain.Host(name)).SetUsed(true).Save(ctx); n == 0 {
			return cmp.Or[error](err, fault.At("domain", fault.NotFound, "The domain %s has just been removed.", name))
		}
	}
	return nil
}

// codeIn returns the domain and the code in one of our short URLs, written with or without its scheme.
func (s *Service) codeIn(word string) (_ *domain.Domain, code string, ok bool) {
	bare := func(address string) string {
		return strings.TrimPrefix(strings.TrimPrefix(address, "https://"), "http://")
	}
	host, _, _ := strings.Cut(bare(word), "/")
	on := s.domains.ForHost(host)
	path, ok := strings.CutPrefix(bare(word), bare(on.URL)+"/")
	path, _, _ = strings.Cut(strings.TrimPrefix(path, "l/"), "?")
	code, err := url.PathUnescape(path)
	return on, code, ok && err == nil && code != "" && text.Storable(code)
}

// Families returns the code's family on every domain.
func (s *Service) Families(code string) (families []string) {
	for _, on := range s.domains.All() {
		families = append(families, shortcode.Family(on.Name, code))
	}
	return families
}
