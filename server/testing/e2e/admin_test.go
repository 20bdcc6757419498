package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// mutate calls a mutation as written, and returns its first user error.
func mutate(c *Client, call string) string {
	return UserError(c.Do(`mutation { ` + call + ` { userErrors { code field message } } }`))
}

// tokenInURL returns the token at the end of an invitation or password reset URL.
func tokenInURL(address string) string {
	return strings.TrimSpace(address[strings.IndexByte(address, '=')+1:])
}

func TestInvitationWorksOnce(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		first, err := s.Accounts.AdminInvitation(t.Context())
		Must(t, err)
		admin := s.As(s.As("").Do(signUp, Vars{"u": "admin", "p": Password, "i": first}).Get("token").Str)
		invite := func() string {
			return tokenInURL(admin.Do(`mutation { invitationCreate(note: "a friend") { url } }`).Get("url").Str)
		}
		use := func(name, secret string) gjson.Result {
			return s.As("").Do(signUp, Vars{"u": name, "p": Password, "i": secret})
		}

		secret := invite()
		Equal(t, UserError(use("ADMIN", secret)), "TAKEN username")
		Equal(t, CountEach(Concurrently(5, func(i int) string {
			answer := use(fmt.Sprint("guest", i), secret)
			return UserError(answer) + answer.Get("user.admin").Raw
		})), map[string]int{"false": 1, "INVALID invitation": 4})

		withdrawn, late := invite(), invite()
		open := Strings(admin.Do(`{ admin { invitations { id } } }`).Get("invitations.#.id"))
		Equal(t, len(open), 2)
		Equal(t, mutate(admin, `invitationRevoke(id: "`+open[1]+`")`), "")
		Equal(t, UserError(use("second", withdrawn)), "INVALID invitation")
		s.Advance(8 * 24 * time.Hour)
		Equal(t, UserError(use("third", late)), "INVALID invitation")
		NotContains(t, s.Log.String(), secret)
	}, "--signup=invite")
}

func TestDisabledAccountLosesAccessAtOnce(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, user := s.SignUp("admin"), s.SignUp("user")
		token, _ := user.NewToken("script", "WRITE")
		l := user.Create(Vars{"url": pageURL})
		stream := token.OverSocket(`subscription { linkClicks(linkIds: []) { linkId } }`)
		stream.Next()

		Equal(t, mutate(admin, `userSetDisabled(id: "2", disabled: true)`), "")
		Equal(t, stream.Next().Get("end").Str, "4403")
		Equal(t, user.Do(viewer).Raw, "null")
		Equal(t, token.Do(viewer).Raw, "null")
		Equal(t, UserError(s.As("").Do(signIn, Vars{"u": "user", "p": Password})), "BLOCKED")
		Equal(t, s.Visit(l.Path()).Status, 302)

		Equal(t, mutate(admin, `userSetDisabled(id: "2", disabled: false)`), "")
		Equal(t, user.Do(viewer).Raw, "null")
		Equal(t, token.Do(viewer).Get("username").Str, "user")
		auditLog := admin.Do(`{ admin { actions { nodes { username action subject } } } }`)
		Equal(t, auditLog.Get("actions.nodes.#.@values").Raw,
			`[["admin","Enabled the account","user"],["admin","Disabled the account","user"]]`)
	})
}

func TestLastAdminStays(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admins := []*Client{s.SignUp("one"), s.SignUp("two")}
		Equal(t, mutate(admins[0], `userSetAdmin(id: "1", admin: false)`), "INVALID id")
		Equal(t, mutate(admins[0], `userSetDisabled(id: "1", disabled: true)`), "INVALID id")
		Equal(t, mutate(admins[0], `userSetAdmin(id: "99", admin: true)`), "NOT_FOUND id")
		Equal(t, mutate(admins[0], `userSetAdmin(id: "2", admin: true)`), "")
		token, _ := admins[0].NewToken("script", "WRITE")
		Equal(t, token.Try(`{ admin { totals { users } } }`).Code(), "FORBIDDEN")
		demotions := Concurrently(2, func(i int) string {
			return mutate(admins[i], fmt.Sprintf(`userSetAdmin(id: "%d", admin: false)`, i+1))
		})
		Equal(t, CountEach(demotions), map[string]int{"": 1, "INVALID id": 1})
	})
}

