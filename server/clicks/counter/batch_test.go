package counter

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/visit"
)

// releasedRecord is what the first release's code writes for releasedClick. Never edit it.
const releasedRecord = "\x80\xb0\xcf\xe4\xed\xfa\xa5\x06" + "\x0e" + "\xd8\x04" +
	"\x01B\x06Mobile\x06Safari\x03iOS\x04t.co\x02DE"

var releasedClick = Click{
	LinkID: 7,
	CodeID: 300,
	At:     time.Date(2026, 3, 1, 0, 20, 0, 0, time.UTC).Local(),
	Facts:  visit.Facts{Bot: "B", Device: "Mobile", Browser: "Safari", OS: "iOS", Referrer: "t.co", Country: "DE"},
}

func expectClicks(t *testing.T, got *LinkClicks, want ...Click) {
	t.Helper()
	if got == nil {
		t.Fatal("the link is not in the batch")
	}
	if clicks := slices.Collect(got.Clicks()); !slices.Equal(clicks, want) {
		t.Errorf("got  %+v\nwant %+v", clicks, want)
	}
}

func TestRecordsAreThoseOfTheFirstRelease(t *testing.T) {
	if got := string(releasedClick.Append(nil)); got != releasedRecord {
		t.Errorf("wrote %q", got)
	}
	b := newBatch(0)
	b.add([]byte(releasedRecord))
	b.add([]byte(releasedRecord + "\x00\x00\x00\x00\x00\x00" + "\x05later")) // A field that a later version added.
	expectClicks(t, b.links[7], releasedClick, releasedClick)
}

func TestMalformedRecordsLeaveNoTrace(t *testing.T) {
	b := newBatch(0)
	for length := range len(releasedRecord) {
		b.add([]byte(releasedRecord[:length]))
	}
	invalid := []Click{
		{LinkID: 0, CodeID: 1, At: releasedClick.At},
		{LinkID: 1, CodeID: -1, At: releasedClick.At},
		{LinkID: 1, CodeID: 1, At: time.Unix(0, 0)},
		{LinkID: 1, CodeID: 1, At: time.UnixMicro(maxTime)},
	}
	for _, click := range invalid {
		b.add(click.Append(nil))
	}
	if b.malformed != len(releasedRecord)+len(invalid) || len(b.links) > 0 || len(b.visits) > 0 {
		t.Errorf("%d malformed, with the links %v and the visits %q", b.malformed, b.links, b.visits)
	}
}

func TestLongTextIsCutWithoutShiftingTheNext(t *testing.T) {
	click := releasedClick
	click.Referrer = strings.Repeat("a", 300)
	b := newBatch(0)
	b.add(click.Append(nil))
	click.Referrer = click.Referrer[:255]
	expectClicks(t, b.links[7], click)
}

func TestBatchReturnsEachLinksClicksInJournalOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	b := newBatch(0)
	want := map[int64][]Click{}
	distinctVisits := map[Click]bool{}
	for range 5000 {
		// Times go back and forth, and there are too many codes and visits for an index of one byte.
		click := Click{
			LinkID: 10 * (1 + random.Int64N(4)),
			CodeID: 1 + random.Int64N(200),
			At:     time.UnixMicro(1 + random.Int64N(maxTime-1)),
			Facts:  visit.Facts{Referrer: strings.Repeat("r", random.IntN(200))},

			Variant: strings.Repeat("v", 255*random.IntN(2)),
			Rule:    strings.Repeat("u", random.IntN(2)),
			Visitor: 1 + random.Uint32N(1<<31),
		}
		b.add(click.Append(nil))
		want[click.LinkID] = append(want[click.LinkID], click)
		distinctVisits[Click{Facts: click.Facts, Variant: click.Variant, Rule: click.Rule}] = true
	}
	for link, clicks := range want {
		expectClicks(t, b.links[link], clicks...)
	}
	if len(b.visits) != len(distinctVisits) {
		t.Errorf("it keeps %d visits for %d distinct ones", len(b.visits), len(distinctVisits))
	}
}

func TestBatchWithoutDetailsKeepsOnlyTheBot(t *testing.T) {
	b := newBatch(0)
	b.omitsDetails = true
	var want []Click
	for i, bot := range []string{"", "Googlebot", "", strings.Repeat("b", 255), "Googlebot"} {
		click := Click{LinkID: 7, CodeID: 1, At: releasedClick.At, Facts: visit.Facts{Bot: bot}}
		want = append(want, click)
		click.Referrer, click.Rule, click.Visitor = strings.Repeat("r", i), "rule", 9
		b.add(click.Append(nil))
	}
	expectClicks(t, b.links[7], want...)
	if len(b.visits) != 3 {
		t.Errorf("it keeps the visits %q", b.visits)
	}
}

func TestClicksUpToAResetAreLeftOut(t *testing.T) {
	at := func(micros int64) Click { return Click{LinkID: 1, CodeID: 1, At: time.UnixMicro(micros)} }
	b := newBatch(0)
	for _, click := range []Click{at(101), at(99), at(100), at(102)} {
		b.add(click.Append(nil))
	}
	b.links[1].resetAt = 100
	expectClicks(t, b.links[1], at(101), at(102))
}

func TestBotsDoNotMoveTheLastClick(t *testing.T) {
	var got increment
	got.add(&Click{At: time.UnixMicro(20)})
	got.add(&Click{At: time.UnixMicro(10)})
	got.add(&Click{At: time.UnixMicro(30), Facts: visit.Facts{Bot: "Slackbot"}})
	if want := (increment{clicks: 2, bots: 1, lastClick: 20}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
