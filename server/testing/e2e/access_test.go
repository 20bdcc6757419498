package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// access is who may run an operation.
type access string

const (
	anyone   access = "nobody owner other READ CREATE WRITE"
	reading  access = "owner other READ WRITE"
	creating access = "owner other CREATE WRITE"
	writing  access = "owner other WRITE"
	managing access = "owner other"
	// The admin's own tests show that these work.
	administering access = ""
)

const noMistakes = ` { userErrors { code } }`

// In the operations, LINK, TRASHED, EVENT, TOKEN and SESSION stand for ids of the
// owner's, and NEW for an unused name. All that is the owner's has "secret" in it.
var operations = []struct {
	kind, field, rest string
	who               access
}{
	{"query", "instance", `{ publicUrl }`, anyone},
	{"query", "viewer", `{ username }`, "nobody " + reading},
	{"query", "sessions", `{ id }`, managing},
	{"query", "apiTokens", `{ name }`, managing},
	{"query", "link", `(id: LINK) { url }`, reading},
	{"query", "linkByCode", `(code: "secret") { url }`, reading},
	{"query", "links", `(filter: {search: "secret"}) { nodes { url } }`, reading},
	{"query", "tags", `{ nodes { name } }`, reading},
	{"query", "aliasCheck", `(alias: NEW, linkId: LINK) { available }`, reading},
	{"query", "analytics", `(input: {from: "2020-01-01T00:00:00Z", to: "2030-01-01T00:00:00Z"}) { breakdown(by: CODE) { label } }`, reading},
	{"subscription", "linkClicks", `(linkIds: [LINK]) { linkId }`, reading},
	{"mutation", "signUp", `(input: {username: NEW, password: PASSWORD})` + noMistakes, anyone},
	{"mutation", "signIn", `(input: {username: "secret", password: PASSWORD})` + noMistakes, anyone},
	{"mutation", "linkCreate", `(input: {url: "example.com/new"})` + noMistakes, creating},
	{"mutation", "linksCreate", `(inputs: [{url: "example.com/new"}])` + noMistakes, creating},
	{"mutation", "linkUpdate", `(id: LINK, input: {title: NEW})` + noMistakes, writing},
	{"mutation", "linkSetEnabled", `(id: LINK, enabled: false)` + noMistakes, writing},
	{"mutation", "linkAliasAdd", `(id: LINK, alias: NEW)` + noMistakes, writing},
	{"mutation", "linkPrimaryCodeSet", `(id: LINK, code: "secret")` + noMistakes, writing},
	{"mutation", "linkChannelsAdd", `(id: LINK, channels: [NEW])` + noMistakes, writing},
	{"mutation", "linkRevert", `(id: LINK, eventId: EVENT)` + noMistakes, writing},
	{"mutation", "linkQrCode", `(id: LINK)` + noMistakes, writing},
	{"mutation", "linksQrArchive", `(ids: [LINK])` + noMistakes, writing},
	{"mutation", "linkStatsReset", `(id: LINK)` + noMistakes, writing},
	{"mutation", "linkTrash", `(id: LINK)` + noMistakes, writing},
	{"mutation", "linkRestore", `(id: LINK)` + noMistakes, writing},
	{"mutation", "linkPurge", `(id: TRASHED)` + noMistakes, writing},
	{"mutation", "linksSetEnabled", `(ids: [LINK], enabled: false) { results` + noMistakes + `}`, writing},
	{"mutation", "linksTag", `(ids: [LINK], add: [NEW]) { results` + noMistakes + `}`, writing},
	{"mutation", "linksTrash", `(ids: [LINK]) { results` + noMistakes + `}`, writing},
	{"mutation", "linksRestore", `(ids: [LINK]) { results` + noMistakes + `}`, writing},
	{"mutation", "linksPurge", `(ids: [TRASHED]) { results` + noMistakes + `}`, writing},
	{"mutation", "tagRename", `(name: "secret", newName: NEW)` + noMistakes, writing},
	{"mutation", "tagMerge", `(names: ["secret"], into: NEW)` + noMistakes, writing},
	{"mutation", "tagDelete", `(name: "secret")` + noMistakes, writing},
	{"query", "admin", `{ totals { links } }`, administering},
	{"mutation", "invitationCreate", noMistakes, administering},
	{"mutation", "invitationRevoke", `(id: "1")` + noMistakes, administering},
	{"mutation", "userSetDisabled", `(id: "2", disabled: true)` + noMistakes, administering},
	{"mutation", "userSetAdmin", `(id: "2", admin: true)` + noMistakes, administering},
	{"mutation", "userResetLinkCreate", `(id: "2")` + noMistakes, administering},
	{"mutation", "linkBlock", `(id: LINK, reason: "")` + noMistakes, administering},
	{"mutation", "linkUnblock", `(id: LINK)` + noMistakes, administering},
	{"mutation", "userLinksBlock", `(id: "2", reason: NEW)` + noMistakes, administering},
	{"mutation", "userLinksUnblock", `(id: "2")` + noMistakes, administering},
	{"mutation", "hostBlock", `(host: "example.com")` + noMistakes, administering},
	{"mutation", "hostUnblock", `(host: "example.com")` + noMistakes, administering},
	{"mutation", "reportDismiss", `(id: "1")` + noMistakes, administering},
	{"mutation", "passwordReset", `(token: NEW, password: PASSWORD) { token }`, anyone},
	{"query", "domains", `{ host }`, "CREATE " + reading},
	{"query", "rulesTry", `(rules: [], visitor: {}) { index }`, "CREATE " + reading},
	{"query", "linksReplacePreview", `(input: {find: "secret", replace: "x"}) { samples { before } }`, reading},
	{"mutation", "linksReplace", `(input: {ids: [LINK], find: "https", replace: "http"})` + noMistakes, writing},
	{"mutation", "linksReplaceUndo", `(replacementId: NEW) { changed }`, writing},
	{"mutation", "domainAdd", `(host: "go.example")` + noMistakes, administering},
	{"mutation", "domainUpdate", `(host: "go.example", input: {})` + noMistakes, administering},
	{"mutation", "domainRemove", `(host: "go.example")` + noMistakes, administering},
	{"mutation", "apiTokenCreate", `(input: {name: NEW, scopes: [READ]})` + noMistakes, managing},
	{"mutation", "apiTokenRevoke", `(id: TOKEN)` + noMistakes, managing},
	{"mutation", "sessionEnd", `(id: SESSION)` + noMistakes, managing},
	{"mutation", "passwordChange", `(currentPassword: PASSWORD, newPassword: PASSWORD)` + noMistakes, managing},
	{"mutation", "signOut", noMistakes, managing},
	{"mutation", "accountDelete", `(password: PASSWORD)` + noMistakes, managing},
}

