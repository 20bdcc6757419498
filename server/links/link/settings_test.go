package link

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
)

func randomLink(random *rand.Rand) *ent.Link {
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	optionalTime := func() *time.Time {
		if random.IntN(2) == 0 {
			return nil
		}
		return new(time.UnixMicro(1e15 + random.Int64N(3)).UTC())
	}
	l := &ent.Link{
		URL:            pick("https://a.example/", "https://b.example/?<&>"),
		PrimaryCode:    pick("a", "é"),
		Title:          pick("", "null", `""`, "[]"),
		TagNames:       [][]string{nil, {"a"}, {"a", "b"}}[random.IntN(3)],
		StartsAt:       optionalTime(),
		ExpiresAt:      optionalTime(),
		FallbackURL:    pick("", "https://c.example/"),
		RedirectStatus: 301 + random.IntN(2),
		MaxClicks:      []*int{nil, new(1), new(2)}[random.IntN(3)],
		Enabled:        random.IntN(2) == 0,
		ForwardQuery:   random.IntN(2) == 0,
	}
	for range random.IntN(3) {
		l.Rules = append(l.Rules, &schema.Rule{
			URL: pick("https://d.example/", "https://e.example/"), Countries: []string{pick("DE", "FR")},
			From: optionalTime(),
		})
	}
	return l
}

func TestUndoingChangesGivesTheEarlierLink(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		before, after := randomLink(random), randomLink(random)
		changes := differences(before, after)
		if has, err := stillHas(after, changes); !has || err != nil {
			t.Fatalf("%v does not have its own changes %s: %v", after, changes, err)
		}
		if has, _ := stillHas(before, changes); has && len(changes) > 0 {
			t.Fatalf("%v has the changes %s before they were made", before, changes)
		}

		original := after.String()
		undone := new(*after)
		if err := undoChanges(undone, changes); err != nil || !reflect.DeepEqual(undone, before) {
			t.Fatalf("got %v, %v; want %v", undone, err, before)
		}
		if again := differences(before, after); after.String() != original || !reflect.DeepEqual(again, changes) {
			t.Fatalf("undoing a copy changed the link that it shares memory with: %s", again)
		}
	}
}

func TestHistoryKeepsItsStoredForm(t *testing.T) {
	before := &ent.Link{URL: "https://a.example/", Title: "Old", Enabled: true, PasswordHash: "secret hash"}
	after := &ent.Link{URL: "https://a.example/", TagNames: []string{"x"}, ExpiresAt: new(time.Unix(1e9, 0).UTC())}
	after.Edges.Codes = []*ent.Code{{Text: "plain"}, {Text: "scan", Channel: new("qr")}}
	got, err := json.Marshal(differences(before, after))
	const want = `[{"field":"title","before":"Old"},{"field":"tags","after":["x"]},` +
		`{"field":"expiresAt","after":"2001-09-09T01:46:40Z"},{"field":"enabled","before":true,"after":false},` +
		`{"field":"password","before":"set"},{"field":"channels","after":["qr"]}]`
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestEmptyListsAndZonesAreNoDifference(t *testing.T) {
	at := time.Unix(1e9, 0)
	a := &ent.Link{StartsAt: new(at.UTC())}
	b := &ent.Link{StartsAt: new(at.In(time.FixedZone("", 3600))), TagNames: []string{}, Rules: []*schema.Rule{}}
	if visitorBehaviour(a) != visitorBehaviour(b) {
		t.Errorf("%q differs from %q", visitorBehaviour(a), visitorBehaviour(b))
	}
	b.StartsAt = a.StartsAt
	if changes := differences(a, b); len(changes) > 0 {
		t.Errorf("got %s", changes)
	}
}

func TestStoredHashOfADestination(t *testing.T) {
	// These are the first eight bytes of the SHA-256 of "abc".
	if got := uint64(hashText("abc")); got != 0xba7816bf8f01cfea {
		t.Errorf("got %x", got)
	}
}
