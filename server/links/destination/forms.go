package destination

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// WithSource adds utm_source to a web destination that has none, and changes no other byte.
func WithSource(location, source string) string {
	scheme, _, _ := strings.Cut(location, ":")
	if !isWeb(strings.ToLower(scheme)) {
		return location
	}
	return WithQuery(location, "utm_source="+url.QueryEscape(source))
}

// WithQuery appends query parameters byte for byte, except those whose key the destination
// already has. It leaves a destination such as mailto: alone, where a query could add recipients.
func WithQuery(location, added string) string {
	address, fragment, hasFragment := strings.Cut(location, "#")
	_, query, hasQuery := strings.Cut(address, "?")
	_, rest, _ := strings.Cut(address, ":")
	if !strings.HasPrefix(rest, "//") {
		return location
	}
	existing := map[string]bool{}
	for part := range strings.SplitSeq(query, "&") {
		existing[keyOf(part)] = part != ""
	}
	parts := slices.DeleteFunc(strings.Split(added, "&"), func(part string) bool { return existing[keyOf(part)] })
	added = strings.Join(parts, "&")
	switch {
	case added == "":
		return location
	case !hasQuery:
		address += "?"
	case query != "" && !strings.HasSuffix(query, "&"):
		address += "&"
	}
	address += strings.ReplaceAll(escape(added), "#", "%23")
	if hasFragment {
		address += "#" + fragment
	}
	return address
}

// keyOf returns the key of a query parameter as the destination will read it.
func keyOf(part string) string {
	key, _, _ := strings.Cut(part, "=")
	if decoded, err := url.QueryUnescape(key); err == nil {
		return decoded
	}
	return key
}

var (
	escapedText = regexp.MustCompile(`(?:%20|%[89a-fA-F][0-9a-fA-F])+`)
	punycode    = regexp.MustCompile(`\bxn--[a-z0-9-]+`)
)

// Readable undoes the escaping of a Location, so that a search finds it by the text that was typed.
func Readable(location string) string {
	location = decodeMatches(location, punycode, idna.ToUnicode)
	return decodeMatches(location, escapedText, url.PathUnescape)
}

// decodeMatches decodes each match of pattern, and keeps those that do not decode to valid text.
func decodeMatches(s string, pattern *regexp.Regexp, decode func(string) (string, error)) string {
	return pattern.ReplaceAllStringFunc(s, func(encoded string) string {
		if decoded, err := decode(encoded); err == nil && text.Storable(decoded) {
			return decoded
		}
		return encoded
	})
}

// Spellings returns the forms that typed text can have inside a Location: percent-encoded,
// in case it is part of a path, and with its start in punycode, in case that is a host.
func Spellings(typed string) []string {
	if text.IsASCII(typed) {
		return []string{escape(typed)}
	}
	start := 0
	if i := strings.Index(typed, "//"); i >= 0 {
		start = i + len("//")
	}
	end := start + strings.IndexAny(typed[start:]+"/", "/:?#")
	host, _ := idna.ToASCII(strings.ToLower(typed[start:end])) // On an error, this form just matches nothing.
	return []string{escape(typed), escape(typed[:start] + host + typed[end:])}
}
