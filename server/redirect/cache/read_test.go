package cache

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
)

func TestCodesOfALongLinkShareItsTexts(t *testing.T) {
	r, db := withLink(t)
	write(t, db, func(tx *database.Tx) {
		tx.Link.Update().SetURL("https://example.com/" + strings.Repeat("x", 3000)).ExecX(t.Context())
		for i := range 99 {
			text := fmt.Sprint("channel", i)
			tx.Code.Create().SetText(text).SetFamily(text).SetAnyCase(true).SetLinkID(1).
				SetChannel(text).SetUtmSource(true).ExecX(t.Context())
			tx.Publish(database.Codes, text)
		}
	})
	copies := map[*byte]bool{}
	for i := range 99 {
		target := resolve(t, r, "", fmt.Sprint("channel", i))
		equal(t, target.Controls.Source, target.Text)
		copies[unsafe.StringData(target.Location[0])] = true
	}
	equal(t, []int64{int64(len(copies)), r.Queries()}, []int64{1, 2})
}

func TestMoreCodesThanOneQueryReturnsAreAllLoaded(t *testing.T) {
	r, db := withLink(t)
	const families = maxRows/50 + 1
	write(t, db, func(tx *database.Tx) {
		var rows []database.Row
		for i := range 50 * families {
			name := fmt.Sprint("f", i/50)
			text := name + strings.Repeat(".", i%50)
			rows = append(rows, database.Row{"family": name, "text": text, "any_case": false})
			tx.Publish(database.Codes, name)
		}
		equal(t, tx.Insert(t.Context(), "codes", rows), nil)
	})
	for i := range families {
		entries := r.known.entriesOf(fmt.Sprint("f", i))
		equal(t, len(entries) == 1 && len(entries[0].targets) == 50, true)
	}
}

func TestPreloadStopsAtItsAllowance(t *testing.T) {
	r, db := withLink(t)
	var keys []lookup
	write(t, db, func(tx *database.Tx) {
		for i := range 20 {
			text := fmt.Sprint("code", i)
			tx.Code.Create().SetText(text).SetFamily(text).SetAnyCase(true).SetLinkID(1).ExecX(t.Context())
			keys = append(keys, lookup{name: text})
		}
		tx.Link.Update().SetURL(strings.Repeat("x", 30_000)).ExecX(t.Context())
	})
	equal(t, r.preload(t.Context(), keys, placement{}, newAllowance(1<<20, 100_000)), nil)
	equal(t, held(r.known, 1), 4)
}

func TestVisitorDoesNotWaitInAnotherAddressesQueue(t *testing.T) {
	r, _ := withLink(t)
	flooding, cancel := context.WithCancel(fair.WithCaller(t.Context(), fair.Address("flooding")))
	endTurns, err := r.visitorTurns.Acquire(flooding, visitorLoads.PerCaller)
	equal(t, err, nil)
	defer endTurns()
	queued := make(chan error)
	go func() {
		_, err := r.Resolve(flooding, "", "menu")
		queued <- err
	}()
	for r.visitorTurns.Waiting() == 0 {
		runtime.Gosched()
	}

	target, err := r.Resolve(fair.WithCaller(t.Context(), fair.Address("quiet")), "", "menu")
	equal(t, err == nil && target.Text == "menu", true)
	cancel()
	equal(t, <-queued, ErrUnavailable)
}
