package link_test

import (
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestTagsKeepTheirColours(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		l := owner.Create(Vars{"url": "a.test", "tags": []string{"a", "b", "c", "d"}})
		others := other.Create(Vars{"url": "a.test", "tags": []string{"A"}})
		colorAfter := func(call string) string {
			return owner.Do(`mutation { ` + call + ` { tag { color } } }`).Get("tag.color").Str
		}
		automatic := Strings(owner.Read(l, "tagDetails { color }").Get("tagDetails.#.color"))

		Equal(t, colorAfter(`tagSetColor(name: "A", color: RED)`), "RED")
		Equal(t, colorAfter(`tagSetColor(name: "b", color: GRAY)`), "GRAY")
		Equal(t, colorAfter(`tagSetColor(name: "missing", color: RED)`), "")
		Equal(t, other.Read(others, "tagDetails { color }").Get("tagDetails.0.color").Str, automatic[0])
		Equal(t, owner.Read(l, "revision").Get("revision").Int(), 1)

		Equal(t, colorAfter(`tagRename(name: "a", newName: "A")`), "RED")
		Equal(t, colorAfter(`tagRename(name: "a", newName: "e")`), "RED")
		for _, name := range []string{"f", "g", "h", "c2"} { // Not all of these can have its colour by chance.
			Equal(t, colorAfter(`tagRename(name: "c", newName: "`+name+`")`), automatic[2])
			Equal(t, colorAfter(`tagRename(name: "`+name+`", newName: "c")`), automatic[2])
		}
		Equal(t, colorAfter(`tagMerge(names: ["e"], into: "b")`), "GRAY")
		Equal(t, colorAfter(`tagMerge(names: ["b", "c"], into: "new")`), "GRAY")
		Equal(t, owner.Read(l, "tagDetails { name color linkCount }").Get("tagDetails.#.@values").Raw,
			`[["d","`+automatic[3]+`",1],["new","GRAY",1]]`)
	})
}

func TestTagDetailsOfAPageAndWithoutTheRightToRead(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		untagged := owner.Create(Vars{"url": "a.test"})
		Equal(t, owner.Read(untagged, "tagDetails { name }").Get("tagDetails").Raw, "[]")
		owner.Create(Vars{"url": "b.test", "tags": []string{"y", "X"}})
		owner.Create(Vars{"url": "c.test", "tags": []string{"x"}})
		page := owner.Do(`{ links(orderBy: OLDEST) { nodes { tagDetails { name } } } }`)
		Equal(t, page.Get("nodes.#.tagDetails.#.name").Raw, `[[],["X","y"],["X"]]`)

		creator, _ := owner.NewToken("creator", "CREATE")
		const create = `mutation { linkCreate(input: {url: "d.test", tags: ["x"]}) {
			link { tagDetails { linkCount } } } }`
		Equal(t, creator.Try(create).Code(), "FORBIDDEN")
	})
}
