package blocklist

import (
	"strings"

	"golang.org/x/net/publicsuffix"
)

// isRegistrySuffix reports whether host is a name such as com or co.uk, below which a registry sells domains.
func isRegistrySuffix(host string) bool {
	if isIP(host) {
		return false
	}
	if len(host) == 2 && strings.Trim(host, "abcdefghijklmnopqrstuvwxyz") == "" {
		return true // The list names some countries, such as za, only by the suffixes below them.
	}
	suffix, icann := publicsuffix.PublicSuffix(host)
	return icann && suffix == host
}

// IsSharedSuffix reports whether host is a name such as github.io, whose owner gives its subdomains to other people.
func IsSharedSuffix(host string) bool {
	if isIP(host) || !strings.Contains(host, ".") {
		return false
	}
	suffix, icann := publicsuffix.PublicSuffix(host)
	return !icann && suffix == host
}
