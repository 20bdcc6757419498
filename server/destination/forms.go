package destination

import (
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"

	"github.com/linnetlinks/linnet/server/text"
)

// WithSource adds utm_source to a web destination that has none, and changes no other byte.
func WithSource(location, source string) string {
	scheme, _, _ := strings.Cut(location, ":")
	address, fragment, hasFragment := strings.Cut(location, "#")
	_, query, hasQuery := strings.Cut(address, "?")
	if !isWeb(strings.ToLower(scheme)) || strings.Contains("&"+query, "&utm_source=") {
		return location
	}
	switch {
	case !hasQuery:
		address += "?"
	case query != "" && !strings.HasSuffix(query, "&"):
		address += "&"
	}
	address += "utm_source=" + url.QueryEscape(source)
	if hasFragment {
		address += "#" + fragment
	}
	return address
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
