package linkfile

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

type dateOrder int

const (
	unknownOrder dateOrder = iota
	dayFirst
	monthFirst
)

var dateOrders = map[string]dateOrder{"": unknownOrder, "dmy": dayFirst, "mdy": monthFirst}

// These complete the sentence "The value X of column Y ...".
var (
	errNotDate   = errors.New("is not a date. Write it like 2024-03-14 or 2024-03-14T08:30:00Z")
	errAmbiguous = errors.New("could have the day or the month first. Choose the date order: dmy or mdy")
	errOrder     = errors.New("does not fit the chosen order of day and month")
	errZone      = errors.New("has a time zone that is unknown or has several meanings. Write an offset like +02:00")
)

// dateEvidence is what a column's dates say about their order.
type dateEvidence struct{ day, month, either bool }

func (e *dateEvidence) add(cell string) {
	if !hasDayAndMonth(cell) {
		return
	}
	asDay, dayErr := parseTime(cell, dayFirst, time.UTC)
	asMonth, monthErr := parseTime(cell, monthFirst, time.UTC)
	switch {
	case dayErr == nil && monthErr == nil:
		e.either = e.either || !asDay.Equal(asMonth)
	case dayErr == nil:
		e.day = true
	case monthErr == nil:
		e.month = true
	}
}

// order is unknown for a column with evidence of both orders, or of neither.
func (e *dateEvidence) order() dateOrder {
	switch {
	case e.day == e.month:
		return unknownOrder
	case e.day:
		return dayFirst
	default:
		return monthFirst
	}
}

const maxDateBytes = 100

// hasDayAndMonth cheaply rules out most cells: it looks for three numbers, the first of one or two digits.
func hasDayAndMonth(cell string) bool {
	if len(cell) > maxDateBytes || strings.Contains(cell, "://") {
		return false
	}
	numbers, digits := 0, 0
	for _, r := range cell {
		if !unicode.IsDigit(r) {
			digits = 0
			continue
		}
		digits++
		if digits == 1 {
			numbers++
		}
		if numbers == 1 && digits > 2 {
			return false
		}
	}
	return numbers >= 3
}

// isDate reports whether a cell is a date. A cell of digits alone does not count.
func isDate(cell string) bool {
	_, err := parseTime(cell, unknownOrder, time.UTC)
	return !errors.Is(err, errNotDate) && strings.Trim(cell, "0123456789") != ""
}

// parseTime returns a time in UTC. zone applies if s has no time zone.
func parseTime(s string, order dateOrder, zone *time.Location) (time.Time, error) {
	t, err := parseAnyTime(s, order, zone)
	t = t.UTC()
	if err == nil && (t.Year() < 1 || t.Year() > 9999) {
		err = errNotDate
	}
	return t, err
}

// commonLayouts are what exports have. They are tried first only because that is faster.
var commonLayouts = []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05-0700"}

func parseAnyTime(s string, order dateOrder, zone *time.Location) (time.Time, error) {
	if len(s) > maxDateBytes {
		return time.Time{}, errNotDate
	}
	if len(s) >= len(time.DateTime) && s[4] == '-' {
		for _, layout := range commonLayouts {
			if t, err := time.ParseInLocation(layout, s, zone); err == nil {
				return t, nil
			}
		}
	}
	s = strings.ToLower(normaliseWidth(s))
	if m := bareNumber.FindStringSubmatch(s); m != nil {
		return parseNumericTime(m[1], m[2], zone)
	}
	return parseTextTime(s, order, zone)
}

var bareNumber = regexp.MustCompile(`^(\d+)(?:[.,](\d+))?$`)

// parseNumericTime tells spreadsheet days, YYYYMMDD and Unix times apart by how many digits they have.
func parseNumericTime(whole, fraction string, zone *time.Location) (time.Time, error) {
	n, _ := strconv.ParseInt(whole, 10, 64) // It fits in the cases that use it.
	part, _ := strconv.ParseFloat("0."+fraction, 64)
	switch digits := len(whole); {
	case digits == 5 && n >= 25569 && n < 80000: // A spreadsheet's days, from 1970 on.
		t := fromSerial(float64(n) + part).Round(time.Second)
		return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone), nil
	case digits == 8 || digits == 14:
		if t, err := time.ParseInLocation("20060102150405"[:digits], whole, zone); err == nil && t.Year() >= 1970 {
			return t, nil
		}
	case digits == 9 || digits == 10:
		return time.Unix(n, int64(math.Round(part*1e6))*1e3), nil
	case digits == 12 && n > 9e11 || digits == 13:
		return time.UnixMilli(n), nil
	case digits == 16:
		return time.UnixMicro(n), nil
	}
	return time.Time{}, errNotDate
}

// lastSerial is the end of the year 9999 as spreadsheets count days.
const lastSerial = 2958466

func fromSerial(days float64) time.Time {
	const unixEpoch = 25569
	return time.UnixMilli(int64(math.Round((days - unixEpoch) * 86400e3))).UTC()
}

