package rest

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// parseQuery returns the query, or a fault for a name that is not allowed, since
// a misspelt dryRun must not start an import.
func parseQuery(r *http.Request, allowed ...string) (url.Values, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fault.New(fault.BadRequest, "The query is not valid. Percent-encode its values.")
	}
	for name := range query {
		if !slices.Contains(allowed, name) {
			names := strings.Join(allowed, ", ")
			return nil, fault.New(fault.BadRequest, "There is no parameter “%.40s”. Use: %s.", name, names)
		}
	}
	return query, nil
}

// readFlag reads a boolean parameter. Its name alone means true.
func readFlag(query url.Values, name string) (bool, error) {
	if query.Get(name) == "" {
		return query.Has(name), nil
	}
	return readBool(name, query.Get(name))
}

func readBool(name, value string) (bool, error) {
	on, err := strconv.ParseBool(value)
	if err != nil {
		return false, fault.At(name, fault.Invalid, "%s must be true or false.", name)
	}
	return on, nil
}

// readTime returns nil for an empty value.
func readTime(name, value string) (*time.Time, error) {
	if value == "" {
		return nil, nil
	}
	at, ok := text.ParseTime(value)
	if !ok {
		return nil, fault.At(name, fault.Invalid, "%s must be a time such as 2030-01-31T09:00:00Z.", name)
	}
	return &at, nil
}

func readOptionalBool(name, value string) (*bool, error) {
	if value == "" {
		return nil, nil
	}
	on, err := readBool(name, value)
	return &on, err
}

// readCount returns nil for an empty value.
func readCount(name, value string) (*int64, error) {
	if value == "" {
		return nil, nil
	}
	count, err := strconv.ParseInt(value, 10, 64)
	if err != nil {
		return nil, fault.At(name, fault.Invalid, "%s must be a whole number.", name)
	}
	return &count, nil
}
