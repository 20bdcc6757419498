package link

import (
	"reflect"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
)

func TestClassifyImportedLinks(t *testing.T) {
	const (
		ownerID       = 1
		menu, careers = "https://example.com/menu", "https://example.com/careers"
	)
	code := func(text string, anyCase bool) *ent.Code {
		return &ent.Code{Text: text, AnyCase: anyCase, Family: shortcode.Family("", text)}
	}
	link := func(url, title string, codes ...*ent.Code) *ent.Link {
		return &ent.Link{URL: url, Title: title, Edges: ent.LinkEdges{Codes: codes}}
	}

	u := &unitOfWork{caller: account.Caller{User: &ent.User{ID: ownerID}}, families: map[string][]*ent.Code{}}
	b := newImportBatch(u, fingerprints{})
	b.ownLinks[1] = &ent.Link{URLHash: hashText(menu)}
	b.ownLinks[2] = &ent.Link{URLHash: hashText(menu), Blocked: true}
	b.seen.add(link(menu, "Menu"))
	b.seenEarlier.add(link(careers, "", code("earlier", true)))
	for _, stored := range []*ent.Code{
		{Text: "own", AnyCase: true, LinkID: 1},
		{Text: "blocked", AnyCase: true, LinkID: 2},
		{Text: "theirs", AnyCase: true, LinkID: 3},
		{Text: "aB3", LinkID: 3},
		{Text: "purged", AnyCase: true, FormerOwnerID: ownerID},
		{Text: "gone", AnyCase: true, FormerOwnerID: 9},
	} {
		family := shortcode.Family("", stored.Text)
		u.families[family] = append(u.families[family], stored)
	}

	for name, c := range map[string]struct {
		link    *ent.Link
		outcome Outcome
		reason  string
	}{
		"no code, the same title":        {link(menu, "Menu"), Existing, ""},
		"no code, no title":              {link(menu, ""), Existing, ""},
		"no code, another title":         {link(menu, "Lunch"), New, ""},
		"a free code":                    {link(menu, "Menu", code("free", true)), New, ""},
		"the owner's code":               {link(menu, "", code("own", true)), Existing, ""},
		"the owner's code, elsewhere":    {link(careers, "", code("own", true)), Conflict, conflictDestination},
		"the owner's alias in capitals":  {link(menu, "", code("OWN", true)), Conflict, conflictLetterCase},
		"an exact twin of the owner's":   {link(careers, "", code("OWN", false)), New, ""},
		"an exact twin of a blocked one": {link(careers, "", code("BLOCKED", false)), Conflict, conflictTaken},
		"an exact twin of a stranger's":  {link(menu, "", code("THEIRS", false)), Conflict, conflictTaken},
		"beside a stranger's exact code": {link(menu, "", code("Ab3", false)), New, ""},
		"the owner's tombstone":          {link(menu, "", code("purged", true)), New, ""},
		"a stranger's tombstone":         {link(menu, "", code("gone", true)), Conflict, conflictTaken},
		"earlier in a dry run":           {link(careers, "", code("earlier", true)), Existing, ""},
		"capitals earlier in a dry run":  {link(careers, "", code("EARLIER", true)), Conflict, conflictLetterCase},
		"one code twice":                 {link(menu, "", code("x", true), code("X", true)), Invalid, "twice"},
		"one old code and one new": {
			link(menu, "", code("own", true), code("free", true)), Conflict, "without the code “free”",
		},
	} {
		outcome, reason := b.classify(c.link)
		if outcome != c.outcome || !strings.Contains(reason, c.reason) || c.reason == "" && reason != "" {
			t.Errorf("%s: got %s %q", name, outcome, reason)
		}
	}
}

func TestMeasuringAheadGivesTheSameCreation(t *testing.T) {
	im := &Importer{caller: account.Caller{User: &ent.User{Username: "ada"}, Credential: &ent.Credential{Name: "CI"}}}
	u := &unitOfWork{caller: im.caller}
	for _, storedTag := range []string{"news", "NEWS"} {
		row := &ImportRow{Link: newLink(), PasswordLeftOut: true}
		row.Link.URL, row.Link.TagNames = "https://example.com/", []string{"news"}
		row.Link.Edges.Codes = []*ent.Code{codeAt("", "first"), codeAt("", "second")}
		im.measureAhead(row)

		l := new(*row.Link)
		l.PrimaryCode, l.TagNames = "first", []string{storedTag}
		got, want := u.creationOfRow(row, l), u.creationOf(l, row.changes()...)
		if got.link != l || !reflect.DeepEqual(got, want) {
			t.Errorf("with the tag %s: got %+v, want %+v", storedTag, got, want)
		}
	}
}
