// Package rule checks a link's rules, and finds the one that a visitor meets.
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

// Visitor is what rules can ask about. What is not known is "".
type Visitor struct {
	Device, System, Country string
	// AcceptLanguage is the header, or one tag.
	AcceptLanguage string
	At             time.Time
}

// First returns the index of the first checked rule that the visitor meets, or -1.
func First(rules []*schema.Rule, v Visitor) int {
	language := preferred(v.AcceptLanguage)
	return slices.IndexFunc(rules, func(r *schema.Rule) bool {
		return anyOf(r.Devices, v.Device, strings.EqualFold) && anyOf(r.Systems, v.System, strings.EqualFold) &&
			anyOf(r.Countries, v.Country, strings.EqualFold) && anyOf(r.Languages, language, covers) && inTime(r, v.At)
	})
}

func anyOf(allowed []string, value string, matches func(allowed, value string) bool) bool {
	return len(allowed) == 0 || slices.ContainsFunc(allowed, func(one string) bool { return matches(one, value) })
}

// covers reports whether a language tag is the wanted one, or a variant of it.
func covers(wanted, tag string) bool {
	n := len(wanted)
	return len(tag) >= n && strings.EqualFold(tag[:n], wanted) && (len(tag) == n || tag[n] == '-')
}

// preferred returns the first language with the highest weight. Most browsers list
// English somewhere, so matching any other would send nearly everybody there.
func preferred(header string) (best string) {
	highest := 0.0
	for entry := range strings.SplitSeq(header[:min(len(header), 256)], ",") {
		tag, parameter, weighted := strings.Cut(entry, ";")
		weight := 1.0
		if weighted {
			weight, _ = strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(parameter), "q="), 64) // A bad one is 0.
		}
		if weight > highest {
			best, highest = strings.TrimSpace(tag), weight
		}
	}
	return best
}

const clockFormat = "15:04"

var weekdays = [7]schema.Weekday{"SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY"}

func inTime(r *schema.Rule, at time.Time) bool {
	if r.From != nil && at.Before(*r.From) || r.Until != nil && !at.Before(*r.Until) {
		return false
	}
	if r.Weekdays == nil && r.DailyFrom == nil && r.DailyUntil == nil {
		return true
	}
	zone, _ := zoneOf(r) // It was checked, and is UTC should the name ever be dropped.
	at = at.In(zone)
	clock := at.Format(clockFormat)
	started, unfinished := r.DailyFrom == nil || clock >= *r.DailyFrom, r.DailyUntil == nil || clock < *r.DailyUntil
	overMidnight := r.DailyFrom != nil && r.DailyUntil != nil && *r.DailyUntil < *r.DailyFrom
	return (r.Weekdays == nil || slices.Contains(r.Weekdays, weekdays[at.Weekday()])) && (started && unfinished || overMidnight && (started || unfinished))
}

// zones holds the zones that have been loaded, of which there are some 600.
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
