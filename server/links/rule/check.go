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
	// maxBytes bounds a link's rules as they are stored, and so their size in a cache.
	maxBytes = 64 << 10
	// maxValues bounds the list of one condition.
	maxValues = 250
)

// Check validates the rules, and returns copies in the normalized form that is stored.
// It calls parse to validate and normalize each destination.
func Check(rules []*schema.Rule, parse func(field, url string) (string, error)) ([]*schema.Rule, error) {
	if len(rules) > maxRules {
		return nil, fault.At("rules", fault.Invalid, "A link can have at most %d rules.", maxRules)
	}
	var checked []*schema.Rule
	for i, given := range rules {
		var r schema.Rule
		if given != nil {
			r = *given
		}
		path := fmt.Sprintf("rules.%d", i)
		err := checkConditions(&r)
		if f := fault.As(err); f != nil {
			field := strings.TrimSuffix(path+"."+f.Field, ".")
			return nil, fault.At(field, f.Code, "Rule %d: %s", i+1, f.Message)
		}
		r.URL, err = parse(path+".url", r.URL)
		if err != nil {
			return nil, err
		}
		checked = append(checked, &r)
	}
	stored, _ := json.Marshal(checked) // Strings and checked times always encode.
	if len(stored) > maxBytes {
		return nil, fault.At("rules", fault.Invalid, "A link's rules can take at most 64 KiB together.")
	}
	return checked, nil
}

// checkConditions normalizes r in place. Its messages continue the sentence "Rule 1: ...".
func checkConditions(r *schema.Rule) error {
	err := cmp.Or(
		normalizeList("devices", &r.Devices, oneOf(visit.Devices), "one of "+strings.Join(visit.Devices, ", ")),
		normalizeList("systems", &r.Systems, oneOf(visit.Systems), "one of "+strings.Join(visit.Systems, ", ")),
		normalizeList("languages", &r.Languages, languageTag, "a language tag such as de or pt-BR"),
		normalizeList("countries", &r.Countries, visit.CountryCode, "a country's two-letter code, such as DE or GB"),
		normalizeList("weekdays", &r.Weekdays, oneOf(weekdays[:]), "a day of the week"),
		normalizeTimeOfDay("dailyFrom", &r.DailyFrom),
		normalizeTimeOfDay("dailyUntil", &r.DailyUntil),
	)
	if r.From != nil {
		r.From = new(r.From.UTC())
	}
	if r.Until != nil {
		r.Until = new(r.Until.UTC())
	}
	_, knownZone := zoneOf(r)
	switch {
	case err != nil:
		return err
	case !knownZone:
		return fault.At("timeZone", fault.Invalid,
			"there is no time zone “%.64s”. Use a name such as Europe/Berlin.", *r.TimeZone)
	case !text.InRFC3339Range(r.From, r.Until):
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

// normalizeList replaces a list by its normalized values, without duplicates.
// normalize returns "" for an invalid value.
func normalizeList[T ~string](field string, values *[]T, normalize func(T) T, expected string) error {
	var normalized []T
	for _, value := range *values {
		switch known := normalize(T(strings.TrimSpace(string(value)))); {
		case known == "":
			return fault.At(field, fault.Invalid, "“%.40s” is not %s.", value, expected)
		case len(normalized) == maxValues:
			return fault.At(field, fault.Invalid, "a condition can have at most %d values.", maxValues)
		case !slices.Contains(normalized, known):
			normalized = append(normalized, known)
		}
	}
	*values = normalized
	return nil
}

// oneOf returns a function that finds a value among the known ones, in any letter case.
func oneOf[T ~string](known []T) func(T) T {
	return func(value T) T {
		for _, candidate := range known {
			if strings.EqualFold(string(candidate), string(value)) {
				return candidate
			}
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

func normalizeTimeOfDay(field string, value **string) error {
	if *value == nil || **value == "" {
		*value = nil
		return nil
	}
	parsed, err := time.Parse(timeOfDayFormat, **value)
	if err != nil {
		return fault.At(field, fault.Invalid, "“%.40s” is not a time of day such as 09:00 or 17:30.", **value)
	}
	*value = new(parsed.Format(timeOfDayFormat))
	return nil
}
