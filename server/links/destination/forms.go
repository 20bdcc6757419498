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

// WithQuery adds the parts of a query, byte for byte, except those with a key that the
// destination has. One such as mailto:, where a query can add recipients, is left alone.
func WithQuery(location, added string) string {
	address, fragment, hasFragment := strings.Cut(location, "#")
	_, query, hasQuery := strings.Cut(address, "?")
	if _, rest, _ := strings.Cut(address, ":"); !strings.HasPrefix(rest, "//") {
		return location
	}
	taken := map[string]bool{}
	for part := range strings.SplitSeq(query, "&") {
		taken[keyOf(part)] = part != ""
	}
	added = strings.Join(slices.DeleteFunc(strings.Split(added, "&"), func(part string) bool { return taken[keyOf(part)] }), "&")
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

// keyOf returns the key of a query's part as the destination will read it.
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

// Readable undoes the escaping of a Location, so that it can be found by what was typed.
func Readable(location string) string {
	undo := func(decode func(string) (string, error)) func(string) string {
		return func(encoded string) string {
			if decoded, err := decode(encoded); err == nil && text.Storable(decoded) {
				return decoded
			}
			return encoded
		}
	}
	return escapedText.ReplaceAllStringFunc(punycode.ReplaceAllStringFunc(location, undo(idna.ToUnicode)), undo(url.PathUnescape))
}

// Spellings returns the ways in which text that a person typed can stand in a Location:
// escaped, as in a path, and with its start in punycode, as in a host.
func Spellings(typed string) []string {
	if text.IsASCII(typed) {
		return []string{escape(typed)}
	}
	start := 0
	if i := strings.Index(typed, "//"); i >= 0 {
		start = i + len("//")
	}
	end := start + strings.IndexAny(typed[start:]+"/", "/:?#")
	host, _ := idna.ToASCII(strings.ToLower(typed[start:end])) // If it is no host, this spelling is never found.
	return []string{escape(typed), escape(typed[:start] + host + typed[end:])}
}
