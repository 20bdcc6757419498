package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/identity/account"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func reportLink(t *testing.T, s *Server, l Link) {
	t.Helper()
	Equal(t, postForm(s.Site, l.Path()+"+", "reason=spam").Status, 200)
}

func openReports(admin *Client, fields string) gjson.Result {
	return admin.Do(`{ admin { reports { nodes { ` + fields + ` } } } }`).Get("reports.nodes")
}

func purgeLink(t *testing.T, owner *Client, l Link) {
	t.Helper()
	owner.Change(l, "linkTrash", "")
	Equal(t, mutate(owner, `linkPurge(id: "`+l.ID+`")`), "")
}

func previewHostBlock(admin *Client, host string) gjson.Result {
	const query = `query ($host: String!) {
		admin { hostBlockPreview(host: $host) { host shared links reports userErrors { code field message } } } }`
	return admin.Do(query, Vars{"host": host}).Get("hostBlockPreview")
}

func TestSkippedBlocklistLinesAreLoggedAndCounted(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "list.txt")
	Must(t, os.WriteFile(path, []byte("||a.example^$doc\nb.example,c.example##.ad\ncom\n"), 0o600))
	s := Start(t, config.Storage{DataDir: t.TempDir()}, "--blocklist="+path, WithMetrics)
	Equal(t, s.Metric("linnet_blocklist_skipped_lines"), 2)
	Eventually(t, func() int { return strings.Count(s.Log.String(), "were not understood") }, 1)
}

func TestMistakenHostsAndDomainsAreRefusedWithTheCause(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		for call, cause := range map[string]string{
			`hostBlock(host: "com")`:                  "public suffix",
			`hostBlock(host: "x@h.example")`:          "email address",
			`domainAdd(host: "x@h.example:81/a")`:     "no user name",
			`domainAdd(host: "h.example:81")`:         "no port",
			`domainAdd(host: "https://h.example/go")`: "no path",
			`domainAdd(host: "*.h.example")`:          "Give a host name",
		} {
			answer := admin.Do(`mutation { ` + call + ` { userErrors { code field message } } }`)
			Equal(t, UserError(answer), "INVALID host")
			Contains(t, answer.Get("userErrors.0.message").Str, cause)
		}
		Equal(t, UserError(previewHostBlock(admin, "co.uk")), "INVALID host")
		Equal(t, s.Rows("blocked_hosts", "admin_actions"), 0)
		Equal(t, mutate(admin, `domainAdd(host: "`+strings.Replace(s.URL, "127.0.0.1", "go.example", 1)+`")`), "")

		// The first release took a public suffix.
		s.Exec(`INSERT INTO blocked_hosts (host, reason, created_at) SELECT 'com', '', created_at FROM users`)
		Equal(t, mutate(admin, `hostBlock(host: "other.example")`), "")
		Equal(t, UserError(admin.TryCreate(Vars{"url": "example.com"})), "BLOCKED url")
		hosts := admin.Do(`{ admin { blockedHosts { nodes { host } } } }`).Get("blockedHosts.nodes.#.host")
		Equal(t, Strings(hosts), []string{"com", "other.example"})
		Equal(t, mutate(admin, `hostUnblock(host: "com")`), "")
		admin.Create(Vars{"url": "example.com"})
	})
}

func TestBlockingAHostCountsItsLinksAndClosesTheirReports(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, user := s.SignUp("admin"), s.SignUp("user")
		// These put the links that matter beyond the first query.
		user.CreateMany(1000, func(i int) Vars { return Vars{"url": fmt.Sprint("notbad.example/bad.example/", i)} })
		direct := user.Create(Vars{"url": "https://WWW.bad.example./a"})
		user.Create(Vars{"url": pageURL, "fallbackUrl": "bad.example", "maxClicks": 5})
		user.Create(Vars{"url": pageURL, "rules": []Vars{{"url": "bad.example", "countries": []string{"DE"}}}})
		user.Change(user.Create(Vars{"url": "bad.example/trashed"}), "linkTrash", "")
		purged, moved := user.Create(Vars{"url": "bad.example/purged"}), user.Create(Vars{"url": "bad.example/moved"})
		for _, l := range []Link{direct, purged, moved} {
			reportLink(t, s, l)
		}
		purgeLink(t, user, purged)
		user.Change(moved, "linkUpdate", `input: {url: "elsewhere.example"}`)

		figures := func(host string) string {
			return previewHostBlock(admin, host).Get("[host,shared,links,reports]").Raw
		}
		Equal(t, figures("https://Bad.example/x"), `["bad.example",false,3,2]`)
		Equal(t, figures("notbad.example"), `["notbad.example",false,1000,0]`)
		Equal(t, figures("github.io"), `["github.io",true,0,0]`)
		Equal(t, s.Visit(direct.Path()).Status, 302)

		Equal(t, mutate(admin, `hostBlock(host: "bad.example")`), "")
		Equal(t, Strings(openReports(admin, "link { id }").Get("#.link.id")), []string{moved.ID})
		Equal(t, figures("bad.example"), `["bad.example",false,0,0]`)

		abandoned, leave := context.WithCancel(t.Context())
		leave()
		_, err := s.Admin.PreviewHostBlock(abandoned, account.Operator(nil), "bad.example")
		Equal(t, errors.Is(err, context.Canceled), true)
	})
}

