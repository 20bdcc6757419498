package config

import (
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/linnetlinks/linnet/server/links/shortcode"
)

// listenHost checks a listen address, and returns its host.
func listenHost(errs *errorList, flag, address string) string {
	host, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		errs.add(flag, "%q is not HOST:PORT, such as 127.0.0.1:8080 or :8080", address)
	}
	return host
}

// parseBaseURL returns a scheme, a host and any path, without a trailing slash.
func parseBaseURL(errs *errorList, flag, raw string) string {
	if raw == "" {
		return ""
	}
	url, err := whatwg.Parse(raw)
	if err != nil || (url.Scheme() != "http" && url.Scheme() != "https") {
		errs.add(flag, "%q is not an http or https URL, such as https://s.example.com", raw)
		return ""
	}
	base := url.Scheme() + "://" + url.Host() + url.Pathname()
	if url.Href(false) != base || !plainPath.MatchString(url.Pathname()) {
		errs.add(flag,
			"give only a scheme, a host and perhaps a path of letters and digits, as in https://example.com/go")
	} else if path := strings.Trim(url.Pathname(), "/"); shortcode.Reserved(path) {
		errs.add(flag, "the path %q is one of Linnet's own; leave it out", "/"+path)
	}
	return strings.TrimSuffix(base, "/")
}

var plainPath = regexp.MustCompile(`^(/[\w.~-]+)*/?$`)

// AppOrigin returns the scheme and host of AppURL.
func (c Config) AppOrigin() string { return strings.TrimSuffix(c.AppURL, c.AppPath()) }

// AppPath returns the rest of AppURL.
func (c Config) AppPath() string { return pathOf(c.AppURL) }

func pathOf(base string) string {
	_, rest, _ := strings.Cut(base, "://")
	if slash := strings.IndexByte(rest, '/'); slash >= 0 {
		return rest[slash:]
	}
	return ""
}

// WithPort fills in the URLs that were not set, from the port that the server listens on. That port is not known
// earlier if the listen address asks for any free one.
func (c Config) WithPort(port int) Config {
	if c.PublicURL == "" {
		host, _, _ := net.SplitHostPort(c.Listen)
		if ip, err := netip.ParseAddr(host); host == "" || (err == nil && ip.IsUnspecified()) {
			host = "localhost"
		}
		c.PublicURL = strings.TrimSuffix("http://"+net.JoinHostPort(host, strconv.Itoa(port)), ":80")
	}
	if c.AppURL == "" {
		c.AppURL = c.PublicURL
	}
	return c
}

// WithListenPort is WithPort for a command, which does not listen. It takes the port from the listen address.
func (c Config) WithListenPort() Config {
	_, port, _ := net.SplitHostPort(c.Listen) // Check has seen that it is HOST:PORT.
	number, _ := strconv.Atoi(port)
	return c.WithPort(number)
}
