package blocklist

import (
	"iter"
	"net/netip"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// normalizeHost returns the canonical form of the host at the start of rest: lower case,
// punycode, no trailing dot, and an IP address in its usual form. It returns ""
// if there is none.
func normalizeHost(rest string) string {
	if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
		rest = rest[:end]
	}
	lower := strings.TrimRight(strings.ToLower(rest), ".")
	if text.IsASCII(rest) && isName(lower) {
		return lower
	}
	if ip, err := netip.ParseAddr(rest); err == nil {
		return ip.Unmap().WithZone("").String()
	}
	// A browser's parser knows the other spellings: 0x7f.1, full-width letters, escapes.
	parsed, err := whatwg.Parse("http://" + rest)
	if err != nil {
		return ""
	}
	name := strings.TrimRight(parsed.Hostname(), ".")
	if ip, err := netip.ParseAddr(strings.Trim(name, "[]")); err == nil {
		return ip.Unmap().String()
	}
	if strings.HasSuffix(parsed.Hostname(), "..") {
		return normalizeHost(name) // Without its trailing dots, the name may parse as an IP address.
	}
	return name
}

// isName reports whether host is a plain DNS name that cannot be read as a number.
func isName(host string) bool {
	for _, c := range []byte(host) {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' && c != '.' && c != '_' {
			return false
		}
	}
	last := host[strings.LastIndexByte(host, '.')+1:]
	return last != "" && last[0] >= 'a'
}

// ParseHost returns the host in what a person typed, or a fault in the field "host".
func ParseHost(typed string) (string, error) {
	if host := hostOfEntry(strings.TrimSpace(typed)); host != "" {
		return host, nil
	}
	return "", fault.At("host", fault.Invalid, "Give a host name such as example.com, an IP address, or a URL.")
}

// ParseHostToBlock is ParseHost for a new block. It refuses what would block far more than was meant.
func ParseHostToBlock(typed string) (string, error) {
	host, err := ParseHost(typed)
	if err != nil {
		return "", err
	}
	// In a URL, the first slash comes before any user name.
	if beforePath, _, _ := strings.Cut(typed, "/"); strings.Contains(beforePath, "@") {
		return "", fault.At("host", fault.Invalid,
			"That looks like an email address. To block every link to %s, give only the host.", host)
	}
	if isRegistrySuffix(host) {
		return "", fault.At("host", fault.Invalid,
			"%s is a public suffix: blocking it would stop every site below it. Give a host such as example.%[1]s.",
			host)
	}
	return host, nil
}

// Covers reports whether blocking host stops one of the destinations.
func Covers(host string, locations ...string) bool {
	for _, location := range locations {
		for name := range hostAndParents(HostOf(location)) {
			if name == host {
				return true
			}
		}
	}
	return false
}

func isIP(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

// hostOfEntry returns the host in a name, a pattern such as *.example.com, or a URL. It returns "" if there is none.
func hostOfEntry(entry string) string {
	scheme, rest, isURL := strings.Cut(entry, "://")
	if isURL && !strings.ContainsAny(scheme, ".:/?#") {
		entry = rest
	}
	host := normalizeHost(strings.TrimLeft(entry, "*."))
	if isIP(host) {
		return host
	}
	if !isName(host) || len(host) > 253 || host[0] == '.' {
		return ""
	}
	return host
}

// HostOf returns the host of a destination, or "" for one such as mailto: that has none.
func HostOf(location string) string {
	scheme, rest, _ := strings.Cut(location, ":")
	if !strings.HasPrefix(rest, "//") && !slices.Contains([]string{"ftp", "ws", "wss"}, strings.ToLower(scheme)) {
		return ""
	}
	return normalizeHost(strings.TrimLeft(rest, `/\`))
}

// hostAndParents yields a host and then each domain above it.
func hostAndParents(host string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for host != "" && yield(host) {
			_, host, _ = strings.Cut(host, ".")
		}
	}
}
