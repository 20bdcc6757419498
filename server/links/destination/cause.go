package destination

import "github.com/nlnwa/whatwg-url/errors"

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
