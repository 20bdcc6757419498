package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestUpdateKeepsWhatIsOmittedAndClearsNull(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{
			"url":       pageURL,
			"title":     "Old",
			"tags":      []string{"b", "A", "a", " "},
			"expiresAt": "2999-01-01T01:00:00+01:00",
		})
		s.Visit(l.Path())
		owner.Change(l, "linkUpdate", `input: {url: "example.org"}`)
		Equal(t, s.Visit(l.Path()).Location(), "https://example.org")
		owner.AwaitClicks(l, 2, 0)
		const fields = "title tags expiresAt"
		kept := `{"title":"Old","tags":["A","b"],"expiresAt":"2999-01-01T00:00:00Z"}`
		Equal(t, owner.Read(l, fields).Raw, kept)
		Equal(t, UserError(owner.Change(l, "linkUpdate", `input: {url: null}`)), "INVALID url")
		badStatus := owner.Change(l, "linkUpdate", `input: {title: "New", redirectStatus: 303}`)
		Equal(t, UserError(badStatus), "INVALID redirectStatus")
		Equal(t, owner.Read(l, fields).Raw, kept)

		expired := owner.Change(l, "linkUpdate", `input: {expiresAt: "2001-01-01T00:00:00Z"}`)
		Equal(t, expired.Get("link.status").Str, "EXPIRED")
		Equal(t, s.Visit(l.Path()).Status, 404)
		owner.Change(l, "linkUpdate", `input: {title: null, tags: null, expiresAt: null}`)
		Equal(t, owner.Read(l, fields+" clicks").Raw, `{"title":null,"tags":[],"expiresAt":null,"clicks":2}`)
		Equal(t, s.Visit(l.Path()).Status, 302)
	})
}

func TestPermanentRedirectsHaveABoundedLifetime(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		for status, cache := range map[int]string{
			301: "private, max-age=3600",
			302: "no-store",
			307: "no-store",
			308: "private, max-age=3600",
		} {
			answer := s.Visit(owner.Create(Vars{"url": pageURL, "redirectStatus": status}).Path())
			Equal(t, []any{answer.Status, answer.Header.Get("Cache-Control")}, []any{status, cache})
		}
		brief := owner.Create(Vars{"url": pageURL, "redirectStatus": 301, "expiresAt": s.In(10 * time.Minute)})
		Contains(t, s.Visit(brief.Path()).Header.Get("Cache-Control"), "max-age=5")
	})
}

func TestOldCodesKeepWorking(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		rival := owner.Create(Vars{"url": pageURL + "rival", "alias": "rival"})
		check := func(alias, id string) string {
			const query = `query($a: String!, $id: ID) { aliasCheck(alias: $a, linkId: $id) { userErrors { code } } }`
			return UserError(owner.Do(query, Vars{"a": alias, "id": id}))
		}
		Equal(t, check("menu", ""), "")
		Equal(t, check("RIVAL", l.ID), "TAKEN")
		Equal(t, check("RIVAL", rival.ID), "")
		Equal(t, check("api", ""), "RESERVED")
		Equal(t, check("a b", ""), "INVALID")

		Equal(t, s.Visit("/menu").Status, 404)
		Equal(t, owner.Change(l, "linkAliasAdd", `alias: "menu"`).Get("link.code").Str, "menu")
		Equal(t, UserError(owner.Change(l, "linkAliasAdd", `alias: "Rival"`)), "TAKEN alias")
		Equal(t, s.Visit("/menu").Location(), pageURL)
		Equal(t, s.Visit(l.Path()).Location(), pageURL)
		Equal(t, s.Visit("/rival").Location(), pageURL+"rival")
		owner.AwaitClicks(l, 2, 0)

		owner.Change(l, "linkAliasAdd", `alias: "Menu"`)
		Equal(t, owner.Read(l, "code codes { code clicks }").Raw,
			`{"code":"Menu","codes":[{"code":"`+l.Code+`","clicks":1},{"code":"Menu","clicks":1}]}`)
		Equal(t, owner.Change(l, "linkPrimaryCodeSet", `code: "`+l.Code+`"`).Get("link.code").Str, l.Code)
		Equal(t, UserError(owner.Change(l, "linkPrimaryCodeSet", `code: "rival"`)), "NOT_FOUND code")
	})
}

