package e2e

import (
	"fmt"
	"image/png"
	"net/url"
	"strings"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestRESTCreatesChangesAndTrashesALink(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		c := newDocumentedClient(t, owner)
		made := c.must(201, "POST /links", `{"url": "example.com/?a=1&b=2", "alias": "spring/poster", "title": "Sale",
			"notes": "Two\nlines", "tags": ["b", "a"], "expiresAt": "2200-01-01T02:00:00+02:00", "maxClicks": 5,
			"variants": [{"url": "example.com/b", "weight": 2}],
			"rules": [{"url": "example.com/de", "countries": ["DE"], "weekdays": ["MONDAY"], "from": null}]}`)
		link := Link{ID: made.Get("id").Str, Code: made.Get("code").Str}
		path := "/links/" + link.ID
		Equal(t, made.Location(), "/api/v1"+path)
		Contains(t, made.Body, "https://example.com/?a=1&b=2")
		for name, value := range made.Map() {
			if name != "rules" && name != "variants" && name != "socialCard" {
				Equal(t, value.Value(), owner.Read(link, name).Get(name).Value())
			}
		}
		Equal(t, made.Get("variants").Raw, `[{"url":"https://example.com/b","weight":2}]`)
		Equal(t, made.Get("rules.0.url").Str, "https://example.com/de")
		Equal(t, c.must(200, "GET "+path, "").Body, made.Body)
		Equal(t, c.must(200, "GET /links/lookup?code=spring%2Fposter", "").Body, made.Body)

		changed := c.must(200, "PATCH "+path, `{"title": null, "expiresAt": null, "rules": null, "password": "secret",
			"enabled": false, "archived": true, "expectedRevision": 1}`)
		Equal(t, changed.Get("[title,expiresAt,rules,hasPassword,status,archived,revision,tags,maxClicks]").Raw,
			`[null,null,[],true,"DISABLED",true,2,["a","b"],5]`)
		Equal(t, s.Visit(link.Path()).Location(), "")
		Equal(t, c.send("PATCH "+path, `{"title": "Old", "expectedRevision": 1}`).problem(),
			"409 STALE expectedRevision")
		Equal(t, c.send("PATCH "+path, `{"enabled": true, "url": null}`).problem(), "422 INVALID url")
		Equal(t, c.must(200, "PATCH "+path, `{}`).Body, changed.Body)
		c.must(200, "PATCH "+path, `{"enabled": true, "password": null}`,
			"Content-Type", "application/merge-patch+json")

		for range 2 {
			Equal(t, c.must(200, "DELETE "+path, "").Get("status").Str, "TRASHED")
		}
		Equal(t, c.must(200, "GET /links", "").Body, `{"items":[],"nextCursor":null}`+"\n")
		Equal(t, c.must(200, "POST "+path+"/restore", "").Get("status").Str, "ACTIVE")
		Equal(t, s.Visit(link.Path()).Status, 302)

		first := c.must(201, "POST /links", `{"url": "example.com/plain"}`)
		Equal(t, c.must(200, "POST /links", `{"url": "example.com/plain", "alias": null}`).Body, first.Body)
		c.must(201, "POST /links", `{"url": "example.com/plain", "reuse": false}`)
		Equal(t, c.send("POST /links", `{"url": "example.com", "alias": "spring/poster"}`).problem(), "409 TAKEN alias")

		Equal(t, c.send("PATCH "+path, `{"title": "Lost", "alias": "`+first.Get("code").Str+`"}`).problem(),
			"409 TAKEN alias")
		renamed := c.must(200, "PATCH /links/"+first.Get("id").Str, `{"title": "Kept", "alias": "plain"}`)
		Equal(t, renamed.Get("[code,title,revision]").Raw, `["plain","Kept",2]`)
		Equal(t, s.Visit("/"+first.Get("code").Str).Status, 302)

		token, _ := owner.NewToken("Reader", "READ")
		scanAsReader := func() string {
			picture, err := png.Decode(strings.NewReader(c.as(token).must(200, "GET "+path+"/qr?format=PNG", "").Body))
			Must(t, err)
			return decodeQR(t, picture)
		}
		Equal(t, scanAsReader(), made.Get("shortUrl").Str)
		Equal(t, owner.Read(link, "title codes { code }").Get("[title,codes.#]").Raw, "[null,1]")

		svg := c.must(200, "GET "+path+"/qr", "")
		Contains(t, svg.Body, `width="512"`)
		Equal(t, svg.Header.Get("Content-Security-Policy"), "default-src 'none'; sandbox")
		Equal(t, svg.Header.Get("Content-Disposition"), "attachment; filename=spring_poster.svg")
		picture, err := png.Decode(strings.NewReader(c.must(200, "GET "+path+"/qr?format=PNG&size=300", "").Body))
		Must(t, err)
		Equal(t, picture.Bounds().Dx(), 300)
		channel := owner.Read(link, "codes { channel shortUrl }").Get(`codes.#(channel=="qr").shortUrl`).Str
		Equal(t, []string{decodeQR(t, picture), scanAsReader()}, []string{channel, channel})
		Equal(t, c.send("GET "+path+"/qr?size=5000", "").problem(), "422 INVALID size")
	})
}

