// Package domain keeps the hosts on which links are served in memory, up to date
// with the database, so that finding a request's domain needs no query.
package domain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Domain is a host with codes of its own. It is shared, and never modified.
type Domain struct {
	// Name is what links store: the host, or "" for the default domain.
	Name string
	Host string
	// URL is what its short URLs start with, and Path the part of that after the host.
	URL, Path            string
	Retired, Used        bool
	RootURL, NotFoundURL string
	// PassOnURL is the old service, which gets the visitors with unknown codes.
	PassOnURL string
	// WorkspaceID is the workspace that it is reserved for, or 0.
	WorkspaceID int64
	Brand       Brand
}

// TakesLinksOf reports whether a workspace can make links on the domain.
func (d *Domain) TakesLinksOf(workspaceID int64) bool {
	return !d.Retired && (d.WorkspaceID == 0 || d.WorkspaceID == workspaceID)
}

// IsWWW reports whether a Host header is the domain's host after "www.".
func (d *Domain) IsWWW(host string) bool { return hostKey(host) == "www."+d.Host }

// Set holds the current domains. It is safe for concurrent use.
type Set struct {
	// InstanceMark is the same on all nodes, and differs from every other Linnet's.
	InstanceMark string

	public  *url.URL
	current atomic.Pointer[index]
}

// index is never modified once it is stored.
type index struct {
	rows   []*ent.Domain
	byName map[string]*Domain
	// byHost has the added domains, also under their www. names.
	byHost map[string]*Domain
}

// withWWWNames returns the added domains by their hosts and their www. names.
func withWWWNames(byName map[string]*Domain) map[string]*Domain {
	byHost := map[string]*Domain{}
	for name, d := range byName {
		if name == "" {
			continue
		}
		byHost[name] = d
		// A www. name that is a domain itself keeps its own links.
		if www := "www." + name; byName[www] == nil && www != hostKey(byName[""].Host) {
			byHost[www] = d
		}
	}
	return byHost
}

// Open reads the domains. The public URL gives the default one, and the others' scheme and port.
func Open(ctx context.Context, db *database.DB, publicURL string) (*Set, error) {
	public, err := url.Parse(publicURL)
	if err != nil {
		return nil, err
	}
	s := &Set{InstanceMark: MarkOf(db.Instance.UID), public: public}
	s.replace(nil)
	err = db.Mirror(ctx, database.Domains, func(ctx context.Context) error {
		rows, err := db.Read.Domain.Query().All(ctx)
		if err == nil {
			s.replace(rows)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, db.WhenOpen(ctx, func(context.Context) error { return s.checkPublicHost() })
}

// replace makes the rows' domains the current ones.
func (s *Set) replace(rows []*ent.Domain) {
	byName := map[string]*Domain{"": s.FromRow(&ent.Domain{})}
	for _, row := range rows {
		byName[row.Host] = s.FromRow(row)
	}
	s.current.Store(&index{rows: rows, byName: byName, byHost: withWWWNames(byName)})
}

func (s *Set) checkPublicHost() error {
	if s.ForHost(s.public.Host).Name != "" {
		return fmt.Errorf("LINNET_PUBLIC_URL (--public-url): %s is a further domain of this server, "+
			"and cannot also be its default one", s.public.Hostname())
	}
	return nil
}

// FromRow returns the domain that a row describes.
func (s *Set) FromRow(row *ent.Domain) *Domain {
	d := &Domain{
		Name: row.Host, Host: row.Host, Retired: row.Retired, Used: row.Used,
		RootURL: row.RootURL, NotFoundURL: row.NotFoundURL, PassOnURL: row.PassOnURL, WorkspaceID: row.WorkspaceID,
		Brand: Brand{Name: row.BrandName, Color: row.BrandColor, LogoID: row.LogoID, PrivacyURL: row.PrivacyURL},
	}
	if d.Name == "" {
		d.Host = s.public.Hostname()
		d.URL = s.public.String()
		d.Path = s.public.Path
		d.Used = true
	} else {
		colonAndPort := strings.TrimPrefix(s.public.Host, withoutPort(s.public.Host))
		d.URL = s.public.Scheme + "://" + d.Host + colonAndPort
	}
	return d
}

// withoutPort returns a Host header without its port.
func withoutPort(host string) string {
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		return host[:colon]
	}
	return host
}

func hostKey(host string) string { return strings.ToLower(strings.TrimSuffix(withoutPort(host), ".")) }

// ForHost returns the domain that a Host header names, also after "www.", or the default one if the host is unknown.
func (s *Set) ForHost(host string) *Domain {
	current := s.current.Load()
	if len(current.byHost) > 0 {
		if d := current.byHost[hostKey(host)]; d != nil {
			return d
		}
	}
	return current.byName[""]
}

// URL returns what the short URLs of a link's domain start with, even if another node has only just added it.
func (s *Set) URL(name string) string {
	if d := s.current.Load().byName[name]; d != nil {
		return d.URL
	}
	return s.FromRow(&ent.Domain{Host: name}).URL
}

// Find returns the domain that a person named, or a fault in the field "domain". "" names the default one.
func (s *Set) Find(typed string) (*Domain, error) {
	if typed == "" {
		return s.ForHost(""), nil
	}
	host, _ := blocklist.ParseHost(typed) // An invalid host is "", which matches no domain.
	if d := s.ForHost(host); d.Host == host {
		return d, nil
	}
	return nil, fault.At("domain", fault.NotFound, "“%.253s” is not one of this server's domains.", typed)
}

// ParseNew returns the host of a domain to add, or a fault in the field "host". It takes a name, or the URL of the
// domain's root. Anything more is refused, since the domain would not have it.
func (s *Set) ParseNew(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if !strings.Contains(typed, "://") {
		typed = "//" + typed
	}
	host, hostErr := blocklist.ParseHost(strings.TrimPrefix(typed, "//"))
	parsed, urlErr := url.Parse(typed)
	var cause string
	switch {
	case hostErr != nil || urlErr != nil || strings.Contains(host, ":") || strings.Contains(typed, "*"):
		return "", fault.At("host", fault.Invalid, "Give a host name such as go.example.com.")
	case parsed.User != nil:
		cause = "A domain has no user name or @."
	case parsed.Port() != "" && parsed.Port() != cmp.Or(s.public.Port(), defaultPorts[s.public.Scheme]):
		cause = "A domain has no port of its own: it uses that of the server's public URL."
	case strings.Trim(parsed.Path, "/") != "" || parsed.RawQuery != "" || parsed.Fragment != "":
		cause = "A domain has no path: its links are served from its root."
	default:
		return host, nil
	}
	return "", fault.At("host", fault.Invalid, "%s Give only the host, such as %s.", cause, host)
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// All returns the default domain, and then the others in alphabetical order.
func (s *Set) All() []*Domain {
	domains := maps.Values(s.current.Load().byName)
	return slices.SortedFunc(domains, func(a, b *Domain) int { return cmp.Compare(a.Name, b.Name) })
}

// VisibleTo is All without the domains that are beyond the reach of a limited token.
func (s *Set) VisibleTo(caller account.Caller) []*Domain {
	reach := caller.Reach()
	return slices.DeleteFunc(s.All(), func(d *Domain) bool { return reach.OneDomain && d.Name != reach.Domain })
}

// TrimBasePath removes base from the start of a path. Any other path is returned
// unchanged, because a proxy may have removed the base already.
func TrimBasePath(base, path string) string {
	if rest, ok := strings.CutPrefix(path, base); ok && (rest == "" || rest[0] == '/') {
		return cmp.Or(rest, "/")
	}
	return path
}
