package rule

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
	"github.com/linnetlinks/linnet/server/platform/visit"
)

const (
	maxRules = 50
	// maxBytes bounds a link's rules as they are stored, and so what it takes in a cache.
	maxBytes = 64 << 10
)

// Check returns the rules in their stored form. Their destinations pass through parse.
func Check(rules []*schema.Rule, parse func(field, url string) (string, error)) (checked []*schema.Rule, _ error) {
	if len(rules) > maxRules {
		return nil, fault.At("rules", fault.Invalid, "A link can have at most %d rules.", maxRules)
	}
	for i, given := range rules {
		r, at := *cmp.Or(given, &schema.Rule{}), fmt.Sprintf("rules.%d", i)
		err := checkConditions(&r)
		if f := fault.As(err); f != nil {
			return nil, fault.At(strings.TrimSuffix(at+"."+f.Field, "."), f.Code, "Rule %d: %s", i+1, f.Message)
		}
		r.URL, err = parse(at+".url", r.URL)
		if err != nil {
			return nil, err
		}
		checked = append(checked, &r)
	}
	if stored, _ := json.Marshal(checked); len(stored) > maxBytes { // Strings and checked times always encode.
		return nil, fault.At("rules", fault.Invalid, "A link's rules can take at most 64 KiB together.")
	}
	return checked, nil
}

func checkConditions(r *schema.Rule) error {
	err := cmp.Or(
		spell("devices", &r.Devices, oneOf(visit.Devices), "one of "+strings.Join(visit.Devices, ", ")),
		spell("systems", &r.Systems, oneOf(visit.Systems), "one of "+strings.Join(visit.Systems, ", ")),
		spell("languages", &r.Languages, languageTag, "a language tag such as de or pt-BR"),
		spell("countries", &r.Countries, visit.CountryCode, "a country's two-letter code, such as DE or GB"),
		spell("weekdays", &r.Weekdays, oneOf(weekdays[:]), "a day of the week"),
		checkClock("dailyFrom", &r.DailyFrom), checkClock("dailyUntil", &r.DailyUntil),
	)
	for _, t := range []**time.Time{&r.From, &r.Until} {
		if *t != nil {
			*t = new((*t).UTC())
		}
	}
	_, knownZone := zoneOf(r)
	switch {
	case err != nil:
		return err
	case !knownZone:
		return fault.At("timeZone", fault.Invalid, "there is no time zone “%.64s”. Use a name such as Europe/Berlin.", *r.TimeZone)
	case !text.Writable(r.From, r.Until):
		return fault.At("from", fault.Invalid, "its times must lie in the years 1 to 9999.")
	case r.From != nil && r.Until != nil && !r.From.Before(*r.Until):
		return fault.At("until", fault.Invalid, "it must end after it begins.")
	case r.DailyFrom != nil && r.DailyUntil != nil && *r.DailyFrom == *r.DailyUntil:
		return fault.At("dailyUntil", fault.Invalid, "its hours begin and end at the same time.")
	case reflect.DeepEqual(*r, schema.Rule{URL: r.URL, TimeZone: r.TimeZone}):
		return fault.New(fault.Invalid, "it needs a condition.")
	default:
		return nil
	}
}

// spell replaces a list by its values' usual spellings, without repeats. usual returns "" for a bad one.
func spell[T ~string](field string, values *[]T, usual func(T) T, expected string) error {
	var spelt []T
	for _, value := range *values {
		switch known := usual(T(strings.TrimSpace(string(value)))); {
		case known == "":
			return fault.At(field, fault.Invalid, "“%.40s” is not %s.", value, expected)
		case len(spelt) == 250:
			return fault.At(field, fault.Invalid, "a condition can have at most 250 values.")
		case !slices.Contains(spelt, known):
			spelt = append(spelt, known)
		}
	}
	*values = spelt
	return nil
}

func oneOf[T ~string](known []T) func(T) T {
	return func(value T) T {
		if i := slices.IndexFunc(known, func(k T) bool { return strings.EqualFold(string(k), string(value)) }); i >= 0 {
			return known[i]
		}
		return ""
	}
}

func languageTag(value string) string {
	tag, err := language.Raw.Parse(value)
	if err != nil || tag.IsRoot() {
		return ""
	}
	return tag.String()
}

func checkClock(field string, clock **string) error {
	if *clock == nil || **clock == "" {
		*clock = nil
		return nil
	}
	parsed, err := time.Parse(clockFormat, **clock)
	if err != nil {
		return fault.At(field, fault.Invalid, "“%.40s” is not a time of day such as 09:00 or 17:30.", **clock)
	}
	*clock = new(parsed.Format(clockFormat))
	return nil
}