func TestResetLinkWorksOnce(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, user := s.SignUp("admin"), s.SignUp("user")
		issue := func() string {
			return tokenInURL(admin.Do(`mutation { userResetLinkCreate(id: "2") { url } }`).Get("url").Str)
		}
		reset := func(secret, password string) string {
			return mutate(s.As(""), `passwordReset(token: "`+secret+`", password: "`+password+`")`)
		}
		replaced, secret := issue(), issue()
		Equal(t, UserError(s.As("").Do(signUp, Vars{"u": "guest", "p": Password, "i": secret})), "INVALID invitation")
		Equal(t, reset(replaced, "a new password"), "INVALID token")
		Equal(t, reset(secret, "short"), "INVALID password")
		Equal(t, reset(secret, "a new password"), "")
		Equal(t, reset(secret, "another password"), "INVALID token")
		Equal(t, user.Do(viewer).Raw, "null")
		Equal(t, UserError(s.As("").Do(signIn, Vars{"u": "user", "p": "a new password"})), "")
		late := issue()
		s.Advance(25 * time.Hour)
		Equal(t, reset(late, "another password"), "INVALID token")
	})
}

func TestAdminBlockCannotBeLiftedByTheOwner(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		admin, user := s.SignUp("admin"), s.SignUp("user")
		l := user.Create(Vars{"url": pageURL, "alias": "bait", "title": "Prize"})
		other := user.Create(Vars{"url": pageURL + "other"})
		found := func(arguments string) []string {
			result := admin.Do(`{ admin { links(` + arguments + `) { nodes { id owner { username linkCount } } } } }`)
			return Strings(result.Get("links.nodes.#.id"))
		}
		Equal(t, found(`search: "PRIZE"`), []string{l.ID})
		Equal(t, found(`search: "`+s.URL+`/bait"`), []string{l.ID})
		Equal(t, found(`ownerId: "1"`), []string{})

		Equal(t, mutate(admin, `linkBlock(id: "`+l.ID+`", reason: " ")`), "INVALID reason")
		Equal(t, mutate(admin, `linkBlock(id: "`+l.ID+`", reason: "Phishing")`), "")
		Equal(t, found(`blocked: true`), []string{l.ID})
		user.Change(l, "linkSetEnabled", "enabled: true")
		user.Change(l, "linkUpdate", `input: {url: "example.org"}`)
		Equal(t, user.Read(l, "status blockReason").Raw, `{"status":"BLOCKED","blockReason":"Phishing"}`)
		for _, path := range []string{"/bait", "/bait+"} {
			notice := s.Visit(path)
			Equal(t, notice.Status, 403)
			Contains(t, notice.Body, "has been blocked")
			NotContains(t, notice.Body, "example.org")
		}
		user.Change(l, "linkTrash", "")
		Equal(t, mutate(user, `linkPurge(id: "`+l.ID+`")`), "")
		Equal(t, UserError(user.TryCreate(Vars{"url": pageURL, "alias": "bait"})), "TAKEN alias")

		Equal(t, mutate(admin, `userLinksBlock(id: "2", reason: "Spam")`), "")
		Equal(t, s.Visit(other.Path()).Status, 403)
		totals := admin.Do(`{ admin { totals { users links blockedLinks } } }`).Get("totals").Raw
		Equal(t, totals, `{"users":2,"links":1,"blockedLinks":1}`)
		Equal(t, mutate(admin, `userLinksUnblock(id: "2")`), "")
		Equal(t, s.Visit(other.Path()).Status, 302)
	})
}

func postForm(s *Site, path, form string, headers ...string) Answer {
	headers = append([]string{"Content-Type", "application/x-www-form-urlencoded"}, headers...)
	return s.Send("POST", path, form, headers...)
}

