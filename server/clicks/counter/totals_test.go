package counter

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

func TestOnlyABatchOfManyLinksRoundsTheLastClicks(t *testing.T) {
	second := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	now := second.Add(1500 * time.Millisecond)
	db := openWithLinks(t, manyLinks+1, manyLinks+1)
	c, err := NewCounter(t.Context(), db, Options{
		Dir: t.TempDir(), MaxBytes: 1 << 30, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return now },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer c.writer.Close()
	// expect stores the clicks, and compares the first links' last clicks, in milliseconds after second.
	expect := func(want ...int64) {
		t.Helper()
		if err := c.current[0].catchUp(t.Context(), c.writer.End()); err != nil {
			t.Fatal(err)
		}
		const query = `SELECT (last_clicked_at - $1) / 1000 FROM links ORDER BY id LIMIT $2`
		got, err := database.QueryColumn[int64](t.Context(), db, query, second.UnixMicro(), len(want))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
	click := func(link int64, milliseconds time.Duration) {
		c.Record(Click{LinkID: link, CodeID: link, At: second.Add(milliseconds * time.Millisecond)})
	}

	click(1, -700)
	expect(-700)

	click(1, 0)
	click(2, 1)
	click(3, 1200) // The next second has not begun.
	for link := int64(4); link <= manyLinks+1; link++ {
		click(link, 400)
	}
	expect(0, 1000, 1200, 1000)
}