func TestAReportOutlastsItsLinkAndItsOwner(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, user := s.SignUp("admin"), s.SignUp("user")
		purged := user.Create(Vars{
			"url": "bad.example/a", "alias": "bait", "title": "Prize",
			"rules": []Vars{{"url": "worse.example", "countries": []string{"DE"}}},
		})
		kept := user.Create(Vars{"url": "bad.example/b", "alias": "kept"})
		reportLink(t, s, purged)
		reportLink(t, s, kept)
		user.Change(purged, "linkUpdate", `input: {password: "a link's password"}`)
		const shown = "link { id shortUrl title url destinations clicks createdAt owner { id username createdAt } }"
		before := openReports(admin, shown).Raw
		deleted := func() string { return openReports(admin, "linkDeleted ownerDeleted").Get("#.@values").Raw }

		purgeLink(t, user, purged)
		Equal(t, openReports(admin, shown).Raw, before)
		Equal(t, deleted(), "[[true,false],[false,false]]")
		Equal(t, mutate(admin, `linkBlock(id: "`+purged.ID+`", reason: "Spam")`), "NOT_FOUND id")

		Equal(t, mutate(user, `accountDelete(password: "`+Password+`")`), "")
		Eventually(t, deleted, "[[true,true],[true,true]]")
		Equal(t, openReports(admin, shown).Raw, before)
		Equal(t, openReports(admin, "link { status }").Get("#.link.status").Raw, `["TRASHED","TRASHED"]`)
		for _, r := range s.DB.Read.Report.Query().AllX(t.Context()) {
			NotContains(t, string(r.LinkCopy), "argon2")
		}

		Equal(t, mutate(admin, `reportDismiss(id: "1")`), "")
		latest := admin.Do(`{ admin { actions(first: 1) { nodes { subject } } } }`)
		Equal(t, latest.Get("actions.nodes.0.subject").Str, s.URL+"/bait")
	})
}

func TestAReportWhoseLinkLeftNoCopyIsListed(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		reportLink(t, s, admin.Create(Vars{"url": "https://bad.example/a"}))
		s.Exec(`DELETE FROM links`) // As a node of the first release does.
		listed := openReports(admin, "linkDeleted ownerDeleted link { id url status owner { id linkCount } }")
		Equal(t, listed.Get("0.[linkDeleted,ownerDeleted,link.id,link.url,link.owner.id]").Raw,
			`[true,true,"0","https://bad.example/a","0"]`)
		Equal(t, mutate(admin, `reportDismiss(id: "1")`), "")
		Equal(t, s.Rows("reports"), 0)
	})
}

func TestResetLinksAreListedWithTheirCreatorAndCanBeRevoked(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		first, second := s.SignUp("first"), s.SignUp("second")
		s.SignUp("user")
		Equal(t, mutate(first, `userSetAdmin(id: "2", admin: true)`), "")
		const create = `mutation { userResetLinkCreate(id: "3") { url } }`
		secret := tokenInURL(second.Do(create).Get("url").Str)
		Equal(t, mutate(second, `invitationCreate`), "")
		open := func() string {
			return first.Do(`{ admin {
				invitations { creator { username } } resetLinks { nodes { user { username } creator { username } } }
			} }`).Get("[invitations.#.creator.username,resetLinks.nodes.#.[user.username,creator.username]]").Raw
		}
		Equal(t, open(), `[["second"],[["user","second"]]]`)

		// The reset link has the id 1, and the invitation 2.
		Equal(t, mutate(first, `invitationRevoke(id: "1")`), "NOT_FOUND id")
		Equal(t, mutate(first, `resetLinkRevoke(id: "2")`), "NOT_FOUND id")
		Equal(t, mutate(first, `resetLinkRevoke(id: "1")`), "")
		Equal(t, mutate(s.As(""), `passwordReset(token: "`+secret+`", password: "a new password")`), "INVALID token")

		// The fields of one request share a caller, who is confirmed for each change.
		second.Do(create)
		late := second.Try(`mutation { userSetAdmin(id: "2", admin: false) { user { id } } invitationCreate { url } }`)
		Equal(t, late.Code(), "FORBIDDEN")
		Equal(t, open(), "[[],[]]")
	})
}

func TestCommandsForHostBlocksAndResetLinks(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		reportLink(t, s, s.SignUp("admin").Create(Vars{"url": "bad.example"}))
		run := func(line string) string {
			out, _ := Command(t, storage, strings.Fields(line)...).CombinedOutput()
			return strings.Join(strings.Fields(string(out)), " ")
		}
		const effects = "Blocking bad.example stops 1 link and closes 1 report."
		Equal(t, run("block host bad.example --dry-run"), effects)
		Contains(t, run("block user admin --dry-run --reason=Spam"), "only for blocking a host")
		Contains(t, run("block host com"), "public suffix")
		Equal(t, s.Rows("admin_actions"), 0)
		Equal(t, run("block host bad.example"), effects+" Blocked the host bad.example.")
		Equal(t, s.Rows("reports"), 0)

		run("user reset-password admin")
		Contains(t, run("user reset-links"), "admin (command line)")
		Equal(t, run("user revoke-reset-link admin"), "Revoked the reset link of admin.")
		Contains(t, run("user revoke-reset-link admin"), "has no open reset link")
	})
}
