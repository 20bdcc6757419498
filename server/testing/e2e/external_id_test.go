package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func upsertLink(c *Client, input Vars) gjson.Result {
	return c.Do(`mutation($input: LinkCreateInput!) { linkUpsert(input: $input) {
		created userErrors { code field message } link { id url code title notes revision hasPassword status } } }`,
		Vars{"input": input})
}

func idByExternalID(c *Client, externalID string) string {
	const query = `query($id: String!) { linkByExternalId(externalId: $id) { id } }`
	return c.Do(query, Vars{"id": externalID}).Get("id").Str
}

func TestAnExternalIDNamesOneLink(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		plain := owner.Create(Vars{"url": pageURL, "alias": "plain"})
		input := Vars{"url": pageURL, "externalId": " crm-1 ", "alias": "first"}
		l := owner.Create(input)
		Equal(t, owner.Create(input), l)
		Equal(t, owner.Create(Vars{"url": pageURL, "externalId": "crm-1"}), l)
		Equal(t, owner.Create(Vars{"url": pageURL, "externalId": ""}), plain)
		second := owner.Create(Vars{"url": pageURL, "externalId": "CRM-1"})
		Equal(t, second != l && second != plain, true)
		Equal(t, s.Rows("links WHERE external_id IS NULL"), 1)
		for _, different := range []Vars{
			{"url": pageURL + "2"}, {"reuse": false}, {"title": "Other"}, {"alias": "plain"}, {"alias": "free"},
			{"password": "sesame"},
		} {
			input := Vars{"url": pageURL, "externalId": "crm-1"}
			for name, value := range different {
				input[name] = value
			}
			Equal(t, UserError(owner.TryCreate(input)), "TAKEN externalId")
		}
		Equal(t, UserError(owner.TryCreate(Vars{"url": pageURL, "alias": "first"})), "TAKEN alias")
		for _, invalid := range []string{"a\tb", "a\x00", strings.Repeat("é", 256)} {
			Equal(t, UserError(owner.TryCreate(Vars{"url": pageURL, "externalId": invalid})), "INVALID externalId")
			Equal(t, idByExternalID(owner, invalid), "")
		}
		Equal(t, idByExternalID(owner, "crm-1"), l.ID)
		Equal(t, idByExternalID(other, "crm-1"), "")
		Equal(t, other.Create(Vars{"url": pageURL, "externalId": "crm-1"}) != l, true)
		Equal(t, owner.Do(`{ links(filter: {search: "crm-1"}) { totalCount } }`).Get("totalCount").Int(), 2)

		// A token that cannot read gets only its own links back.
		maker, _ := owner.NewToken("maker", "CREATE")
		refused := maker.TryCreate(input)
		Equal(t, UserError(refused), "TAKEN externalId")
		NotContains(t, refused.Raw, l.Code)
		own := Vars{"url": pageURL, "externalId": "own"}
		Equal(t, maker.Create(own), maker.Create(own))
		Equal(t, maker.Try(`{ linkByExternalId(externalId: "own") { id } }`).Code(), "FORBIDDEN")
		Equal(t, maker.Try(`mutation { linkUpsert(input: {url: "a.example", externalId: "x"}) { created } }`).Code(),
			"FORBIDDEN")

		batch := owner.Do(`mutation { linksCreate(inputs: [{url: "a.example", externalId: "twice"},
			{url: "a.example", externalId: "twice"}, {url: "b.example", externalId: "twice"}, {url: "a.example"}]) {
			results { created userErrors { code } } } }`)
		Equal(t, batch.Get("results.#.created").Raw, "[true,false,false,true]")
		Equal(t, batch.Get("results.#.userErrors.#.code").Raw, `[[],[],["TAKEN"],[]]`)

		setID := func(l Link, value string) string {
			return UserError(owner.Change(l, "linkUpdate", "input: {externalId: "+value+"}"))
		}
		Equal(t, setID(plain, `"crm-1"`), "TAKEN externalId")
		Equal(t, setID(l, `"crm-1"`), "")
		Equal(t, setID(l, "null"), "")
		Equal(t, setID(plain, `"crm-1"`), "")
		creation := owner.Read(l, "history { nodes { id } }").Get("history.nodes.1.id").Str
		revert := func() string { return UserError(owner.Change(l, "linkRevert", `eventId: "`+creation+`"`)) }
		Equal(t, revert(), "TAKEN externalId")
		owner.Change(plain, "linkTrash", "")
		Equal(t, idByExternalID(owner, "crm-1"), plain.ID)
		Equal(t, revert(), "TAKEN externalId")
		owner.Do(`mutation($id: ID!) { linkPurge(id: $id) { userErrors { code } } }`, Vars{"id": plain.ID})
		Equal(t, revert(), "")
		Equal(t, idByExternalID(owner, "crm-1"), l.ID)
	})
}