func TestEveryOperationIsInTheAccessTable(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		var listed []string
		for _, operation := range operations {
			listed = append(listed, operation.field)
		}
		roots := s.As("").Do(`{ __schema { queryType { fields { name } } mutationType { fields { name } } subscriptionType { fields { name } } } }`)
		offered := Strings(roots.Get("@values.#.fields.#.name|@flatten"))
		Equal(t, slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(offered)))
	})
}

func TestAccess(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.SignUp("admin")
		owner, spare := s.SignUp("secret"), s.SignIn("secret")
		callers := map[string]*Client{"nobody": s.As(""), "owner": owner, "other": s.SignUp("other")}
		for _, scope := range []string{"READ", "CREATE", "WRITE"} {
			callers[scope], _ = owner.NewToken("secret", scope)
		}
		l := owner.Create(Vars{"url": somewhere + "secret", "alias": "secret"})
		s.Visit(l.Path())
		owner.AwaitClicks(l, 1, 0)
		_, token := owner.NewToken("secret", "READ")
		session := spare.Do(`{ sessions { id current } }`).Get("#(current==true).id").Str
		event := owner.Read(l, "history { nodes { id } }").Get("history.nodes.0.id").Str

		for i, operation := range operations {
			for _, name := range []string{"nobody", "READ", "CREATE", "WRITE", "other", "owner"} {
				if operation.field == "accountDelete" && (name == "owner" || name == "other") {
					callers[name] = s.SignIn(map[string]string{"owner": "secret", "other": "other"}[name])
				}
				var trashed Link
				if operation.who == writing {
					owner.Change(l, "linkUpdate", `input: {tags: ["secret"]}`)
					trashed = owner.Create(Vars{"url": somewhere + "secret/trashed"})
					owner.Change(trashed, "linkTrash", "")
				}
				quote := func(s string) string { return `"` + s + `"` }
				document := operation.kind + " { " + operation.field + strings.NewReplacer(
					"LINK", quote(l.ID), "TRASHED", quote(trashed.ID), "EVENT", quote(event), "TOKEN", quote(token),
					"SESSION", quote(session), "PASSWORD", quote(Password), "NEW", quote(fmt.Sprint("new", i, name)),
				).Replace(operation.rest) + " }"

				answer := callers[name].OverSSE(document).Next()
				got, want := answer.Get("errors.0.extensions.code").Str+strings.Join(Strings(answer.Get("data.@dig:code")), ""), ""
				aimed := strings.Contains(operation.rest, "(id") || strings.HasPrefix(operation.field, "tag")
				switch allowed := slices.Contains(strings.Fields(string(operation.who)), name); {
				case !allowed && name == "nobody":
					want = "UNAUTHENTICATED"
				case !allowed:
					want = "FORBIDDEN"
				case name == "other" && aimed && operation.kind == "mutation":
					want = "NOT_FOUND"
				}
				leaked := (name == "other" || name == "nobody" || name == "CREATE") &&
					(strings.Contains(answer.Raw, "secret") || strings.Contains(answer.Raw, session) || strings.Contains(answer.Raw, "linkId"))
				if got != want || leaked {
					t.Errorf("%s as %s: want %q, got %s", document, name, want, answer.Raw)
				}
			}
		}
	})
}
