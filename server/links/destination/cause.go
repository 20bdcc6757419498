package destination

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/nlnwa/whatwg-url/errors"
	whatwg "github.com/nlnwa/whatwg-url/url"
)

// explainParseError says in plain words why the parser refused a URL.
func explainParseError(err error) string {
	switch errors.Type(err) {
	case errors.HostMissing:
		return "it has no host name"
	case errors.PortOutOfRange, errors.PortInvalid:
		return "its port must be a number up to 65535"
	case errors.DomainInvalidCodePoint, errors.HostInvalidCodePoint:
		return "its host name contains a character that host names cannot have"
	default:
		return "its host is neither a valid name nor an IP address"
	}
}

// secondScheme matches "://" where the host should end, as in https://https://a.test or https://a.testhttps://a.test.
var secondScheme = regexp.MustCompile(`^[a-zA-Z]+:[/\\]*[^/\\?#]+://`)

// explainMalformedHost says why no browser could open a web URL that the URL Standard accepts, or returns "".
func explainMalformedHost(given string, parsed *whatwg.Url) string {
	host := parsed.Hostname()
	stray := strings.IndexAny(host, "!\"$&'()*+,;=`{}~")
	switch {
	case isWeb(host) || secondScheme.MatchString(given):
		return "it has a second scheme, such as https://, where its host name should be"
	case strings.HasPrefix(host, "."):
		return "its host name starts with a dot"
	case strings.Contains(host, ".."):
		return "its host name has two dots in a row"
	case stray >= 0:
		return fmt.Sprintf("its host name contains “%c”, a character that host names cannot have", host[stray])
	default:
		return ""
	}
}
