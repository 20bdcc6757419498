package e2e

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func reserveDomain(t *testing.T, admin *Client, workspaceID string) (otherLinks int64) {
	t.Helper()
	payload := admin.Do(`mutation { domainReserve(host: "go.example", workspaceId: ` + workspaceID + `) {
		otherLinks userErrors { code field } } }`)
	Equal(t, UserError(payload), "")
	return payload.Get("otherLinks").Int()
}

func TestOnlyItsWorkspaceAddsCodesToAReservedDomain(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, ada := s.SignUp("admin"), s.SignUp("ada")
		team := ada.NewTeam("Sales")
		Equal(t, mutate(admin, `domainAdd(host: "go.example")`), "")
		old := ada.Create(Vars{"url": pageURL, "alias": "old", "domain": "go.example"})
		team.Create(Vars{"url": pageURL, "domain": "go.example"})
		Equal(t, mutate(admin, `domainReserve(host: "127.0.0.1", workspaceId: 1)`), "INVALID host")
		Equal(t, mutate(admin, `domainReserve(host: "go.example", workspaceId: 999)`), "NOT_FOUND workspaceId")
		Equal(t, mutate(admin, `domainRelease(host: "go.example")`), "INVALID host")
		Equal(t, reserveDomain(t, admin, team.WorkspaceID), 1)
		Equal(t, newestTeamAction(team), "admin: Reserved the domain: go.example: for the team “Sales” (3)")

		fresh := Vars{"url": pageURL + "new", "domain": "go.example"}
		Equal(t, UserError(ada.TryCreate(fresh)), "BLOCKED domain")
		aliased := Vars{"url": pageURL, "alias": "b", "domain": "go.example"}
		Equal(t, UserError(admin.TryCreate(aliased)), "BLOCKED domain")
		Equal(t, UserError(ada.Change(old, "linkAliasAdd", `alias: "more"`)), "BLOCKED alias")
		Equal(t, UserError(ada.Change(old, "linkChannelsAdd", `channels: ["qr"]`)), "BLOCKED channels")
		batch := ada.Do(`mutation {
			linksCreate(inputs: [{url: "a.example", domain: "go.example"}, {url: "a.example"}]) {
				results { userErrors { code } } } }`)
		Equal(t, batch.Get("results.#.userErrors.#.code").Raw, `[["BLOCKED"],[]]`)
		oldURL := ada.Read(old, "shortUrl").Get("shortUrl").Str
		file := "short url,url\nhttps://go.example/new,example.org\nhttps://go.example/old," + pageURL +
			"\nhttps://bit.ly/b,example.org\nhttps://go.example/further," + oldURL
		imported := ada.Import(file, "")
		Equal(t, outcomes(imported), "invalid existing new invalid")
		Contains(t, imported.Raw, "go.example is reserved for another workspace")
		Equal(t, s.Rows("codes WHERE family LIKE '%go.example%'"), 2)

		setDestination(t, ada, old, pageURL+"edited")
		Equal(t, s.Visit("/old", "Host", "go.example").Location(), pageURL+"edited")
		team.Create(fresh)
		flags := func(c *Client) string {
			return c.Do(`{ domains { reserved reservedHere usable manageable } }`).Get("1.@values").Raw
		}
		Equal(t, flags(ada), "[true,false,false,false]")
		Equal(t, flags(team), "[true,true,true,true]")
		Equal(t, flags(team.Add(s.SignUp("bob"), "EDITOR")), "[true,true,true,false]")
		Equal(t, flags(admin), "[true,false,false,true]")
		Equal(t, team.Try(`{ domains { reservedFor { name } } }`).Code(), "FORBIDDEN")

		Equal(t, mutate(team, `workspaceDelete(name: "Sales")`), "")
		Equal(t, UserError(ada.TryCreate(fresh)), "BLOCKED domain")
		Equal(t, mutate(admin, `domainRelease(host: "go.example")`), "")
		ada.Create(fresh)

		// No node has heard of this reservation.
		s.Exec(`UPDATE domains SET workspace_id = 1`)
		Equal(t, UserError(ada.TryCreate(Vars{"url": pageURL + "late", "domain": "go.example"})), "BLOCKED domain")
	})
}

