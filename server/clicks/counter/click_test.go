package counter

import (
	"slices"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/visit"
)

// Whatever a record holds, it is either a click that encodes to its like, or is counted as garbled.
func FuzzRecord(f *testing.F) {
	sound := (&Click{1, 2, time.Unix(1e9, 0), visit.Facts{Device: "Mobile", Referrer: "example.com"}}).Append(nil)
	for _, seed := range [][]byte{sound, sound[:len(sound)-1], {}, {0xff}, (&Click{1, 2, time.Unix(1e12, 0), visit.Facts{}}).Append(nil)} {
		f.Add(seed)
	}
	read := func(record []byte) (clicks []Click, garbled int) {
		b := newBatch()
		b.add(record)
		for _, g := range b.links {
			clicks = slices.Collect(g.Clicks())
		}
		return clicks, b.garbled
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		clicks, garbled := read(record)
		if len(clicks)+garbled != 1 {
			t.Fatalf("%d clicks and %d garbled", len(clicks), garbled)
		}
		for _, click := range clicks {
			if again, _ := read(click.Append(nil)); !slices.Equal(again, clicks) || click.At.Year() > 9999 {
				t.Fatalf("%+v became %+v", click, again)
			}
		}
	})
}