func TestPreviewCountsNothingAndTakesReports(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		l := admin.Create(Vars{
			"url":   `https://bücher.example/"><script>alert(1)</script>`,
			"alias": "книга",
			"title": "private note",
		})
		preview := s.Visit("/книга+")
		Equal(t, preview.Status, 200)
		Contains(t, preview.Body, "https://xn--bcher-kva.example/&#34;&gt;&lt;script&gt;")
		NotContains(t, preview.Body, "<script")
		NotContains(t, preview.Body, "private note")
		Equal(t, s.Visit("/nothing+").Status, 404)

		refused := postForm(s.Site, "/книга+", "comment=</textarea><b>kept")
		Equal(t, refused.Status, 400)
		Contains(t, refused.Body, "&lt;/textarea&gt;&lt;b&gt;kept")
		Equal(t, postForm(s.Site, "/книга+", "reason=spam", "Sec-Fetch-Site", "cross-site").Status, 400)
		Contains(t, postForm(s.Site, "/книга+", "reason=spam&comment="+strings.Repeat("x", 20_000)).Body, "16 KiB")
		for range 2 {
			Equal(t, postForm(s.Site, "/книга+", "reason=spam&comment=two%0D%0Alines").Status, 200)
		}
		queue := func() gjson.Result {
			const query = `{ admin { reports { nodes { id reason comment link { owner { username } } } } } }`
			return admin.Do(query).Get("reports.nodes")
		}
		Equal(t, queue().Get("0.[reason,comment,link.owner.username]").Raw, `["spam","two lines","admin"]`)
		Equal(t, mutate(admin, `reportDismiss(id: "`+queue().Get("0.id").Str+`")`), "")
		Equal(t, queue().Get("#").Int(), 1)

		s.Visit("/книга")
		admin.AwaitClicks(l, 1, 0)
		Equal(t, mutate(admin, `linkBlock(id: "`+l.ID+`", reason: "Spam")`), "")
		Equal(t, queue().Raw, "[]")
	})
}

func TestOperatorCommandsWhileAServerRuns(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		admin, user := s.SignUp("admin"), s.SignUp("Spammer")
		l := user.Create(Vars{"url": pageURL})
		run := func(line string) string {
			out, _ := Command(t, storage, strings.Fields(line)...).CombinedOutput()
			return string(out)
		}
		for _, what := range []string{"link " + l.Code, "user spammer", "host EXAMPLE.com."} {
			Contains(t, run("block "+what+" --reason=Spam"), "Blocked")
			Eventually(t, func() int { return s.Visit(l.Path()).Status }, 403)
			Contains(t, run("unblock "+what), "Unblocked")
			Eventually(t, func() int { return s.Visit(l.Path()).Status }, 302)
		}
		Contains(t, run("block link nothing --reason=Spam"), "there is no link")
		Contains(t, run("user disable admin"), "last admin")
		Contains(t, run("user disable spammer"), "Disabled Spammer")
		Equal(t, user.Do(viewer).Raw, "null")
		Contains(t, strings.Join(strings.Fields(run("user list")), " "), "Spammer user disabled 1")
		Contains(t, run("user enable spammer"), "Enabled")
		resetToken := tokenInURL(run("user reset-password spammer"))
		Equal(t, mutate(s.As(""), `passwordReset(token: "`+resetToken+`", password: "a new password")`), "")
		Contains(t, run("user invite"), "/app/sign-up?invitation=")
		auditLog := admin.Do(`{ admin { actions(first: 1) { totalCount nodes { username } } } }`).Get("actions").Raw
		Equal(t, auditLog, `{"totalCount":10,"nodes":[{"username":null}]}`)
	})
}

func TestOwnerCannotHideAReportedDestination(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, user := s.SignUp("admin"), s.SignUp("user")
		rules := []Vars{{"url": "evil.example", "until": s.In(time.Hour)}}
		l := user.Create(Vars{"url": pageURL, "alias": "bait", "rules": rules})
		postForm(s.Site, "/bait+", "reason=phishing")
		reports := admin.Do(`{ admin { reports { nodes { url link { destinations } } } } }`)
		Equal(t, reports.Get("reports.nodes.0.[url,link.destinations.1]").Raw,
			`["https://evil.example","https://evil.example"]`)
		user.Change(l, "linkTrash", "")
		mutate(user, `linkPurge(id: "`+l.ID+`")`)
		Equal(t, UserError(user.TryCreate(Vars{"url": pageURL, "alias": "bait"})), "TAKEN alias")
	})
}