func TestChannels(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL + "?a=%2B#top"})
		owner.Change(l, "linkChannelsAdd", `channels: ["Telegram", "telegram"]`)
		owner.Change(l, "linkChannelsAdd", `channels: ["telegram", "news & more"], utmSource: true`)
		codes := owner.Read(l, "codes { code channel }").Get("codes")
		Equal(t, codes.Get("#.channel").Raw, `[null,"telegram","news & more"]`)
		Equal(t, s.Visit("/"+codes.Get("1.code").Str).Location(), pageURL+"?a=%2B#top")
		news := "/" + codes.Get("2.code").Str
		Equal(t, s.Visit(news).Location(), pageURL+"?a=%2B&utm_source=news+%26+more#top")
		owner.Change(l, "linkUpdate", `input: {url: "https://example.com/?utm_source=own"}`)
		Equal(t, s.Visit(news).Location(), pageURL+"?utm_source=own")
		owner.AwaitClicks(l, 3, 0)
		Equal(t, owner.Read(l, "code codes { clicks }").Get("[code,codes.#.clicks]").Raw, `["`+l.Code+`",[0,1,2]]`)

		var many []string
		for i := range 98 {
			many = append(many, fmt.Sprintf(`"c%d"`, i))
		}
		tooMany := owner.Change(l, "linkChannelsAdd", "channels: ["+strings.Join(many, ",")+"]")
		Equal(t, UserError(tooMany), "INVALID channels")
	})
}

func TestTrashAndTombstones(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		l := owner.Create(Vars{"url": pageURL, "alias": "sale", "tags": []string{"shop"}})
		Equal(t, UserError(owner.Do(`mutation { linkPurge(id: "`+l.ID+`") { userErrors { code } } }`)), "INVALID")
		Equal(t, owner.Change(l, "linkTrash", "").Get("link.status").Str, "TRASHED")
		Equal(t, s.Visit("/sale").Status, 404)
		Equal(t, owner.Do(`{ tags { nodes { linkCount } } }`).Get("nodes.0.linkCount").Raw, "0")
		owner.Change(l, "linkRestore", "")
		Equal(t, s.Visit("/sale").Status, 302)

		owner.Change(l, "linkTrash", "")
		Equal(t, owner.Do(`mutation { linkPurge(id: "`+l.ID+`") { purgedId } }`).Get("purgedId").Str, l.ID)
		Equal(t, []any{s.Visit("/sale").Status, owner.Read(l, "id").Raw}, []any{404, "null"})
		Equal(t, s.Rows("tags", "link_events", "link_texts"), 0)
		Equal(t, UserError(other.TryCreate(Vars{"url": pageURL, "alias": "SALE"})), "TAKEN alias")
		owner.Create(Vars{"url": pageURL + "again", "alias": "Sale"})
		Equal(t, s.Visit("/sale").Location(), pageURL+"again")
	})
}

func TestPurgedCodeNeverReachesAnotherOwner(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		alias := strings.ToLower(l.Code)
		if alias == l.Code {
			alias = strings.ToUpper(l.Code)
		}
		s.SignUp("other").Create(Vars{"url": pageURL, "alias": alias})
		owner.Change(l, "linkTrash", "")
		owner.Do(`mutation { linkPurge(id: "` + l.ID + `") { purgedId } }`)
		Equal(t, []int{s.Visit(l.Path()).Status, s.Visit("/" + alias).Status}, []int{404, 302})
	}, "--code-length=12")
}

