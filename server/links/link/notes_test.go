package link_test

import (
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestNotesAreCheckedSearchedAndCounted(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		for _, refused := range []string{strings.Repeat("é", 5001), "a bell\a"} {
			payload := owner.TryCreate(Vars{"url": "https://example.com/", "notes": refused})
			Equal(t, UserError(payload), "INVALID notes")
		}
		l := owner.Create(Vars{
			"url": "https://example.com/", "alias": "noted", "notes": " For the\r\n\tMÜNCHEN fair\n",
		})
		Equal(t, owner.Read(l, "notes").Get("notes").Str, "For the\n\tMÜNCHEN fair")
		Equal(t, listed(owner, "NEWEST", Vars{"search": "fair münchen"}), "noted of 1")
		NotContains(t, s.Visit(l.Path()+"+").Body, "fair")

		// The alias names a link with other notes, so reusing it would lose these.
		again := owner.TryCreate(Vars{"url": "https://example.com/", "alias": "noted", "notes": "Others"})
		Equal(t, UserError(again), "TAKEN alias")

		used := func() int64 { return owner.Do(`{ storage { usedBytes } }`).Get("usedBytes").Int() }
		before := used()
		Equal(t, UserError(owner.Change(l, "linkUpdate", `input: {notes: "`+strings.Repeat("é", 5000)+`"}`)), "")
		Equal(t, used()-before >= 3*10_000, true) // In the link, its search text and its history.

		owner.Change(l, "linkUpdate", `input: {notes: null}`)
		Equal(t, owner.Read(l, "notes").Get("notes").Raw, "null")
		Equal(t, listed(owner, "NEWEST", Vars{"search": "é"}), " of 0")
	})
}

func TestImportedNotes(t *testing.T) {
	owner := Start(t, config.Storage{DataDir: t.TempDir()}).SignUp("owner")
	owner.Import("code,url,Notes\na,a.test,\"One\r\nTwo\"\n", "")
	owner.Import("code,url,Title,Notes,Status\nb,b.test,Own,Three,archived\nc,c.test,,Four,active\n", "")
	owner.Import("code,url,Title,Comment,Archived\nd,d.test,Long,"+strings.Repeat("x", 5001)+",2024\n", "")
	owner.Create(Vars{"url": "e.test", "alias": "e", "notes": "No title"})
	const all = `{ links(orderBy: OLDEST) { nodes { title notes archived } } }`
	want := `[["One Two","One\nTwo",false],["Own","Three",true],["Four","Four",false],` +
		`["Long","` + strings.Repeat("x", 5000) + `",false],[null,"No title",false]]`
	Equal(t, owner.Do(all).Get("nodes.#.@values").Raw, want)

	for _, format := range []string{"csv", "jsonl"} {
		other := Start(t, config.Storage{DataDir: t.TempDir()}).SignUp("other")
		other.Import(owner.Export("format="+format).Body, "")
		Equal(t, other.Do(all).Get("nodes.#.@values").Raw, want)
	}
}

func TestAnImportSaysWhichNotesItLeavesOut(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		owner.Create(Vars{"url": "a.test", "alias": "a", "title": "T", "notes": "Stored"})
		const file = "code,url,title,notes\n" +
			"a,a.test,T,Stored\n" + "a,a.test,T,Other\n" + "a,a.test,T,\n" +
			",a.test,T,Stored\n" + ",a.test,T,Other\n" +
			"b,b.test,T,First\n" + "b,b.test,T,First\n" + "b,b.test,T,Second\n" + ",b.test,T,Second\n"
		for _, query := range []string{"dryRun=true", "", ""} {
			var warned []int64
			for _, row := range owner.Import(file, query).Get(`#(type=="row")#`).Array() {
				if strings.Contains(row.Get("warnings").Raw, "not with these notes") {
					warned = append(warned, row.Get("line").Int())
				}
			}
			Equal(t, warned, []int64{3, 6, 9, 10})
		}
		Equal(t, s.Rows("links"), 2)
	})
}
