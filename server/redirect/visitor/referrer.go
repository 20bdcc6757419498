package visitor

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

const (
	maxHost  = 253
	maxLabel = 63
)

// referrerHost returns the host of a Referer header, or "". It avoids net/url, which allocates.
func referrerHost(referer string) string {
	scheme, host, _ := strings.Cut(referer, "://")
	isWeb := strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")
	if !isWeb && !strings.EqualFold(scheme, "android-app") {
		return ""
	}
	for i := range len(host) {
		if c := host[i]; c == '/' || c == '?' || c == '#' || c == '\\' {
			host = host[:i]
			break
		}
	}
	host, port, _ := strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	if len(host) > maxHost+len("www..") || !allDigits(port) || !utf8.ValidString(referer) {
		return ""
	}
	if utf8.RuneCountInString(host) != len(host) {
		var err error
		host, err = idna.Lookup.ToASCII(host)
		if err != nil {
			return ""
		}
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if rest, found := strings.CutPrefix(host, "www."); found && strings.Contains(rest, ".") {
		host = rest
	}
	if !isHostName(host) || embedsIPv4(host) || strings.Contains(host, "-") && embedsIPv6(host) {
		return ""
	}
	return host
}

func isHostName(host string) bool {
	for label := range strings.SplitSeq(host, ".") {
		if label == "" || len(label) > maxLabel {
			return false
		}
		for i := range len(label) {
			if c := label[i]; !isLetter(c) && !isDigit(c) && c != '-' && c != '_' {
				return false
			}
		}
	}
	// No top-level domain starts with a digit, and every way to write an IPv4 address ends in a label that does.
	return len(host) <= maxHost && isLetter(host[strings.LastIndexByte(host, '.')+1])
}

// embedsIPv4 finds four numbers in a row, as in 192.0.2.1.example.net or host-192-0-2-1.example.net.
// Such a name reveals an address just as a literal does.
func embedsIPv4(host string) bool {
	numbers, digits := 0, 0
	for i := range len(host) {
		switch c := host[i]; {
		case isDigit(c):
			digits++
			if digits == 1 {
				numbers++
			}
			if numbers == 4 {
				return true
			}
		case isLetter(c) || digits == 0:
			numbers, digits = 0, 0
		default:
			digits = 0
		}
	}
	return false
}

// embedsIPv6 finds a label that is an address with hyphens for colons, as in 2001-db8--1.example.net.
func embedsIPv6(host string) bool {
	for label := range strings.SplitSeq(host, ".") {
		onlyHex := strings.Trim(label, "0123456789abcdef-") == ""
		if onlyHex && (strings.Contains(label, "--") || strings.Count(label, "-") == 7) {
			return true
		}
	}
	return false
}

func allDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return true
}
