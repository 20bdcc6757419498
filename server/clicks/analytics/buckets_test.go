package analytics

import (
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

const minuteLayout = "2006-01-02 15:04"

func utc(t *testing.T, text string) time.Time {
	parsed, err := time.Parse(minuteLayout, text)
	must(t, err)
	return parsed
}

// All times are in UTC.
func TestBucketsFollowLocalTime(t *testing.T) {
	for _, c := range []struct {
		name, zone string
		interval   Interval
		from, to   string
		starts     []string
	}{
		{"a day of 23 hours", "Europe/Berlin", "DAY", "2025-03-29 23:00", "2025-03-30 22:15",
			[]string{"2025-03-29 23:00", "2025-03-30 22:00"}},
		{"a day of 25 hours", "Europe/Berlin", "DAY", "2025-10-25 22:00", "2025-10-26 23:15",
			[]string{"2025-10-25 22:00", "2025-10-26 23:00"}},
		{"an hour that comes twice", "Europe/Berlin", "HOUR", "2025-10-26 00:00", "2025-10-26 02:00",
			[]string{"2025-10-26 00:00", "2025-10-26 01:00"}},
		{"a day without a midnight", "America/Sao_Paulo", "DAY", "2018-11-03 12:00", "2018-11-05 02:15",
			[]string{"2018-11-03 03:00", "2018-11-04 03:00", "2018-11-05 02:00"}},
		{"a skipped date", "Pacific/Apia", "DAY", "2011-12-29 10:00", "2011-12-31 10:00",
			[]string{"2011-12-29 10:00", "2011-12-30 10:00"}},
		{"an offset of 5:45", "Asia/Kathmandu", "HOUR", "2025-01-01 00:00", "2025-01-01 01:00",
			[]string{"2024-12-31 23:15", "2025-01-01 00:15"}},
		{"weeks across a new year", "UTC", "WEEK", "2025-12-28 00:00", "2026-01-06 00:00",
			[]string{"2025-12-22 00:00", "2025-12-29 00:00", "2026-01-05 00:00"}},
		{"months across a new year", "America/New_York", "MONTH", "2023-12-15 00:00", "2024-02-01 05:15",
			[]string{"2023-12-01 05:00", "2024-01-01 05:00", "2024-02-01 05:00"}},
		{"the end is excluded", "UTC", "HOUR", "2025-01-01 00:59", "2025-01-01 01:00",
			[]string{"2025-01-01 00:00"}},
		{"the end is rounded up", "UTC", "HOUR", "2025-01-01 00:59", "2025-01-01 01:01",
			[]string{"2025-01-01 00:00", "2025-01-01 01:00"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			q := Query{From: utc(t, c.from), To: utc(t, c.to), Interval: c.interval, TimeZone: c.zone}
			timeline, err := newTimeline(q)
			must(t, err)
			var starts []string
			for _, bucket := range timeline.buckets {
				starts = append(starts, bucket.Start.Format(minuteLayout))
			}
			equal(t, starts, c.starts)
		})
	}
}

func TestLimitsOfARange(t *testing.T) {
	const day = 24 * time.Hour
	for name, c := range map[string]struct {
		from     time.Time
		length   time.Duration
		interval Interval
		zone     string
		refused  bool
	}{
		"no zone":        {testDay, day, "DAY", "", true},
		"unknown zone":   {testDay, day, "DAY", "Mars/Olympus", true},
		"empty":          {testDay, 0, "DAY", "UTC", true},
		"backwards":      {testDay, -day, "DAY", "UTC", true},
		"before 1970":    {time.Unix(-1, 0), day, "DAY", "UTC", true},
		"3,700 days":     {testDay, 3700 * day, "MONTH", "UTC", false},
		"3,701 days":     {testDay, 3701 * day, "MONTH", "UTC", true},
		"10,000 buckets": {testDay, 10_000 * time.Hour, "HOUR", "UTC", false},
		"10,001 buckets": {testDay, 10_001 * time.Hour, "HOUR", "UTC", true},
	} {
		_, err := newTimeline(Query{From: c.from, To: c.from.Add(c.length), Interval: c.interval, TimeZone: c.zone})
		if refused := fault.As(err) != nil; refused != c.refused {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
