package counter

import (
	"slices"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/visit"
)

// Whatever a record holds, it is either a click that survives encoding, or is counted as malformed.
func FuzzRecord(f *testing.F) {
	valid := (&Click{
		LinkID: 1, CodeID: 2, At: time.Unix(1e9, 0), Facts: visit.Facts{Device: "Mobile"}, Rule: "r", Visitor: 3,
	}).Append(nil)
	tooLate := (&Click{LinkID: 1, CodeID: 2, At: time.Unix(1e12, 0)}).Append(nil)
	for _, seed := range [][]byte{valid, valid[:len(valid)-1], {}, {0xff}, tooLate} {
		f.Add(seed)
	}
	read := func(record []byte) (clicks []Click, malformed int) {
		b := newBatch(0)
		b.add(record)
		for _, g := range b.links {
			clicks = slices.Collect(g.Clicks())
		}
		return clicks, b.malformed
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		clicks, malformed := read(record)
		if len(clicks)+malformed != 1 {
			t.Fatalf("%d clicks and %d malformed", len(clicks), malformed)
		}
		for _, click := range clicks {
			if again, _ := read(click.Append(nil)); !slices.Equal(again, clicks) || click.At.Year() > 9999 {
				t.Fatalf("%+v became %+v", click, again)
			}
		}
	})
}
