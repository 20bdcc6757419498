package analytics

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"strconv"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/platform/visit"
)

// These rows are what the first release's code writes for 300 of personClick and then one botClick. Never edit them.
const (
	releasedDaySlot = 1989761
	releasedDay     = "\x00\x00\x00" + "\x01\x0242\xac\x02" + "\x02\x04t.co\xac\x02" + "\x03\x02DE\xac\x02" +
		"\x04\x06Mobile\xac\x02" + "\x05\x06Safari\xac\x02" + "\x06\x03iOS\xac\x02" + "\x07\x01\x01\xac\x02" +
		"\x00\x08Slackbot\x01" + "\x01\x0243\x00" + "\x02\x00\x00" + "\x03\x02US\x00" +
		"\x04\x00\x00" + "\x05\x00\x00" + "\x06\x00\x00" + "\x08\x01\x5d\x01"
	releasedPersonSlot  = 1989763
	releasedPersonCells = "\x00\x01\x02\x03\x04\x05\x06\xac\x02"
	releasedBotSlot     = 1989855
	releasedBotCells    = "\x08\x09\x0a\x0b\x0c\x0d\x0e\x01"
)

const testLink = 7

var (
	testDay     = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	personClick = counter.Click{
		CodeID: 42,
		At:     testDay.Add(20 * time.Minute),
		Facts:  visit.Facts{Device: "Mobile", Browser: "Safari", OS: "iOS", Referrer: "t.co", Country: "DE"},
	}
	botClick = counter.Click{
		CodeID: 43,
		At:     testDay.Add(23*time.Hour + 20*time.Minute),
		Facts:  visit.Facts{Bot: "Slackbot", Country: "US"},
	}
)

// rowsBySlot holds one link's rows.
type rowsBySlot map[int64]string

func releasedRows() rowsBySlot {
	return rowsBySlot{
		releasedDaySlot:    releasedDay,
		releasedPersonSlot: releasedPersonCells,
		releasedBotSlot:    releasedBotCells,
	}
}

// add stores clicks of testDay as one batch.
func (rows rowsBySlot) add(clicks ...counter.Click) error {
	stored := map[rowKey][]byte{}
	for slot, data := range rows {
		stored[rowKey{testLink, slot}] = []byte(data)
	}
	writer, err := newDayWriter(testLink, quarterOf(testDay)/quartersPerDay, stored)
	if err != nil {
		return err
	}
	for _, click := range clicks {
		if err := writer.add(&click); err != nil {
			return err
		}
	}
	writer.encode(func(slot int64, data []byte) { rows[slot] = string(data) })
	return nil
}

// report reads the first hours of testDay. With fewer than 24, it has to use the cells.
func (rows rowsBySlot) report(hours time.Duration) (*Report, error) {
	timeline, err := newTimeline(Query{From: testDay, To: testDay.Add(hours), Interval: "HOUR", TimeZone: "UTC"})
	if err != nil {
		return nil, err
	}
	totals := newAggregator(timeline)
	for slot := int64(releasedDaySlot); slot <= quarterSlot(timeline.to-1); slot++ {
		if err := totals.addRow(rowKey{testLink, slot}, []byte(rows[slot])); err != nil {
			return nil, err
		}
	}
	return totals.report(context.Background(), nil, 0)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}

func writeReleasedClicks(t *testing.T) rowsBySlot {
	rows := rowsBySlot{}
	for range 300 {
		must(t, rows.add(personClick))
	}
	must(t, rows.add(botClick))
	return rows
}

func TestRowsAreWrittenAsTheFirstReleaseWritesThem(t *testing.T) {
	equal(t, writeReleasedClicks(t), releasedRows())

	defer AddAxis("VARIANT", func(counter.Click) string { return "" })()
	equal(t, writeReleasedClicks(t), releasedRows())
}

func TestRowsOfTheFirstReleaseAreRead(t *testing.T) {
	for _, length := range []time.Duration{24 * time.Hour, 23*time.Hour + 45*time.Minute} {
		report, err := releasedRows().report(length)
		must(t, err)
		equal(t, []int64{report.Clicks, report.BotClicks}, []int64{300, 1})
		equal(t, []int64{report.Series[0].Clicks, report.Series[23].BotClicks}, []int64{300, 1})
		equal(t, report.axes[axisCode].byValue, map[string]*int64{"42": new(int64(300))})
		for by, want := range map[Dimension]map[string]int64{
			byLink:     {"7": 300},
			byBot:      {"Slackbot": 1},
			byReferrer: {"t.co": 300},
			byCountry:  {"DE": 300},
			byDevice:   {"Mobile": 300},
			byBrowser:  {"Safari": 300},
			byOS:       {"iOS": 300},
		} {
			got := map[string]int64{}
			must(t, report.eachCount(t.Context(), by, func(c count) { got[c.value] = c.clicks }))
			equal(t, got, want)
		}
	}
}

