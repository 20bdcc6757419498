package config

import (
	"cmp"
	"crypto/x509"
	"net"
	netmail "net/mail"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/server/links/certificate"
)

// TLS holds the settings of built-in HTTPS, as they were typed.
//
//nolint:lll // A struct tag cannot be wrapped.
type TLS struct {
	HTTPS         string `env:"LINNET_HTTPS" name:"https" default:"off" help:"Built-in HTTPS: on to get certificates and serve ports 443 and 80, or off. It needs an https public URL, and agrees to the authority's terms."`
	HTTPSListen   string `env:"LINNET_HTTPS_LISTEN" name:"https-listen" placeholder:"ADDRESS" help:"Address to serve HTTPS on. By default :443, or the public URL's port if it has one."`
	HTTPListen    string `env:"LINNET_HTTP_LISTEN" name:"http-listen" default:":80" help:"With HTTPS on, the address that answers challenges and redirects to HTTPS, or off."`
	ACMEDirectory string `env:"LINNET_ACME_DIRECTORY" name:"acme-directory" default:"https://acme-v02.api.letsencrypt.org/directory" help:"ACME directory of the authority that issues the certificates."`
	ACMECAFile    string `env:"LINNET_ACME_CA_FILE" name:"acme-ca-file" placeholder:"FILE" help:"PEM file of the roots that verify a private authority's own server."`
	ACMEEmail     string `env:"LINNET_ACME_EMAIL" name:"acme-email" placeholder:"ADDRESS" help:"Contact address for the account at the authority."`
}

// HTTPS holds the checked settings of built-in HTTPS.
type HTTPS struct {
	// HTTPListen is empty if no port redirects to HTTPS.
	Listen, HTTPListen string
	Certificates       certificate.Settings
}

// loopbackProxies is the default of LINNET_TRUSTED_PROXIES.
var loopbackProxies = []string{"127.0.0.0/8", "::1"}

// withoutDefaultProxies trusts no proxy by default if HTTPS is on. Whatever passes on an encrypted connection cannot
// have set X-Forwarded-For, so that header is the visitor's own, even if the connection comes from loopback.
func (s Settings) withoutDefaultProxies() Settings {
	if s.HTTPS == "on" && slices.Equal(s.TrustedProxies, loopbackProxies) {
		s.TrustedProxies = []string{"none"}
	}
	return s
}

// https returns nil if built-in HTTPS is off. c has the checked URLs.
func (s Settings) https(errs *errorList, c Config) *HTTPS {
	if oneOf(errs, "https", s.HTTPS, "on", "off") != "on" {
		return nil
	}
	https := &HTTPS{Certificates: s.authority(errs)}
	if s.PublicURL == "" {
		errs.add("public-url", "LINNET_HTTPS=on needs the address that visitors use, such as https://s.example.com")
	}
	port := s.addHost(errs, "public-url", c.PublicURL, &https.Certificates)
	s.addHost(errs, "app-url", c.AppURL, &https.Certificates)

	https.Listen = cmp.Or(s.HTTPSListen, ":"+cmp.Or(port, "443"))
	listenHost(errs, "https-listen", https.Listen)
	if s.HTTPListen != "off" {
		https.HTTPListen = s.HTTPListen
		listenHost(errs, "http-listen", https.HTTPListen)
	}
	if overlap(s.Listen, https.Listen) || overlap(s.Listen, https.HTTPListen) {
		errs.add("listen", "%s is for plain HTTP, and built-in HTTPS needs that port; leave this setting out, "+
			"or move HTTPS with LINNET_HTTPS_LISTEN and LINNET_HTTP_LISTEN", s.Listen)
	}
	return https
}

// addHost adds the host of a checked URL to those that get a certificate, and returns the URL's port or "".
func (s TLS) addHost(errs *errorList, flag, base string, to *certificate.Settings) (port string) {
	parsed, err := url.Parse(base)
	if base == "" || err != nil {
		return ""
	}
	host := strings.TrimSuffix(parsed.Hostname(), ".")
	if parsed.Scheme != "https" {
		errs.add(flag, "LINNET_HTTPS=on needs an https URL; write https%s", strings.TrimPrefix(base, "http"))
	}
	if err := certificate.CheckHost(s.ACMEDirectory, host); err != nil {
		errs.add(flag, "%v; give a name whose DNS points at this server, or set LINNET_HTTPS=off", err)
	}
	if !slices.Contains(to.Hosts, host) {
		to.Hosts = append(to.Hosts, host)
	}
	return parsed.Port()
}

func (s TLS) authority(errs *errorList) certificate.Settings {
	settings := certificate.Settings{Directory: s.ACMEDirectory, Email: strings.TrimSpace(s.ACMEEmail)}
	directory, err := url.Parse(s.ACMEDirectory)
	if err != nil || directory.Scheme != "https" || directory.Host == "" {
		errs.add("acme-directory", "%q is not an https URL, such as https://ca.example.com/directory", s.ACMEDirectory)
	}
	address, err := netmail.ParseAddress(settings.Email)
	if settings.Email != "" && (err != nil || address.Address != settings.Email) {
		errs.add("acme-email", "%q is not a plain address, such as admin@example.com", s.ACMEEmail)
	}
	if s.ACMECAFile != "" {
		settings.Roots = x509.NewCertPool()
		roots, err := os.ReadFile(s.ACMECAFile)
		if err != nil {
			errs.add("acme-ca-file", "%v", err)
		} else if !settings.Roots.AppendCertsFromPEM(roots) {
			errs.add("acme-ca-file", "%s has no certificate that starts with -----BEGIN CERTIFICATE-----", s.ACMECAFile)
		}
	}
	return settings
}

// overlap reports whether two listen addresses plainly need the same port.
func overlap(a, b string) bool {
	hostA, portA, _ := net.SplitHostPort(a)
	hostB, portB, _ := net.SplitHostPort(b)
	return portA == portB && portA != "0" && portA != "" && (hostA == hostB || hostA == "" || hostB == "")
}
