package destination

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// Policy is what one server accepts as a destination.
type Policy struct {
	schemes []string
	// own is site() of the public URL, and base its path.
	own, base string
	// IsDomain, if set, reports whether a host is one of the server's further domains.
	IsDomain func(host string) bool
}

// CheckScheme refuses what an operator may not add to the allowed schemes.
func CheckScheme(scheme string) error {
	if schemePrefix.FindString(scheme+":") != scheme+":" {
		return fmt.Errorf("%q is not a scheme: write it without :// as in ftp", scheme)
	}
	if slices.Contains([]string{"javascript", "data", "vbscript", "blob", "file"}, strings.ToLower(scheme)) {
		return fmt.Errorf("%q is never allowed, because it would run code or read files in a visitor's browser", scheme)
	}
	return nil
}

// NewPolicy returns the policy of the server at publicURL. The extra schemes
// must have passed CheckScheme.
func NewPolicy(publicURL string, extraSchemes []string) (Policy, error) {
	own, err := whatwg.Parse(publicURL)
	if err != nil {
		return Policy{}, fmt.Errorf("public URL: %w", err)
	}
	schemes := []string{"http", "https", "mailto", "tel", "sms"}
	for _, scheme := range extraSchemes {
		schemes = append(schemes, strings.ToLower(scheme))
	}
	return Policy{schemes: schemes, own: site(own), base: strings.TrimSuffix(own.Pathname(), "/")}, nil
}

// isShortLink reports whether the URL leads back to our redirect route, where
// links could form a loop. The web app's own pages are fine.
func (p Policy) isShortLink(url *whatwg.Url) bool {
	path, ours := strings.CutPrefix(url.Pathname(), p.base+"/")
	ours = ours && site(url) == p.own
	if p.IsDomain != nil && p.IsDomain(url.Hostname()) {
		path, ours = strings.TrimPrefix(url.Pathname(), "/"), true
	}
	return ours && path != "" && path != "app" && !strings.HasPrefix(path, "app/")
}

// site is the same for all spellings of a server's address, over http and https.
func site(url *whatwg.Url) string {
	host := strings.TrimSuffix(url.Hostname(), ".")
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil && ip.IsLoopback() {
		host = "localhost"
	}
	return host + ":" + url.Port()
}
