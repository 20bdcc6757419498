package missed

import (
	"regexp"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/server/links/shortcode"
)

// maxAddressBytes is more than any alias takes, and bounds the work for one request.
const maxAddressBytes = 512

// fileName matches a hidden file or folder, and an extension, but not a number such as v1.2.
var fileName = regexp.MustCompile(`/\.|\.([a-z]|7z)|~$`)

// scannerSegments are the starts of paths that scanners try on every host, often with a browser's user agent.
var scannerSegments = []string{
	"_ignition", "_next", "_profiler", "actuator", "admin", "administrator", "autodiscover", "boaform", "cgi-bin",
	"ecp", "geoserver", "hnap1", "login", "node_modules", "owa", "phpinfo", "phpmyadmin", "pma", "server-status",
	"solr", "swagger", "swagger-ui", "telescope", "vendor", "webui", "wordpress", "wp", "wp-admin", "wp-content",
	"wp-includes", "wp-json", "wp-login", "xmlrpc",
}

// codeIn returns the alias that would make an address work, or false if there is none or it looks like a scanner's.
func codeIn(address string) (string, bool) {
	if len(address) > maxAddressBytes {
		return "", false
	}
	alias, err := shortcode.ParseAlias(shortcode.Bare(address))
	if err != nil {
		return "", false
	}
	folded := keyOf(alias.Text)
	first, _, _ := strings.Cut(folded, "/")
	return alias.Text, !slices.Contains(scannerSegments, first) && !fileName.MatchString(folded)
}

// keyOf returns what the spellings of a code share.
func keyOf(code string) string { return shortcode.Group(shortcode.Family("", code)) }
