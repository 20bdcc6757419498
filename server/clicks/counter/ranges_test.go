package counter

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestALargeBatchYieldsEachClickOnceInFewReadings(t *testing.T) {
	const resumeAfter = 500
	random := rand.New(rand.NewPCG(5, 6))
	for _, c := range []struct {
		name   string
		clicks int
		// maxNarrowed is how many readings may outgrow their range. The first has no estimate, and always does.
		maxReadings, maxNarrowed int
		link                     func(i int) int64
	}{
		{"many links", 9 * maxLinks, 4, 1, func(int) int64 { return 1 + random.Int64N(3*maxLinks) }},
		{"many clicks", 1_500_000, 6, 1, func(int) int64 { return 1 + random.Int64N(1+random.Int64N(10_000)) }},
		{"scattered ids", 3 * maxLinks, 4, 1, func(int) int64 { return 1 + random.Int64N(1<<(20+random.IntN(40))) }},
		{"one busy link", 600_000, 3, 3, func(i int) int64 { return 1000 + int64(i%2*(i%999-499)) }},
		{"biased samples", 3 * maxLinks, 5, 5, func(i int) int64 { return 1000 + int64(i*min(1, i%sampleInterval)) }},
	} {
		var records [][]byte
		want := map[int64]int{}
		for i := range c.clicks {
			click := Click{LinkID: c.link(i), CodeID: 1, At: releasedClick.At.Add(time.Duration(i) * time.Millisecond)}
			records = append(records, click.Append(nil))
			if click.LinkID > resumeAfter {
				want[click.LinkID]++
			}
		}
		got := map[int64]int{}
		var order []int64
		readings, narrowed := 0, 0
		for b := newBatch(resumeAfter); ; b.startNextLinks() {
			readings++
			planned := b.upTo
			for _, record := range records {
				b.add(record)
			}
			if b.upTo != planned {
				narrowed++
			}
			if len(b.links) > maxLinks || b.clickBytes > b.clickLimit() && len(b.links) > 1 {
				t.Errorf("%s: it holds %d links in %d bytes", c.name, len(b.links), b.clickBytes)
			}
			order = append(order, b.linkIDs()...)
			for id, g := range b.links {
				for range g.Times() {
					got[id]++
				}
			}
			if b.hasLastLinks() {
				break
			}
		}
		if !maps.Equal(got, want) || !slices.IsSorted(order) {
			t.Errorf("%s: it gave %d of %d links; sorted: %v", c.name, len(got), len(want), slices.IsSorted(order))
		}
		if readings < 2 || readings > c.maxReadings || narrowed > c.maxNarrowed {
			t.Errorf("%s: %d readings, of which %d outgrew their range", c.name, readings, narrowed)
		}
	}
}
