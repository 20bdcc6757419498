package text

import (
	"path"
	"time"
	_ "time/tzdata" // So that zones work on machines that have none installed.
)

// ParseTime reads an RFC 3339 time that can be written back as one in UTC.
func ParseTime(s string) (t time.Time, ok bool) {
	t, err := time.Parse(time.RFC3339, s)
	t = t.UTC()
	return t, err == nil && InRFC3339Range(&t)
}

// InRFC3339Range reports whether each time that is not nil can be written as RFC 3339 in UTC.
func InRFC3339Range(times ...*time.Time) bool {
	for _, t := range times {
		if t != nil && (t.UTC().Year() < 1 || t.UTC().Year() > 9999) {
			return false
		}
	}
	return true
}

// ParseZone reads an IANA name, or "" as UTC. It refuses other spellings of a zone's path, such as
// "Europe//Paris", so that the number of accepted names is bounded.
func ParseZone(name string) (_ *time.Location, ok bool) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" || (name != "" && path.Clean(name) != name) {
		return time.UTC, false
	}
	return zone, true
}
