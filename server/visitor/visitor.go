// Package visitor says what can be told about the sender of a request.
package visitor

import (
	"sync"

	"github.com/medama-io/go-useragent"
)

var parser = sync.OnceValue(useragent.NewParser)

// Describe names a user agent for its owner, as in "Firefox on Linux", or returns "".
func Describe(userAgent string) string {
	agent := parser().Parse(userAgent)
	if agent.Browser() == "" || agent.OS() == "" {
		return string(agent.Browser()) + string(agent.OS())
	}
	return string(agent.Browser()) + " on " + string(agent.OS())
}
