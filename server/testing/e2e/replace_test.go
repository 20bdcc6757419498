package e2e

import (
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestReplacementSaysWhatItLeaves(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		plain := owner.Create(Vars{"url": "https://old.example.org/a", "alias": "plain"})
		mixed := owner.Create(Vars{"url": "https://Old.Example.org/b", "alias": "mixed"})
		trashed := owner.Create(Vars{"url": "https://old.example.org/c", "tags": []string{"print"}})
		owner.Change(trashed, "linkTrash", "")
		owner.Do(`mutation { linksSetArchived(ids: ["` + plain.ID + `"], archived: true) { __typename } }`)
		input := func(options string) string {
			return `(input: {find: "old.example.org", replace: "new.example.org" ` + options + `})`
		}

		for options, want := range map[string]string{
			``:                            "[1,1]",
			`ignoreHostCase: true`:        "[2,1]",
			`includeTrashed: true`:        "[2,0]",
			`ids: ["` + trashed.ID + `"]`: "[0,1]",
			`ids: ["` + trashed.ID + `"], includeTrashed: true`: "[1,0]",
			`filter: {tags: ["print"]}`:                         "[0,1]",
			`filter: {search: "org/c"}`:                         "[0,1]",
			`filter: {search: "org/a"}`:                         "[1,0]",
			`filter: {status: [TRASHED]}`:                       "[1,0]",
			`filter: {status: [ACTIVE]}, includeTrashed: true`:  "[1,0]",
		} {
			preview := owner.Do(`{ linksReplacePreview` + input(options) + ` { changed leftInTrash } }`)
			Equal(t, options+preview.Get("[changed,leftInTrash]").Raw, options+want)
		}

		const fields = ` { replacementId changed leftInTrash skippedLinks { linkId shortUrl reason } } }`
		done := owner.Do(`mutation { linksReplace` + input(`ignoreHostCase: true`) + fields)
		Equal(t, done.Get("[changed,leftInTrash,skippedLinks]").Raw, "[2,1,[]]")
		Equal(t, s.Visit(mixed.Path()).Location(), "https://new.example.org/b")
		Equal(t, owner.Read(trashed, "url").Get("url").Str, "https://old.example.org/c")

		owner.Change(plain, "linkUpdate", `input: {url: "https://mine.example.org/"}`)
		undo := `mutation { linksReplaceUndo(replacementId: ` + done.Get("replacementId").Raw + `)` + fields
		undone := owner.Do(undo)
		Equal(t, undone.Get("[changed,skippedLinks.#.linkId]").Raw, `[1,["`+plain.ID+`"]]`)
		Equal(t, undone.Get("skippedLinks.0.shortUrl").Str, owner.Read(plain, "shortUrl").Get("shortUrl").Str)
		Contains(t, undone.Get("skippedLinks.0.reason").Str, "edited since")
		Equal(t, s.Visit(mixed.Path()).Location(), "https://Old.Example.org/b")

		Equal(t, owner.Do(undo).Get("[changed,skippedLinks.#.reason]").Raw,
			`[0,["Its destination has been edited since.","It already has its old destination back."]]`)
	})
}