func TestHistoryAndRevert(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		program, _ := owner.NewToken("deploy", "WRITE")
		l := owner.Create(Vars{"url": pageURL, "alias": "one", "tags": []string{"a", "b"}})
		const state = "url code title tags expiresAt redirectStatus enabled"
		original := owner.Read(l, state).Raw
		program.Change(l, "linkUpdate", `input: {url: "example.org", title: "New", tags: ["c"],
			expiresAt: "2999-01-01T00:00:00Z", redirectStatus: 308}`)
		owner.Change(l, "linkAliasAdd", `alias: "two"`)
		owner.Change(l, "linkSetEnabled", "enabled: false")
		owner.Change(l, "linkSetEnabled", "enabled: false")
		latest := owner.Read(l, state).Raw

		const history = "history { nodes { id kind username tokenName changes { field before after } } }"
		events := owner.Read(l, history).Get("history.nodes")
		Equal(t, events.Get("#.[kind,username,tokenName]").Raw,
			`[["UPDATED","owner",null],["CODES_ADDED","owner",null],`+
				`["UPDATED","owner","deploy"],["CREATED","owner",null]]`)
		Equal(t, events.Get("2.changes.#.[field,before,after]").Raw,
			`[["url","https://example.com/","https://example.org"],["title",null,"New"],`+
				`["tags","a, b","c"],["expiresAt",null,"2999-01-01T00:00:00Z"],["redirectStatus","302","308"]]`)

		owner.Change(l, "linkRevert", "eventId: "+events.Get("3.id").Raw)
		Equal(t, owner.Read(l, state).Raw, original)
		Equal(t, s.Visit("/two").Location(), pageURL)
		owner.Change(l, "linkRevert", "eventId: "+events.Get("0.id").Raw)
		Equal(t, owner.Read(l, state).Raw, latest)
		unrelated := owner.Create(Vars{"url": pageURL})
		refused := owner.Change(unrelated, "linkRevert", "eventId: "+events.Get("0.id").Raw)
		Equal(t, UserError(refused), "NOT_FOUND eventId")

		first := owner.Read(l, "history(first: 4) { totalCount pageInfo { endCursor hasNextPage } }").Get("history")
		Equal(t, first.Get("[totalCount,pageInfo.hasNextPage]").Raw, "[6,true]")
		cursor := first.Get("pageInfo.endCursor").Raw
		older := owner.Read(l, "history(after: "+cursor+") { nodes { kind } }")
		Equal(t, older.Get("history.nodes.#.kind").Raw, `["UPDATED","CREATED"]`)
		newer := owner.Read(l, "history(last: 2, before: "+cursor+") { nodes { kind } }")
		Equal(t, newer.Get("history.nodes.#.kind").Raw, `["REVERTED","UPDATED"]`)
	})
}

func TestTags(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		links := Concurrently(10, func(i int) Link {
			return owner.Create(Vars{"url": fmt.Sprint(pageURL, i), "tags": []string{"Über"}})
		})
		tags := func() string {
			return owner.Do(`{ tags { nodes { name linkCount } } }`).Get("nodes.#.[name,linkCount]").Raw
		}
		change := func(call string) string {
			return UserError(owner.Do("mutation { " + call + " { userErrors { code } } }"))
		}
		Equal(t, tags(), `[["Über",10]]`)
		owner.Change(links[0], "linkUpdate", `input: {tags: ["üBER", "print"]}`)
		owner.Change(links[1], "linkUpdate", `input: {tags: ["shop"]}`)
		Equal(t, tags(), `[["print",1],["shop",1],["Über",9]]`)
		Equal(t, owner.Do(`{ tags(search: "ÜB") { totalCount } }`).Get("totalCount").Int(), 1)

		Equal(t, change(`tagRename(name: "print", newName: "SHOP")`), "TAKEN")
		Equal(t, change(`tagRename(name: "über", newName: "ÜBER")`), "")
		Equal(t, change(`tagRename(name: "print", newName: "paper")`), "")
		Equal(t, owner.Read(links[0], "tags").Raw, `{"tags":["paper","ÜBER"]}`)
		Equal(t, search(owner, Vars{"search": "paper"}), []string{links[0].ID})
		Equal(t, change(`tagMerge(names: ["paper", "shop", "über"], into: "Shop")`), "")
		Equal(t, tags(), `[["shop",10]]`)
		Equal(t, change(`tagDelete(name: "shop")`), "")
		Equal(t, []string{tags(), owner.Read(links[0], "tags").Raw}, []string{"[]", `{"tags":[]}`})
	})
}