func TestARefusedChangeClaimsNoAlias(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		purged := owner.Create(Vars{"url": pageURL, "alias": "sale"})
		owner.Change(purged, "linkTrash", "")
		owner.Do(`mutation($id: ID!) { linkPurge(id: $id) { __typename } }`, Vars{"id": purged.ID})
		owner.Create(Vars{"url": pageURL, "externalId": "taken"})
		l := owner.Create(Vars{"url": pageURL, "alias": "menu", "externalId": "menu", "tags": []string{"crm"}})

		c := newDocumentedClient(t, owner)
		for _, alias := range []string{"sale", "Menu"} {
			Equal(t, c.send("PATCH /links/"+l.ID, `{"alias": "`+alias+`", "externalId": "taken"}`).problem(),
				"409 TAKEN externalId")
		}
		// The token's own tag is one too many.
		limited, _ := owner.NewTokenFrom(Vars{"name": "crm", "scopes": []string{"WRITE"}, "tag": "crm"})
		var tags []string
		for i := range 50 {
			tags = append(tags, fmt.Sprint("tag", i))
		}
		input := Vars{"url": pageURL, "externalId": "menu", "alias": "MENU", "tags": tags}
		Equal(t, UserError(upsertLink(limited, input)), "INVALID tags")

		Equal(t, UserError(other.TryCreate(Vars{"url": pageURL, "alias": "sale"})), "TAKEN alias")
		Equal(t, owner.Read(l, "codes { code }").Get("codes.#.code").Raw, `["menu"]`)
	})
}

func TestRESTUpsertsAndRetries(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		c := newDocumentedClient(t, s.SignUp("owner"))
		const body = `{"url": "example.com/once", "reuse": false}`
		answers := Concurrently(6, func(int) string {
			return c.must(201, "POST /links", body, "Idempotency-Key", "key-1").Body
		})
		Equal(t, len(CountEach(answers)), 1)
		Equal(t, c.must(201, "POST /links", `{"reuse":false,"url":"example.com/once"}`,
			"Idempotency-Key", `"key-1"`).Body, answers[0])
		for _, key := range []string{"key-1", "has space", strings.Repeat("k", 256)} {
			Equal(t, c.send("POST /links", `{"url": "example.com/other"}`, "Idempotency-Key", key).problem(),
				"422 INVALID Idempotency-Key")
		}
		Equal(t, s.Rows("links"), 1)
		c.must(422, "POST /links", `{"url": "not a URL"}`, "Idempotency-Key", "key-2")
		c.must(201, "POST /links", body, "Idempotency-Key", "key-2")

		const id = `"externalId": "crm/../7 ü"`
		made := c.must(201, "PUT /links/upsert", `{`+id+`, "url": "example.com/1", "title": "Kept", "notes": "Gone"}`)
		again := c.must(200, "PUT /links/upsert", `{`+id+`, "url": "example.com/2", "notes": null}`)
		Equal(t, again.Get("[id,url,title,notes]").Raw, `[`+made.Get("id").Raw+`,"https://example.com/2","Kept",null]`)
		Equal(t, c.must(200, "GET /links/lookup?externalId="+url.QueryEscape("crm/../7 ü"), "").Body, again.Body)
		Equal(t, c.send("GET /links/lookup?externalId=other", "").problem(), "404 NOT_FOUND")
		Equal(t, c.send("PUT /links/upsert", `{"url": "example.com"}`).problem(), "422 INVALID externalId")
		Equal(t, c.send("POST /links", `{`+id+`, "url": "example.com/3"}`).problem(), "409 TAKEN externalId")
	})
}

