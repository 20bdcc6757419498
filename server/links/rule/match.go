// Package rule validates a link's rules, and finds the first one that matches a visitor.
package rule

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Visitor is what the conditions of a rule are compared with. An unknown value is "".
type Visitor struct {
	Device, System, Country string
	// AcceptLanguage is the header, or one tag.
	AcceptLanguage string
	At             time.Time
}

// FirstMatch returns the index of the first rule that matches the visitor, or -1. The rules must come from Check.
func FirstMatch(rules []*schema.Rule, v Visitor) int {
	language := preferredLanguage(v.AcceptLanguage)
	return slices.IndexFunc(rules, func(r *schema.Rule) bool {
		return matchesAny(r.Devices, v.Device, strings.EqualFold) &&
			matchesAny(r.Systems, v.System, strings.EqualFold) &&
			matchesAny(r.Countries, v.Country, strings.EqualFold) &&
			matchesAny(r.Languages, language, matchesLanguage) &&
			matchesTime(r, v.At)
	})
}

// matchesAny reports whether value matches one of the allowed ones. An empty list is no condition.
func matchesAny(allowed []string, value string, matches func(allowed, value string) bool) bool {
	return len(allowed) == 0 || slices.ContainsFunc(allowed, func(one string) bool { return matches(one, value) })
}

// matchesLanguage reports whether a language tag is the wanted one, or a variant of it.
func matchesLanguage(wanted, tag string) bool {
	n := len(wanted)
	return len(tag) >= n && strings.EqualFold(tag[:n], wanted) && (len(tag) == n || tag[n] == '-')
}

// preferredLanguage returns the first language with the highest weight. Rules see only that
// one: most browsers list English somewhere, so a rule for English would match nearly everybody.
// language.ParseAcceptLanguage would reject the whole header for one malformed entry.
func preferredLanguage(header string) (best string) {
	highest := 0.0
	for entry := range strings.SplitSeq(header[:min(len(header), 256)], ",") {
		tag, parameter, weighted := strings.Cut(entry, ";")
		weight := 1.0
		if weighted {
			number := strings.TrimPrefix(strings.TrimSpace(parameter), "q=")
			weight, _ = strconv.ParseFloat(number, 64) // A malformed weight counts as 0.
		}
		if weight > highest {
			best, highest = strings.TrimSpace(tag), weight
		}
	}
	return best
}

const timeOfDayFormat = "15:04"

var weekdays = [7]schema.Weekday{"SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY"}

func matchesTime(r *schema.Rule, at time.Time) bool {
	if r.From != nil && at.Before(*r.From) || r.Until != nil && !at.Before(*r.Until) {
		return false
	}
	if r.Weekdays == nil && r.DailyFrom == nil && r.DailyUntil == nil {
		return true
	}
	zone, _ := zoneOf(r) // If a later zone database drops the name, this is UTC.
	local := at.In(zone)
	if r.Weekdays != nil && !slices.Contains(r.Weekdays, weekdays[local.Weekday()]) {
		return false
	}
	return matchesTimeOfDay(r, local.Format(timeOfDayFormat))
}

// matchesTimeOfDay compares times as strings, which works because they are padded with zeros.
func matchesTimeOfDay(r *schema.Rule, timeOfDay string) bool {
	afterStart := r.DailyFrom == nil || timeOfDay >= *r.DailyFrom
	beforeEnd := r.DailyUntil == nil || timeOfDay < *r.DailyUntil
	overMidnight := r.DailyFrom != nil && r.DailyUntil != nil && *r.DailyUntil < *r.DailyFrom
	if overMidnight {
		return afterStart || beforeEnd
	}
	return afterStart && beforeEnd
}

// zones caches time zones by name. It needs no limit, as only about 600 exist.
var zones sync.Map

func zoneOf(r *schema.Rule) (_ *time.Location, ok bool) {
	if r.TimeZone == nil {
		return time.UTC, true
	}
	if zone, ok := zones.Load(*r.TimeZone); ok {
		return zone.(*time.Location), true
	}
	zone, ok := text.ParseZone(*r.TimeZone)
	if ok {
		zones.Store(*r.TimeZone, zone)
	}
	return zone, ok
}
