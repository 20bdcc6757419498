package e2e

import (
	"fmt"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestTokenLifecycle(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		program, id := owner.NewToken("CI", "WRITE", "READ", "READ")
		tokens := func() string { return owner.Do(`{ apiTokens { name scopes lastUsedAt } }`).Raw }
		Equal(t, tokens(), `[{"name":"CI","scopes":["READ","WRITE"],"lastUsedAt":null}]`)

		none := Vars{"ids": []string{}}
		socket, events := program.OverSocket(linkClicks, none), program.OverSSE(linkClicks, none)
		socket.Next()
		events.Next()
		Eventually(t, func() bool {
			return owner.Do(`{ apiTokens { lastUsedAt } }`).Get("0.lastUsedAt").Str != ""
		}, true)

		owner.Do(`mutation($id: ID!) { apiTokenRevoke(id: $id) { apiToken { name } } }`, Vars{"id": id})
		Equal(t, program.Try(`{ links { totalCount } }`).Code(), "UNAUTHENTICATED")
		Equal(t, socket.Next().Get("end").Str, "4403")
		Equal(t, events.Next().Get("errors.0.extensions.code").Str, "UNAUTHENTICATED")
		Equal(t, tokens(), "[]")
	})
}

func TestTokenExpires(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		const create = `mutation($i: ApiTokenCreateInput!) {
			apiTokenCreate(input: $i) { token userErrors { code field } } }`
		for want, input := range map[string]Vars{
			"INVALID name":      {"name": " ", "scopes": []string{"READ"}},
			"INVALID scopes":    {"name": "a", "scopes": []string{}},
			"INVALID expiresAt": {"name": "a", "scopes": []string{"READ"}, "expiresAt": s.In(-time.Hour)},
		} {
			Equal(t, UserError(owner.Do(create, Vars{"i": input})), want)
		}
		expiring := Vars{"name": "a", "scopes": []string{"READ"}, "expiresAt": s.In(time.Hour)}
		program := s.As(owner.Do(create, Vars{"i": expiring}).Get("token").Str)
		s.Advance(time.Hour - 5*time.Second)
		stream := program.OverSocket(linkClicks, Vars{"ids": []string{}})
		Equal(t, stream.Next().Get("data.linkClicks").Raw, "[]")
		Equal(t, stream.Next().Get("end").Str, "4403")
		Equal(t, program.Do(viewer).Raw, "null")
	})
}

func TestCreateOnlyTokenReusesOnlyItsOwn(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		private := owner.Create(Vars{"url": pageURL, "alias": "private"})
		form, _ := owner.NewToken("form", "CREATE")
		made := form.Create(Vars{"url": pageURL})
		Equal(t, made == private, false)
		Equal(t, form.Create(Vars{"url": pageURL}), made)
		Equal(t, UserError(form.TryCreate(Vars{"url": pageURL, "alias": "private"})), "TAKEN alias")
		const readHistory = `mutation { linkCreate(input: {url: "example.com/"}) { link { history { totalCount } } } }`
		Equal(t, form.Try(readHistory).Code(), "FORBIDDEN")
		both, _ := owner.NewToken("both", "CREATE", "READ")
		Equal(t, both.Create(Vars{"url": pageURL}), private)
		socket := form.OverSocket(`mutation { linkTrash(id: "1") { userErrors { code } } }`)
		Equal(t, socket.Next().Get("errors.0.extensions.code").Str, "FORBIDDEN")
	})
}

func TestPasswordChangeEndsOtherSessions(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, elsewhere := s.SignUp("owner"), s.SignIn("owner")
		program, _ := owner.NewToken("CI", "READ")
		Equal(t, owner.Do(`{ sessions { client current } }`).Raw,
			`[{"client":"Firefox on Linux","current":false},{"client":"Firefox on Linux","current":true}]`)
		const change = `mutation($old: String!, $new: String!) {
			passwordChange(currentPassword: $old, newPassword: $new) { userErrors { code field } } }`
		wrong := owner.Do(change, Vars{"old": "wrong", "new": "a new password"})
		Equal(t, UserError(wrong), "WRONG_CREDENTIALS currentPassword")
		Equal(t, UserError(owner.Do(change, Vars{"old": Password, "new": "short"})), "INVALID newPassword")
		Equal(t, UserError(owner.Do(change, Vars{"old": Password, "new": "a new password"})), "")
		Equal(t, owner.Do(viewer).IsObject(), true)
		Equal(t, elsewhere.Do(viewer).IsObject(), false)
		Equal(t, program.Do(viewer).IsObject(), true)
		Equal(t, UserError(s.As("").Do(signIn, Vars{"u": "owner", "p": Password})), "WRONG_CREDENTIALS")
		Equal(t, UserError(s.As("").Do(signIn, Vars{"u": "owner", "p": "a new password"})), "")
	})
}

func TestDeletedAccountLeavesOnlyTombstones(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		owner.Create(Vars{"url": pageURL, "alias": "mine", "tags": []string{"a"}})
		const remove = `mutation($p: String!) { accountDelete(password: $p) { userErrors { code field } } }`
		Equal(t, UserError(admin.Do(remove, Vars{"p": Password})), "INVALID")
		Equal(t, UserError(owner.Do(remove, Vars{"p": "wrong"})), "WRONG_CREDENTIALS password")
		Equal(t, UserError(owner.Do(remove, Vars{"p": Password})), "")

		Equal(t, s.Visit("/mine").Status, 404)
		Equal(t, owner.Do(viewer).Raw, "null")
		Equal(t, UserError(s.SignUp("owner").TryCreate(Vars{"url": pageURL, "alias": "mine"})), "TAKEN alias")
		Equal(t, s.Rows("links", "tags", "taggings", "link_events", "link_texts"), 0)
	})
}

// Concurrent creations share a commit, but each link is still attributed to the token that created it.
func TestCreationsThatShareACommitKeepTheirTokens(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		tokens := make([]*Client, 4)
		for i := range tokens {
			tokens[i], _ = owner.NewToken(fmt.Sprint("token ", i), "CREATE")
		}
		links := Concurrently(40, func(i int) Link { return tokens[i%4].Create(Vars{"url": pageURL}) })
		Equal(t, len(CountEach(links)), 4)
		for i, l := range links {
			history := owner.Read(l, "history { nodes { tokenName } }")
			Equal(t, history.Get("history.nodes.0.tokenName").Str, fmt.Sprint("token ", i%4))
		}
	})
}
