package cache

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

func withLink(t *testing.T) (*Resolver, *database.DB) {
	ctx := t.Context()
	db, err := database.Open(ctx, database.Location{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	write(t, db, func(tx *database.Tx) {
		now := time.Now()
		user := tx.User.Create().SetUsername("a").SetUsernameKey("a").SetPasswordHash("").SetCreatedAt(now).SaveX(ctx)
		link := tx.Link.Create().SetOwner(user).SetURL("old").SetURLHash(0).SetPrimaryCode("menu").
			SetLastClickedAt(now).SetCreatedAt(now).SetUpdatedAt(now).SaveX(ctx)
		tx.Code.Create().SetText("menu").SetFamily("menu").SetAnyCase(true).SetLink(link).ExecX(ctx)
	})
	r, err := NewResolver(db, 1<<20, "", slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r, db
}

func write(t *testing.T, db *database.DB, change func(*database.Tx)) {
	if err := db.Write(t.Context(), func(tx *database.Tx) error { change(tx); return nil }); err != nil {
		t.Fatal(err)
	}
}

func TestChangeWinsAgainstAPendingLoad(t *testing.T) {
	r, db := withLink(t)
	slow := r.startLoad(lookup{"menu", "menu"})
	slow.done = make(chan struct{})
	var stale *family
	_, err := r.read(t.Context(), db.Lookups, []lookup{slow.lookup}, nil, func(f *family) { stale = f })
	write(t, db, func(tx *database.Tx) {
		tx.Link.Update().SetURL("new").ExecX(t.Context())
		tx.Publish(database.Codes, "menu")
	})
	r.finishVisitorLoad(slow, stale, err)

	target, _ := r.Resolve(t.Context(), "", "menu")
	if slow.found.targets[0].Location[0] != "old" || target.Location[0] != "new" {
		t.Fatalf("the slow lookup found %+v, and the next one %+v", slow.found, target)
	}
}

func TestLookupsThatShareAQueryEachGetTheirOwnEntry(t *testing.T) {
	r, db := withLink(t)
	write(t, db, func(tx *database.Tx) { // A long link makes the family "pair" split.
		ctx, now := t.Context(), time.Now()
		for code, url := range map[string]string{"Pair": "short", "pAIR": strings.Repeat("long", longBytes)} {
			link := tx.Link.Create().SetOwnerID(1).SetURL(url).SetURLHash(0).SetPrimaryCode(code).
				SetLastClickedAt(now).SetCreatedAt(now).SetUpdatedAt(now).SaveX(ctx)
			tx.Code.Create().SetText(code).SetFamily("pair").SetAnyCase(false).SetLink(link).ExecX(ctx)
		}
	})
	want := map[string]string{"menu": "old", "MENU": "old", "Pair": "sho", "pAIR": "lon", "pair": "", "other": ""}
	var reads []*visitorRead
	for address := range want {
		reads = append(reads, &visitorRead{lookup: lookup{strings.ToLower(address), address}})
	}
	if err := r.readForVisitors(t.Context(), struct{}{}, reads); err != nil || r.Queries() != 2 {
		t.Fatalf("%v, after %d queries", err, r.Queries())
	}
	for _, read := range reads {
		got := ""
		if read.found != nil && read.found.match(read.address) != nil {
			got = read.found.match(read.address).Location[0][:3]
		}
		if got != want[read.address] || read.err != nil {
			t.Errorf("%s leads to %q, with the error %v", read.address, got, read.err)
		}
	}
}

func TestCachedLookupAllocatesNothing(t *testing.T) {
	r, _ := withLink(t)
	var target *Target
	ctx := t.Context()
	if n := testing.AllocsPerRun(1000, func() { target, _ = r.Resolve(ctx, "", "MENU.") }); n != 0 || target == nil {
		t.Fatalf("%v allocations", n)
	}
}
