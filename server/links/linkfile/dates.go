package linkfile

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// These complete the sentence "The value X of column Y ...".
var (
	errNotDate   = errors.New("is not a date. Write it like 2024-03-14 or 2024-03-14T08:30:00Z")
	errAmbiguous = errors.New("could have the day or the month first. Choose the date order: dmy or mdy")
	errOrder     = errors.New("does not fit the chosen order of day and month")
	errZone      = errors.New("has a time zone that is unknown or has several meanings. Write an offset like +02:00")
)

// A value that has none of exportLayouts is taken apart into its day, clock and offset, which have layouts of their
// own. Those of a day are for its dayParts, joined by spaces.
var (
	exportLayouts     = []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05Z0700"}
	dayFirstLayouts   = []string{"2 1 2006", "2 1 06"}
	monthFirstLayouts = []string{"1 2 2006", "1 2 06"}
	otherDayLayouts   = []string{"2006 1 2", "2 Jan 2006", "Jan 2 2006", "2006 Jan 2", "2 Jan 06", "Jan 2 06"}
	clockLayouts      = []string{"15:04:05", "15:04", "3:04:05pm", "3:04pm"}
	offsetLayouts     = []string{"-07:00", "-0700", "-07"}
)

var (
	bareNumber   = regexp.MustCompile(`^(\d+)(?:[.,](\d+))?$`)
	clockAndZone = regexp.MustCompile(`(?:^|[\st,_])(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?)\s*(?:([ap])\.?(m)\b\.?)?` +
		`(?:uhr)?\s*([a-z]{1,5}\b)?\s*([+-]\d\d?(?::?[0-5]\d)?\b)?(?:\s*(?:utc|\(.*\)))?`)
	dayPart     = regexp.MustCompile(`\d+|\pL+|[^ ,./-]`)
	compactTime = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)`)

	// zoneHours leaves out CST, IST and BST, which are several zones each.
	zoneHours = map[string]int{
		"z": 0, "utc": 0, "gmt": 0, "ut": 0, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3, "jst": 9,
		"est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
	}
	// monthNames are English, German, French and Spanish. A start of three letters or more that fits one month will do.
	monthNames = []string{
		" january janvier enero", " february fevrier febrero", " march mrz mars marzo", " april avril abril",
		" mai mayo", " june juni juin junio", " july juillet julio", " august aout agosto",
		" september septembre septiembre", " october oktober octobre octubre", " november novembre noviembre",
		" december dezember decembre diciembre", //nolint:misspell // French.
	}
	ignoredDateWords = strings.Fields("st nd rd th of at de um mon tue tues wed thu thur thurs fri sat sun " +
		"monday tuesday wednesday thursday friday saturday sunday 年 月 日")
)

const maxDateBytes = 100

// isDate reports whether a cell is a date. A cell of digits alone does not count.
func isDate(cell string) bool {
	_, err := parseTime(cell, unknownOrder, time.UTC)
	return !errors.Is(err, errNotDate) && strings.Trim(cell, "0123456789") != ""
}

// parseTime returns a time in UTC. zone applies if s has no time zone.
func parseTime(s string, order dateOrder, zone *time.Location) (time.Time, error) {
	t, _, err := parseTimeOrDay(s, order, zone)
	return t, err
}

// parseTimeOrDay is parseTime, and also reports whether s is a day with no time. t is then the day's start.
func parseTimeOrDay(s string, order dateOrder, zone *time.Location) (t time.Time, isDay bool, err error) {
	if len(s) > maxDateBytes || strings.Contains(s, "://") || !strings.ContainsFunc(s, unicode.IsDigit) {
		return t, false, errNotDate
	}
	ok := false
	if len(s) >= len(time.DateTime) && s[4] == '-' {
		t, ok = parseLayouts(exportLayouts, s, zone)
	}
	if !ok {
		t, isDay, err = parseParts(strings.ToLower(normaliseWidth(s)), order, zone)
	}
	if isDay {
		t = startOfDay(t, zone)
	}
	t = t.UTC()
	if err == nil && (t.Year() < 1 || t.Year() > 9999) {
		err = errNotDate
	}
	return t, isDay, err
}

func parseLayouts(layouts []string, s string, zone *time.Location) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, s, zone); err == nil {
			if t.Year() == 1969 && strings.HasSuffix(layout, " 06") { // No link is older than 1970.
				t = t.AddDate(100, 0, 0)
			}
			return t, true
		}
	}
	return time.Time{}, false
}

// parseParts returns a day with no time as its midnight in UTC.
func parseParts(s string, order dateOrder, zone *time.Location) (_ time.Time, isDay bool, _ error) {
	if m := bareNumber.FindStringSubmatch(s); m != nil {
		return parseNumericTime(m[1], m[2], zone)
	}
	s = compactTime.ReplaceAllString(s, "$1-$2-$3 $4:$5:$6")
	if !strings.Contains(s, ":") {
		day, err := parseDay(s, order)
		return day, true, err
	}
	m := clockAndZone.FindStringSubmatch(s)
	if m == nil {
		return time.Time{}, false, errNotDate
	}
	day, dayErr := parseDay(strings.Replace(s, m[0], " ", 1), order)
	clock, ok := parseLayouts(clockLayouts, m[1]+m[2]+m[3], time.UTC)
	if !ok || errors.Is(dayErr, errNotDate) {
		return time.Time{}, false, errNotDate
	}
	zone, zoneErr := parseZone(m[4], m[5], zone)
	return onDay(day, clock, zone), false, cmp.Or(zoneErr, dayErr)
}

// parseNumericTime tells spreadsheet days, YYYYMMDD and Unix times apart by how many digits they have.
func parseNumericTime(whole, fraction string, zone *time.Location) (_ time.Time, isDay bool, _ error) {
	const unixEpochDay = 25569
	n, _ := strconv.ParseInt(whole, 10, 64) // It fits in the cases that use it.
	part, _ := strconv.ParseFloat("0."+fraction, 64)
	switch digits := len(whole); {
	case digits == 5 && n >= unixEpochDay && n < 80000: // A spreadsheet's days, from 1970 on.
		t := time.Unix((n-unixEpochDay)*86400+int64(math.Round(part*86400)), 0).UTC()
		if part == 0 {
			return t, true, nil
		}
		return onDay(t, t, zone), false, nil
	case digits == 8 && n >= 1970_00_00:
		day, err := parseDay(whole[:4]+" "+whole[4:6]+" "+whole[6:], unknownOrder)
		return day, true, err
	case digits == 14 && n >= 1970_00_00_000000:
		if t, err := time.ParseInLocation("20060102150405", whole, zone); err == nil {
			return t, false, nil
		}
	case digits == 9 || digits == 10:
		return time.Unix(n, int64(math.Round(part*1e6))*1e3), false, nil
	case digits == 12 && n > 9e11 || digits == 13:
		return time.UnixMilli(n), false, nil
	case digits == 16:
		return time.UnixMicro(n), false, nil
	}
	return time.Time{}, false, errNotDate
}

func parseDay(s string, order dateOrder) (time.Time, error) {
	parts := dayParts(s)
	if len(parts) != 3 {
		return time.Time{}, errNotDate
	}
	s = strings.Join(parts, " ")
	if len(parts[0]) > 2 || len(parts[1]) > 2 { // The year comes first, or the month has a name.
		if day, ok := parseLayouts(otherDayLayouts, s, time.UTC); ok {
			return day, nil
		}
	}
	asDay, dayFits := parseLayouts(dayFirstLayouts, s, time.UTC)
	asMonth, monthFits := parseLayouts(monthFirstLayouts, s, time.UTC)
	switch {
	case dayFits && monthFits && order == unknownOrder && !asDay.Equal(asMonth):
		return time.Time{}, errAmbiguous
	case dayFits && order != monthFirst:
		return asDay, nil
	case monthFits && order != dayFirst:
		return asMonth, nil
	case dayFits || monthFits:
		return time.Time{}, errOrder
	default:
		return time.Time{}, errNotDate
	}
}

// dayParts returns the numbers and the month of a day: 14, Mar and 2024 for "thu, 14. märz 2024". It returns nil if
// there is anything else.
func dayParts(s string) (parts []string) {
	for _, word := range dayPart.FindAllString(s, -1) {
		if word[0] >= '0' && word[0] <= '9' {
			parts = append(parts, word)
			continue
		}
		if slices.Contains(ignoredDateWords, word) {
			continue
		}
		word = " " + normalise(word)
		fits := func(names string) bool { return strings.Contains(names, word) }
		month := slices.IndexFunc(monthNames, fits)
		if len(word) <= 3 || month < 0 || slices.ContainsFunc(monthNames[month+1:], fits) {
			return nil
		}
		parts = append(parts, time.Month(month + 1).String()[:3])
	}
	return parts
}

// parseZone returns fallback if the time names no zone. It also returns fallback beside an error.
func parseZone(name, offset string, fallback *time.Location) (*time.Location, error) {
	hours, known := zoneHours[name]
	switch {
	case name != "" && !known, offset != "" && hours != 0:
		return fallback, errZone
	case offset == "" && known:
		return time.FixedZone("", hours*3600), nil
	case offset == "":
		return fallback, nil
	case len(strings.Replace(offset, ":", "", 1))%2 == 0: // An hour of one digit, as in GMT+1.
		offset = offset[:1] + "0" + offset[1:]
	}
	t, ok := parseLayouts(offsetLayouts, offset, time.UTC)
	if !ok || offset[1:3] > "14" {
		return fallback, errZone
	}
	return t.Location(), nil
}

func onDay(day, clock time.Time, zone *time.Location) time.Time {
	hour, minute, second := clock.Clock()
	return time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, clock.Nanosecond(), zone)
}

// startOfDay returns the first moment that has day's date in zone.
func startOfDay(day time.Time, zone *time.Location) time.Time {
	t := onDay(day, time.Time{}, zone)
	if t.Day() != day.Day() { // The clocks skip midnight, as they do in Chile.
		_, t = t.ZoneBounds()
	}
	return t
}
