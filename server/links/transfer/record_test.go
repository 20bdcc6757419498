package transfer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/links/linkfile"
)

func TestTruncateLine(t *testing.T) {
	const family = "👩\u200d👩\u200d👧" // Five code points, seen as one character.
	for _, c := range []struct {
		given, want string
		cut         bool
	}{
		{"abcdef", "abcdef", false},
		{"abcdefg", "abcdef", true},
		{"a\r\nb\x00c", "a b c", false},
		{"a\xffb", "a\ufffdb", false},
		{"a" + family + "b", "a" + family, true},
		{"ab" + family, "ab", true},
	} {
		if got, cut := truncateLine(c.given, 6); got != c.want || cut != c.cut {
			t.Errorf("%q: got %q, %v", c.given, got, cut)
		}
	}
}

func TestRecordsThatCannotBeLinks(t *testing.T) {
	for problem, record := range map[string]linkfile.Record{
		"between 0 and":   {Clicks: -1},
		"1,000,000,000":   {Codes: []linkfile.Code{{Text: "a", Clicks: maxClickCount + 1}}},
		"years 1 to 9999": {ExpiresAt: new(time.Date(10_000, 1, 1, 0, 0, 0, 0, time.UTC))},
		"rules are not":   {Rules: []byte(`[{"url": "https://example.com/", "planet": "Mars"}]`)},
		"Only an admin":   {Codes: []linkfile.Code{{Text: "sale+"}}},
	} {
		if _, _, err := linkFromRecord(record, false); err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("got %v, want %q", err, problem)
		}
	}
}

func TestThePrimaryCodeKeepsItsPlaceAndTheUnassignedClicks(t *testing.T) {
	record := linkfile.Record{Clicks: 10, Codes: []linkfile.Code{
		{Text: "primary", Clicks: 1, Older: 1}, {Text: "oldest", Clicks: 2}, {Text: "newest", Clicks: 3},
	}}
	l, _, err := linkFromRecord(record, false)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, code := range l.Edges.Codes {
		got = append(got, fmt.Sprint(code.Text, " ", code.Clicks))
	}
	if want := []string{"oldest 2", "primary 5", "newest 3"}; !slices.Equal(got, want) || l.PrimaryCode != "primary" {
		t.Errorf("got %q with the primary code %q", got, l.PrimaryCode)
	}
	if again := recordFromLink(l).Codes[0]; again.Text != "primary" || again.Older != 1 {
		t.Errorf("exported as %+v", again)
	}
}
