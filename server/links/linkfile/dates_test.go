package linkfile

import (
	"strings"
	"testing"
	"time"
)

func TestMoreSpellingsOfTimes(t *testing.T) {
	for s, want := range map[string]string{
		"3/14/69":                  "2069-03-14T00:00:00Z",
		"3/14/70":                  "1970-03-14T00:00:00Z",
		"14MAR2024":                "2024-03-14T00:00:00Z",
		"2024-Mar-14":              "2024-03-14T00:00:00Z",
		"3 août 2024":              "2024-08-03T00:00:00Z",
		"２０２４／３／１４":                "2024-03-14T00:00:00Z",
		"14.03.2024 um 20:30 Uhr":  "2024-03-14T20:30:00Z",
		"2024-03-14 8:30 GMT+5:30": "2024-03-14T03:00:00Z",
	} {
		got, err := parseTime(s, unknownOrder, time.UTC)
		must(t, err)
		equal(t, got.Format(time.RFC3339), want)
		equal(t, isDate(s), true)
	}
	for _, s := range []string{"1.2.3", "10.0.0.1", "a1", "14/03/2024+", "20240314", "20:30", "Sale of May 2024"} {
		if isDate(s) {
			t.Errorf("%s counts as a date", s)
		}
	}
}

func TestAnExpiryDayLastsToItsEnd(t *testing.T) {
	for _, c := range []struct{ zone, cell, want string }{
		{"UTC", "2030-06-30", "2030-07-01T00:00:00Z"},
		{"Europe/Berlin", "2030-06-30", "2030-06-30T22:00:00Z"},
		{"Europe/Berlin", "30. Juni 2030", "2030-06-30T22:00:00Z"},
		{"Europe/Berlin", "20300630", "2030-06-30T22:00:00Z"},
		{"America/New_York", "6/30/30", "2030-07-01T04:00:00Z"},
		{"America/New_York", "47664", "2030-07-01T04:00:00Z"},
		{"America/New_York", "47664.0", "2030-07-01T04:00:00Z"},

		// Days of 23 and 25 hours, also where the clocks change at midnight.
		{"Europe/Berlin", "2024-03-31", "2024-03-31T22:00:00Z"},
		{"Europe/Berlin", "2024-10-27", "2024-10-27T23:00:00Z"},
		{"America/Santiago", "2024-09-07", "2024-09-08T04:00:00Z"},
		{"America/Santiago", "2024-09-08", "2024-09-09T03:00:00Z"},
		{"America/Santiago", "2024-04-06", "2024-04-07T04:00:00Z"},
		{"America/Havana", "2024-11-02", "2024-11-03T04:00:00Z"},
		{"Asia/Beirut", "2024-03-30", "2024-03-30T22:00:00Z"},

		// A time is kept, even midnight.
		{"Europe/Berlin", "2030-06-30 00:00", "2030-06-29T22:00:00Z"},
		{"Europe/Berlin", "2030-06-30T00:00:00Z", "2030-06-30T00:00:00Z"},
		{"Europe/Berlin", "47664.5", "2030-06-30T10:00:00Z"},
		{"Europe/Berlin", "1909008000", "2030-06-30T00:00:00Z"},

		{"America/New_York", "9999-12-31", "9999-12-31T23:59:59Z"},
		{"UTC", "1970-01-01", "never"},
		{"America/New_York", "1970-01-01", "never"},
	} {
		t.Run(c.zone+" "+c.cell, func(t *testing.T) {
			zone, err := time.LoadLocation(c.zone)
			must(t, err)
			_, rows := read(t, "code,url,valid until\nmenu,https://a.test/,"+c.cell, Options{TimeZone: zone})
			equal(t, rows[0].Problem, "")
			got := "never"
			if expiry := rows[0].Record.ExpiresAt; expiry != nil {
				got = expiry.Format(time.RFC3339)
			}
			equal(t, got, c.want)
		})
	}
}

func TestOnlyAnExpiryMovesToTheEndOfItsDay(t *testing.T) {
	const content = "url,created,valid since,valid until\nhttps://a.test/,2030-06-30,2030-06-30,2030-06-30"
	_, rows := read(t, content, Options{})
	equal(t, summarise(rows), "https://a.test/ createdAt=2030-06-30T00:00:00Z startsAt=2030-06-30T00:00:00Z "+
		"expiresAt=2030-07-01T00:00:00Z")
}

func TestAnExportedExpiryAtMidnightIsKept(t *testing.T) {
	midnight := time.Date(2030, 6, 30, 0, 0, 0, 0, time.UTC)
	record := Record{URL: "https://a.test/", ExpiresAt: &midnight}
	var header, cells []string
	for _, field := range csvColumns {
		cell, _ := formatCell(&record, field, "")
		header, cells = append(header, string(field)), append(cells, cell)
	}
	content := strings.Join(header, "\t") + "\n" + strings.Join(cells, "\t")
	_, rows := read(t, content, Options{TimeZone: time.FixedZone("", 7200)})
	equal(t, rows[0].Exported, true)
	equal(t, *rows[0].Record.ExpiresAt, midnight)
}