func TestNoLinkSlipsOntoADomainThatAnotherNodeReserves(t *testing.T) {
	t.Parallel()
	storage := OnPostgres(t)
	here, there := Start(t, storage, "--signup=open"), Start(t, AnotherNode(t, storage), "--signup=open")
	admin := here.SignUp("admin")
	Equal(t, mutate(admin, `domainAdd(host: "go.example")`), "")
	users := []*Client{there.SignUp("ada"), there.SignUp("bob"), there.SignUp("cyd")}
	Eventually(t, func() int64 { return users[0].Do(`{ domains { host } }`).Get("#").Int() }, 2)
	var made, told atomic.Int64
	Concurrently(len(users)+1, func(i int) bool {
		if i == len(users) {
			Eventually(t, func() bool { return made.Load() >= 10 }, true)
			told.Store(reserveDomain(t, admin, "1"))
			return true
		}
		for n := 0; !t.Failed(); n++ {
			if UserError(users[i].TryCreate(Vars{"url": fmt.Sprint(pageURL, n), "domain": "go.example"})) != "" {
				break
			}
			made.Add(1)
		}
		return true
	})
	Equal(t, made.Load(), told.Load())
}

func TestOwnersManageTheirReservedDomain(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, ada := s.SignUp("admin"), s.SignUp("ada")
		team := ada.NewTeam("Sales")
		editor := team.Add(s.SignUp("bob"), "EDITOR")
		token, _ := team.NewToken("script", "WRITE")
		for _, call := range []string{`domainAdd(host: "go.example")`, `hostBlock(host: "bad.example")`} {
			Equal(t, mutate(admin, call), "")
		}
		refusal := func(c *Client, call string) string {
			return c.Try(`mutation { ` + call + ` { __typename } }`).Code()
		}
		const setRoot = `domainUpdate(host: "go.example", input: {rootUrl: "example.org"})`
		Equal(t, refusal(team, setRoot), "FORBIDDEN")
		Equal(t, mutate(admin, `domainUpdate(host: "go.example", input: {rootUrl: "example.net"})`), "")
		Equal(t, newestAdminAction(admin), "admin: Changed the domain: go.example: root: https://example.net")
		reserveDomain(t, admin, team.WorkspaceID)
		for _, c := range []*Client{ada, editor, token} {
			Equal(t, refusal(c, setRoot), "FORBIDDEN")
		}
		for _, call := range []string{
			`domainUpdate(host: "go.example", input: {retired: true})`, `domainRemove(host: "go.example")`,
			`domainRelease(host: "go.example")`, strings.Replace(setRoot, "go.example", "127.0.0.1", 1),
		} {
			Equal(t, refusal(team, call), "FORBIDDEN")
		}
		Equal(t, mutate(team, `domainUpdate(host: "go.example", input: {notFoundUrl: "bad.example"})`),
			"BLOCKED notFoundUrl")
		Equal(t, mutate(team, setRoot), "")
		Equal(t, s.Visit("/", "Host", "go.example").Location(), "https://example.org")
		Equal(t, newestTeamAction(team), "ada: Changed the domain: go.example: root: https://example.org")

		reserveDomain(t, admin, ada.UserID())
		Equal(t, newestTeamAction(team), "admin: Released the domain: go.example: ")
		Equal(t, refusal(team, setRoot), "FORBIDDEN")
		Equal(t, mutate(ada, setRoot), "")
	})
}

func TestDefaultsChangeNoAPICall(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, ada := s.SignUp("admin"), s.SignUp("ada")
		team := ada.NewTeam("Sales")
		Equal(t, mutate(admin, `domainAdd(host: "go.example")`), "")
		defaults := func(c *Client) string {
			return c.Do(`{ workspace { defaults { domain forwardQuery } } }`).Get("defaults.@values").Raw
		}
		for _, c := range []*Client{team, ada} {
			Equal(t, defaults(c), `["127.0.0.1",false]`)
			Equal(t, mutate(c, `workspaceDefaultsSet(input: {domain: "other.example"})`), "NOT_FOUND domain")
			Equal(t, mutate(c, `workspaceDefaultsSet(input: {domain: "GO.example"})`), "")
			Equal(t, mutate(c, `workspaceDefaultsSet(input: {forwardQuery: true})`), "")
			Equal(t, defaults(c), `["go.example",true]`)
			made := c.Read(c.Create(Vars{"url": pageURL}), "domain forwardQuery")
			Equal(t, made.Get("@values").Raw, `["127.0.0.1",false]`)
		}
		Equal(t, admin.Do(`{ admin { workspaces { totalCount } } }`).Get("workspaces.totalCount").Int(), 1)

		reserveDomain(t, admin, team.WorkspaceID)
		Equal(t, []string{defaults(team), defaults(ada)}, []string{`["go.example",true]`, `["127.0.0.1",true]`})
		Equal(t, mutate(ada, `workspaceDefaultsSet(input: {domain: "go.example"})`), "BLOCKED domain")

		Equal(t, mutate(team, `workspaceDelete(name: "Sales")`), "")
		Equal(t, mutate(ada, `accountDelete(password: "`+Password+`")`), "")
		Eventually(t, func() int { return s.Rows("workspaces") }, 0)
	})
}