func TestRESTListsFiltersAndCounts(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner").NewTeam("Shop")
		c := newDocumentedClient(t, owner)
		one := owner.Create(Vars{"url": "example.com/apple", "alias": "one", "tags": []string{"a, b", "x/y"}})
		two := owner.Create(Vars{"url": "example.com/pear", "alias": "two", "tags": []string{"x/y"}})
		s.Advance(time.Hour)
		three := owner.Create(Vars{"url": "example.com/plum", "alias": "three"})
		c.must(200, "PATCH /links/"+two.ID, `{"archived": true}`)
		c.must(200, "PATCH /links/"+three.ID, `{"enabled": false}`)
		s.Visit(one.Path(), "Referer", "https://news.example/")
		s.Visit(one.Path())
		s.Visit(two.Path())
		owner.AwaitClicks(one, 2, 0)
		owner.AwaitClicks(two, 1, 0)
		between := url.QueryEscape(s.In(-time.Minute))
		for query, want := range map[string]string{
			"search=&cursor=&archived=":      "three two one",
			"orderBy=OLDEST":                 "one two three",
			"orderBy=MOST_CLICKED":           "one two three",
			"search=PEAR":                    "two",
			"tags=x/y":                       "two one",
			"tags=&tags=x/y&tags=a,+b":       "one",
			"status=DISABLED&status=EXPIRED": "three",
			"archived=false":                 "three one",
			"archived=true":                  "two",
			"maxClicks=0":                    "three",
			"minClicks=2":                    "one",
			"createdFrom=" + between:         "three",
			"createdBefore=" + between:       "two one",
			"creatorId=" + owner.UserID():    "three two one",
			"creatorId=999":                  "",
		} {
			codes := Strings(c.must(200, "GET /links?"+query, "").Get("items.#.code"))
			Equal(t, query+": "+strings.Join(codes, " "), query+": "+want)
		}
		first := c.must(200, "GET /links?limit=2&count=true", "")
		Equal(t, first.Get("[items.#,totalCount]").Raw, "[2,3]")
		next := "GET /links?limit=2&cursor=" + first.Get("nextCursor").Str
		Equal(t, c.must(200, next, "").Get("[items.#.code,nextCursor]").Raw, `[["one"],null]`)
		Equal(t, c.send(next+"&orderBy=OLDEST", "").problem(), "400 BAD_REQUEST")
		Equal(t, c.as(owner.In("")).must(200, "GET /links", "").Get("items.#").Int(), 0)

		clicks := func(query string) int64 { return c.must(200, "GET /analytics?"+query, "").Get("clicks").Int() }
		Eventually(t, func() int64 { return clicks("") }, 3)
		Equal(t, []int64{
			clicks("linkId=" + two.ID), clicks("tag=a,+b"), clicks("filter=REFERRER:"),
			clicks("to=2020-01-01T00:00:00Z"), clicks("filter=REFERRER:news.example&filter=CODE:one"),
		}, []int64{1, 2, 2, 0, 1})
		const breakdowns = "breakdown=CODE&breakdown=BOT&breakdown=CODE&top=1"
		report := c.must(200, "GET /analytics?timeZone=Asia/Tokyo&"+breakdowns, "")
		Equal(t, report.Get("breakdowns.#.by").Raw, `["CODE","BOT"]`)
		Equal(t, report.Get("breakdowns.0.shares.#.[value,clicks]").Raw, `[["one",2],[null,1]]`)
		Contains(t, report.Get("series.0.start").Str, "T15:00:00Z")

		Equal(t, c.must(200, "GET /tags?search=X", "").Get("items.#.[name,linkCount,archivedCount]").Raw,
			`[["x/y",2,1]]`)
		Equal(t, c.must(200, "PUT /tags/color", `{"name": "x/y", "color": "RED"}`).Get("color").Str, "RED")
		Equal(t, c.send("POST /tags/rename", `{"name": "x/y", "newName": "a, b"}`).problem(), "409 TAKEN newName")
		Equal(t, c.must(200, "POST /tags/rename", `{"name": "x/y", "newName": ".."}`).Get("color").Str, "RED")
		merged := c.must(200, "POST /tags/merge", `{"names": ["..", "a, b"], "into": "all"}`)
		Equal(t, merged.Get("linkCount").Int(), 2)
		c.must(204, "DELETE /tags?name=all", "")
		Equal(t, c.send("DELETE /tags?name=all", "").problem(), "404 NOT_FOUND name")
		Equal(t, c.must(200, "GET /tags?count=true", "").Get("[items,totalCount]").Raw, "[[],0]")
	})
}

func TestRESTFollowsTheFeed(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		c := newDocumentedClient(t, owner)
		kept := owner.Create(Vars{"url": "example.com/kept"})
		start := c.must(200, "GET /events/latest", "").Get("cursor").Str
		c.must(200, "PATCH /links/"+kept.ID, `{"title": "New"}`)
		gone := owner.Create(Vars{"url": "example.com/gone", "externalId": "crm-1"})
		c.must(200, "DELETE /links/"+gone.ID, "")
		owner.Do(`mutation($id: ID!) { linkPurge(id: $id) { purgedId } }`, Vars{"id": gone.ID})

		page := c.must(200, "GET /events?limit=1&cursor="+start, "")
		Equal(t, page.Get("[hasMore,items.0.type,items.0.changedFields,items.0.link.title,items.0.actor]").Raw,
			`[true,"link.updated",["title"],"New","owner"]`)
		page = c.must(200, "GET /events?cursor="+page.Get("nextCursor").Str, "")
		Equal(t, page.Get("items.#.type").Raw, `["link.created","link.trashed","link.purged"]`)
		Equal(t, page.Get("items.2.[linkId,link,externalId]").Raw, `["`+gone.ID+`",null,"crm-1"]`)
		end := page.Get("nextCursor").Str
		Equal(t, c.must(200, "GET /events?cursor="+end, "").Get("[items,nextCursor,hasMore]").Raw,
			`[[],"`+end+`",false]`)
		Equal(t, c.send("GET /events?cursor=nonsense", "").problem(), "400 BAD_REQUEST cursor")
		s.Exec("DELETE FROM events")
		Equal(t, c.send("GET /events?cursor="+start, "").Get("[status,code]").Raw, `[410,"CURSOR_EXPIRED"]`)
	})
}