func TestUpsertChangesOnlyWhatDiffers(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		owner.Do(`mutation { domainAdd(host: "go.example") { domain { host } } }`)
		owner.Create(Vars{"url": pageURL, "alias": "other"})
		upsert := func(input Vars) gjson.Result {
			input["url"], input["externalId"] = pageURL, "crm-1"
			return upsertLink(owner, input)
		}
		Equal(t, UserError(upsertLink(owner, Vars{"url": pageURL, "externalId": " "})), "INVALID externalId")
		Equal(t, UserError(upsert(Vars{"expiresAt": s.In(-time.Hour)})), "INVALID expiresAt")
		full := Vars{
			"alias": "one", "title": "One", "notes": "Kept", "tags": []string{"b", "A"}, "password": "sesame",
			"expiresAt": s.In(time.Hour),
		}
		created := upsert(full)
		Equal(t, created.Get("created").Bool(), true)
		l := Link{ID: created.Get("link.id").Str}
		s.Advance(2 * time.Hour)
		for _, step := range []struct {
			input Vars
			want  string
		}{
			{full, `[1,"one","One",true,"EXPIRED"]`},
			{Vars{"tags": []string{"a", "B"}}, `[1,"one","One",true,"EXPIRED"]`},
			{Vars{"title": nil, "expiresAt": nil}, `[2,"one",null,true,"ACTIVE"]`},
			{Vars{"password": "another"}, `[3,"one",null,true,"ACTIVE"]`},
			{Vars{"password": nil, "alias": "two"}, `[4,"two",null,false,"ACTIVE"]`},
			{Vars{"title": "Lost", "alias": "other"}, "TAKEN alias"},
			{Vars{"title": "Lost", "domain": "go.example"}, "INVALID domain"},
			{Vars{"reuse": false}, `[4,"two",null,false,"ACTIVE"]`},
		} {
			result := upsert(step.input)
			Equal(t, result.Get("created").Bool(), false)
			if refusal := UserError(result); refusal != "" {
				Equal(t, refusal, step.want)
				continue
			}
			Equal(t, result.Get("link.[revision,code,title,hasPassword,status]").Raw, step.want)
			Equal(t, result.Get("link.notes").Str, "Kept")
		}
		Equal(t, s.Visit("/one").Location(), pageURL)

		owner.Change(l, "linkTrash", "")
		Equal(t, UserError(upsert(Vars{})), "TAKEN externalId")
		Contains(t, upsert(Vars{}).Raw, "is in the trash")
		owner.Do(`mutation($id: ID!) { linkPurge(id: $id) { userErrors { code } } }`, Vars{"id": l.ID})
		Equal(t, upsert(Vars{}).Get("created").Bool(), true)
	})
}

func TestExternalIDsAreExactUnderRaces(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := []*Server{Start(t, storage)}
		if nodes[0].DB.Postgres() {
			nodes = append(nodes, Start(t, AnotherNode(t, storage)))
		}
		owner := nodes[0].SignUp("owner")
		on := func(i int) *Client { return owner.On(nodes[i%len(nodes)].Site) }
		outcome := func(r gjson.Result) string { return UserError(r) + r.Get("[created,link.revision]").Raw }

		Equal(t, CountEach(Concurrently(6, func(i int) string {
			input := Vars{"url": pageURL, "externalId": "a", "alias": "a", "password": "sesame"}
			return outcome(upsertLink(on(i), input))
		})), map[string]int{"[true,1]": 1, "[false,1]": 5})
		Equal(t, CountEach(Concurrently(4, func(i int) string {
			return outcome(upsertLink(on(i), Vars{"url": pageURL, "externalId": "a", "password": "another"}))
		})), map[string]int{"[false,2]": 4})
		Equal(t, len(CountEach(Concurrently(16, func(i int) string {
			result := upsertLink(on(i), Vars{"url": fmt.Sprint(pageURL, i), "externalId": "b"})
			return result.Get("link.revision").Raw + UserError(result)
		}))), 16)
		Equal(t, CountEach(Concurrently(16, func(i int) string {
			return UserError(on(i).TryCreate(Vars{"url": fmt.Sprint(pageURL, i), "externalId": "c"}))
		})), map[string]int{"": 1, "TAKEN externalId": 15})
		Equal(t, nodes[0].Rows("links"), 3)
	})
}

func TestAnUpsertSetsAnAliasThatChangesWhileItWaits(t *testing.T) {
	s := Start(t, OnPostgres(t))
	owner := s.SignUp("owner")
	input := Vars{"url": pageURL, "externalId": "a", "alias": "theirs"}
	upsertLink(owner, input)
	input["alias"] = "mine"
	upsertLink(owner, input)
	lock := "links of " + owner.UserID()
	whileWaiting(t, s,
		func(tx *database.Tx) error { return tx.Lock(t.Context(), lock) },
		func() { Equal(t, upsertLink(owner, input).Get("link.code").Str, "mine") },
		`UPDATE links SET primary_code = 'theirs'`)
}