func TestBytesOfAnAddedAxis(t *testing.T) {
	rows := rowsBySlot{releasedDaySlot: releasedDay}
	number := string([]byte{9 + byte(len(addedAxes))})
	defer AddAxis("VARIANT", func(counter.Click) string { return "b" })()
	must(t, rows.add(personClick))
	equal(t, rows[releasedDaySlot][len(releasedDay):], number+"\x01b\x01")
	equal(t, rows[releasedPersonSlot], "\x00\x01\x02\x03\x04\x05\x06"+"\x00\x10"+"\x01")
}

func TestAddedAxesAreNumberedInOrder(t *testing.T) {
	equal(t, firstAddedAxis, 9)
	next := firstAddedAxis
	for _, added := range addedAxes {
		if added.number < next {
			t.Errorf("%s has the number %d, and needs at least %d", added.dimension, added.number, next)
		}
		next = added.number + 1
	}
}

func TestMalformedRowsAreRefusedAndNotOverwritten(t *testing.T) {
	const indexes = "\x00\x01\x02\x03\x04\x05\x06"
	for name, damage := range map[string]rowsBySlot{
		"only an axis":            {releasedDaySlot: releasedDay + "\x02"},
		"a value cut short":       {releasedDaySlot: releasedDay + "\x02\x05ab"},
		"a sum without a count":   {releasedDaySlot: releasedDay + "\x02\x01a"},
		"a count cut short":       {releasedDaySlot: releasedDay + "\x02\x01a\x80"},
		"an empty time":           {releasedDaySlot: releasedDay + "\x07\x00\x01"},
		"a time beyond the day":   {releasedDaySlot: releasedDay + "\x07\x01\x60\x01"},
		"too few indexes":         {releasedPersonSlot: indexes[:6]},
		"a cell without a count":  {releasedPersonSlot: indexes},
		"an index beyond the end": {releasedPersonSlot: indexes[:6] + "\x10\x01"},
		"a marker alone":          {releasedPersonSlot: indexes + "\x00"},
		"a missing added sum":     {releasedPersonSlot: indexes + "\x00\x10\x01"},
		"a base sum as added":     {releasedPersonSlot: indexes + "\x00\x02\x01"},
	} {
		rows := releasedRows()
		maps.Copy(rows, damage)
		if _, err := rows.report(time.Hour); !errors.Is(err, errMalformed) {
			t.Errorf("%s: reading gave %v", name, err)
		}
		if err := rows.add(personClick); !errors.Is(err, errMalformed) {
			t.Errorf("%s: writing gave %v", name, err)
		}
	}
}

func TestValuesBeyondTheLimitCountAsOther(t *testing.T) {
	from := func(referrer string) counter.Click {
		click := personClick
		click.Referrer = referrer
		return click
	}
	var clicks []counter.Click
	for i := range maxValues + 30 {
		clicks = append(clicks, from("site"+strconv.Itoa(i)))
	}
	rows := rowsBySlot{}
	must(t, rows.add(clicks...))
	// A full axis still counts the values that it has, and the unknown value.
	must(t, rows.add(from("site0"), from("site0"), from(""), from(""), from("late")))

	for _, length := range []time.Duration{24 * time.Hour, time.Hour} {
		report, err := rows.report(length)
		must(t, err)
		shares, err := report.Breakdown(t.Context(), byReferrer, 1000)
		must(t, err)
		equal(t, len(shares), maxValues+2)
		equal(t, *shares[0], Share{Value: new("site0"), Label: "site0", Clicks: 3})
		equal(t, *shares[1], Share{Label: "Direct", Clicks: 2})
		equal(t, *shares[len(shares)-1], Share{Label: "Other", Other: true, Clicks: 31})

		shares, err = report.Breakdown(t.Context(), byCountry, 1)
		must(t, err)
		equal(t, shares, []*Share{{Value: new("DE"), Label: "Germany", Clicks: maxValues + 35}})
	}
}

func TestAClickLikeAnEarlierOneAllocatesNothing(t *testing.T) {
	writer, err := newDayWriter(testLink, quarterOf(testDay)/quartersPerDay, nil)
	if err != nil {
		t.Fatal(err)
	}
	allocations := testing.AllocsPerRun(100, func() {
		click := counter.Click{LinkID: testLink, CodeID: 7, At: testDay}
		err = writer.add(&click)
	})
	if allocations > 0 || err != nil {
		t.Errorf("%v allocations, and the error %v", allocations, err)
	}
}