var (
	timeOfDay = regexp.MustCompile(`(?:^|[\st,_])(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*` +
		`(?:([ap])\.?m\b\.?)?(?:uhr)?\s*` +
		`([a-z]{1,5}\b)?\s*(?:([+-])(\d\d?):?(\d\d)?\b)?(?:\s*(?:utc|\(.*\)))?`)
	compactTime = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)`)
	// zoneHours leaves out CST, IST and BST, which are several zones each.
	zoneHours = map[string]int{
		"z": 0, "utc": 0, "gmt": 0, "ut": 0, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3, "jst": 9,
		"est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
	}
)

func parseTextTime(s string, order dateOrder, zone *time.Location) (time.Time, error) {
	if len(s) > 8 && s[8] == 't' {
		s = compactTime.ReplaceAllString(s, "$1-$2-$3 $4:$5:$6")
	}
	var hour, minute, second, nanos int
	var zoneErr error
	if m := timeOfDay.FindStringSubmatch(s); m != nil {
		s = strings.Replace(s, m[0], " ", 1)
		hour, minute, second = atoiOrZero(m[1]), atoiOrZero(m[2]), atoiOrZero(m[3])
		nanos = atoiOrZero((m[4] + "000000000")[:9])
		if hour > 23 || minute > 59 || second > 59 || m[5] != "" && hour > 12 {
			return time.Time{}, errNotDate
		}
		if m[5] != "" {
			hour %= 12
			if m[5] == "p" {
				hour += 12
			}
		}
		zone, zoneErr = parseZone(m[6], m[7], atoiOrZero(m[8]), atoiOrZero(m[9]), zone)
	}
	year, month, day, err := parseDate(s, order)
	if !errors.Is(err, errNotDate) && zoneErr != nil {
		err = zoneErr
	}
	if err != nil {
		return time.Time{}, err
	}
	return time.Date(year, time.Month(month), day, hour, minute, second, nanos, zone), nil
}

func parseZone(name, sign string, hours, minutes int, fallback *time.Location) (*time.Location, error) {
	named, known := zoneHours[name]
	switch {
	case name != "" && !known, hours > 14, minutes > 59, sign != "" && named != 0:
		return nil, errZone
	case sign == "-":
		return time.FixedZone("", -hours*3600-minutes*60), nil
	case sign == "+":
		return time.FixedZone("", hours*3600+minutes*60), nil
	case known:
		return time.FixedZone("", named*3600), nil
	default:
		return fallback, nil
	}
}

// atoiOrZero parses digits that a pattern has matched. An empty string is zero.
func atoiOrZero(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// monthNames are English, German, French and Spanish. Any start of three letters or more that fits one month will do.
var monthNames = normaliseAll([][]string{
	{"january", "januar", "janvier", "enero"},
	{"february", "februar", "février", "febrero"},
	{"march", "märz", "mrz", "mars", "marzo"},
	{"april", "avril", "abril"},
	{"may", "mai", "mayo"},
	{"june", "juni", "juin", "junio"},
	{"july", "juli", "juillet", "julio"},
	{"august", "août", "agosto"},
	{"september", "septembre", "septiembre"},
	{"october", "oktober", "octobre", "octubre"},
	{"november", "novembre", "noviembre"},
	{"december", "dezember", "décembre", "diciembre"},
})

func normaliseAll(lists [][]string) [][]string {
	for _, names := range lists {
		for i, name := range names {
			names[i] = normalise(name)
		}
	}
	return lists
}

var ignoredDateWords = strings.Fields("st nd rd th of at de um mon tue tues wed thu thur thurs fri sat sun " +
	"monday tuesday wednesday thursday friday saturday sunday 年 月 日")

func monthNamed(word string) (month int) {
	word = normalise(word)
	startsWithWord := func(name string) bool { return strings.HasPrefix(name, word) }
	for i, names := range monthNames {
		if len(word) >= 3 && slices.ContainsFunc(names, startsWithWord) {
			if month != 0 {
				return 0
			}
			month = i + 1
		}
	}
	return month
}

// dateParts returns the numbers in s, and the month if that is named.
func dateParts(s string) (numbers []string, month int, ok bool) {
	for s = strings.TrimLeft(s, " ,./-"); s != ""; s = strings.TrimLeft(s, " ,./-") {
		if rest := strings.TrimLeft(s, "0123456789"); rest != s {
			numbers = append(numbers, s[:len(s)-len(rest)])
			s = rest
			continue
		}
		rest := strings.TrimLeftFunc(s, unicode.IsLetter)
		word := s[:len(s)-len(rest)]
		if !slices.Contains(ignoredDateWords, word) {
			if month != 0 {
				return nil, 0, false
			}
			month = monthNamed(word)
			if month == 0 {
				return nil, 0, false
			}
		}
		s = rest
	}
	return numbers, month, true
}

func parseDate(s string, order dateOrder) (year, month, day int, _ error) {
	numbers, month, ok := dateParts(s)
	want := 3
	if month != 0 {
		want = 2
	}
	if !ok || len(numbers) != want {
		return 0, 0, 0, errNotDate
	}
	yearFirst := len(numbers[0]) == 4
	digits, rest := numbers[len(numbers)-1], numbers[:len(numbers)-1]
	if yearFirst {
		digits, rest = numbers[0], numbers[1:]
	}
	year = atoiOrZero(digits)
	if len(digits) == 2 {
		year = 1970 + (year+30)%100 // 1970 to 2069.
	} else if len(digits) != 4 {
		return 0, 0, 0, errNotDate
	}
	exists := func(month, day int) bool {
		lastDay := time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day()
		return month >= 1 && month <= 12 && day >= 1 && day <= lastDay
	}
	a, b := atoiOrZero(rest[0]), atoiOrZero(rest[len(rest)-1])
	switch {
	case month != 0:
		day = a
	case yearFirst:
		month, day = a, b
	case order == unknownOrder && a != b && exists(a, b) && exists(b, a):
		return 0, 0, 0, errAmbiguous
	case order != dayFirst && exists(a, b):
		month, day = a, b
	case order != monthFirst && exists(b, a):
		month, day = b, a
	case exists(a, b) || exists(b, a):
		return 0, 0, 0, errOrder
	}
	if !exists(month, day) {
		return 0, 0, 0, errNotDate
	}
	return year, month, day, nil
}