func TestMovesKeepExternalIDsUnique(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		team := owner.NewTeam("Shop")
		resident := team.Create(Vars{"url": pageURL, "externalId": "both"})
		clashing := owner.Create(Vars{"url": pageURL, "externalId": "both"})
		free := owner.Create(Vars{"url": pageURL, "externalId": "free"})
		moved := owner.Do(`mutation($ids: [ID!]!, $to: ID!) { linksMove(ids: $ids, toWorkspaceId: $to) {
			results { userErrors { code } } } }`, Vars{"ids": []string{clashing.ID, free.ID}, "to": team.WorkspaceID})
		Equal(t, moved.Get("results.#.userErrors.#.code").Raw, `[["TAKEN"],[]]`)
		Equal(t, idByExternalID(team, "free"), free.ID)
		Equal(t, idByExternalID(owner, "both"), clashing.ID)

		owner.Do(`mutation($to: ID!) { linksMoveAll(toWorkspaceId: $to) { userErrors { code } } }`,
			Vars{"to": team.WorkspaceID})
		Equal(t, idByExternalID(team, "both"), resident.ID)
		arrived := team.Read(clashing, "externalId history(first: 1) { nodes { changes { field before after } } }")
		Equal(t, arrived.Get("externalId").Raw, "null")
		Equal(t, arrived.Get(`history.nodes.0.changes.#(field=="externalId").[before,after]`).Raw, `["both",null]`)
	})
}

func TestImportKeepsExternalIDsUnique(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		owner.Create(Vars{"url": "https://a.example/", "alias": "old", "externalId": "held"})
		owner.Create(Vars{"url": "https://a.example/", "alias": "bare"})
		rows := []struct{ cells, outcome, reason string }{
			{"https://a.example/,one,007", "new", ""},
			{"https://a.example/,,7", "new", ""},
			{"https://a.example/,,8", "new", ""},
			{"https://a.example/,one,007", "existing", ""},
			{"https://a.example/,,7", "existing", ""},
			{"https://a.example/,old,held", "existing", ""},
			{"https://a.example/,old,", "existing", ""},
			{"https://b.example/,,held", "conflict", "“held” is yours already, with another destination"},
			{"https://a.example/,two,007", "conflict", "“007” is yours already, on a link without the code “two”"},
			{"https://a.example/,bare,held", "conflict", "on a link without the code “bare”"},
			{"https://a.example/,bare,9", "conflict", "without the external id “9”"},
			{"https://a.example/,three," + strings.Repeat("x", 256), "invalid", "the limit is 255"},
		}
		file := "url,code,External ID\n"
		var want []string
		for _, row := range rows {
			file += row.cells + "\n"
			want = append(want, row.outcome)
		}
		first := strings.Join(want, " ")
		Equal(t, outcomes(owner.Import(file, "dryRun=true")), first)
		result := owner.Import(file, "")
		Equal(t, outcomes(result), first)
		for i, row := range rows {
			Contains(t, result.Get(fmt.Sprintf("#(line==%d).reason", i+2)).Str, row.reason)
		}
		Equal(t, outcomes(owner.Import(file, "")), strings.ReplaceAll(first, "new", "existing"))
		for _, format := range []string{"csv", "jsonl"} {
			again := owner.Import(owner.Export("format="+format).Body, "")
			Equal(t, outcomes(again), "existing existing existing existing existing")
		}

		owner.Import(`[{"domain": "dub.sh", "key": "d", "url": "https://a.example/d", "shortLink": "https://dub.sh/d",
			"externalId": "from-dub"}]`, "")
		Equal(t, idByExternalID(owner, "from-dub") != "", true)
	})
}

func TestARowOnTwoDomainsKeepsItsExternalIDOnTheFirst(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		for _, host := range []string{"a.example", "b.example"} {
			Equal(t, mutate(owner, `domainAdd(host: "`+host+`")`), "")
		}
		const file = "url,shortUrl,extraCodes,externalId\n" +
			"https://example.com/x,https://a.example/x,https://b.example/x,crm-1\n"
		Equal(t, outcomes(owner.Import(file, "")), "new")
		Equal(t, outcomes(owner.Import(file, "")), "existing")
		Equal(t, s.Visit("/x", "Host", "b.example").Location(), "https://example.com/x")
		Equal(t, owner.Do(`{ linkByExternalId(externalId: "crm-1") { domain } }`).Get("domain").Str, "a.example")
	})
}
