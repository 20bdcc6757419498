package link_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/cli"
	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func setLimit(admin, user *Client, limit string) string {
	id := user.Do(`{ viewer { id } }`).Get("id").Str
	call := `userStorageLimitSet(id: "` + id + `", limit: {` + limit + `})`
	return UserError(admin.Do(`mutation { ` + call + ` { userErrors { code field } } }`))
}

func limitTo(t *testing.T, admin, user *Client, size int64) {
	t.Helper()
	Equal(t, setLimit(admin, user, fmt.Sprint("kind: SIZE, bytes: ", size)), "")
}

func limitBytes(c *Client) int64 { return c.Do(`{ storage { limitBytes } }`).Get("limitBytes").Int() }

func runCommand(t *testing.T, s *Server, input string, args ...string) string {
	var output bytes.Buffer
	args = append(args, "--data-dir="+s.Storage.DataDir, "--database-url="+s.Storage.DatabaseURL)
	cli.Run(t.Context(), args, cli.Streams{In: strings.NewReader(input), Out: &output, Err: &output})
	return output.String()
}

func TestAFullAccountCannotGrow(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		purge(t, owner, owner.Create(Vars{"url": "https://example.com/", "alias": "purged"}))
		l := owner.Create(Vars{"url": "https://example.com/", "alias": "kept", "tags": []string{"a"}})
		owner.Create(Vars{"url": longURL(0)})
		used, rows := usedBytes(owner), s.Rows("links", "codes", "link_events", "tags")
		limitTo(t, admin, owner, used)

		refused := owner.TryCreate(Vars{"url": "https://example.com/new", "alias": "purged"})
		Equal(t, UserError(refused), "STORAGE_FULL")
		Contains(t, refused.Get("userErrors.0.message").Str, "KiB, and the limit is 89 KiB. To make room")
		for mutation, arguments := range map[string]string{
			"linkUpdate":      `input: {title: "New"}`,
			"linkAliasAdd":    `alias: "purged"`,
			"linkChannelsAdd": `channels: ["mail"]`,
		} {
			Equal(t, UserError(owner.Change(l, mutation, arguments)), "STORAGE_FULL")
		}
		for _, call := range []string{
			`linksReplace(input: {find: "example.com", replace: "example.org"})`,
			`tagRename(name: "a", newName: "A")`,
			`tagMerge(names: ["a"], into: "b")`,
			`linkQrCode(id: "` + l.ID + `")`,
		} {
			Equal(t, UserError(owner.Do(`mutation { `+call+` { userErrors { code } } }`)), "STORAGE_FULL")
		}
		answer := s.Send(http.MethodPost, "/api/links", `{"url": "https://example.com/new"}`,
			"Authorization", "Bearer "+owner.Token, "Content-Type", "application/json")
		Equal(t, answer.Status, http.StatusUnprocessableEntity)
		Equal(t, gjson.Get(answer.Body, "code").Str, "STORAGE_FULL")
		imported := owner.Import("code,url\nkept,https://example.com/\npurged,https://example.com/\n", "")
		Equal(t, Strings(imported.Get("#.outcome")), []string{"existing", "invalid"})
		Contains(t, imported.Get("2.reason").Str, "Your storage is full")

		Equal(t, usedBytes(owner), used)
		Equal(t, s.Rows("links", "codes", "link_events", "tags"), rows)
		Equal(t, owner.Read(l, "tags").Get("tags").Raw, `["a"]`)
		admin.Create(Vars{"url": "https://example.com/"})
		Equal(t, UserError(owner.Do(`mutation { tagDelete(name: "a") { userErrors { code } } }`)), "")
		Equal(t, s.Rows("tags"), 0)
	})
}

func TestAnAccountFarOverItsLimitCanStillStopAndRemoveLinks(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		input := Vars{"url": "https://example.com/", "tags": []string{"a"}}
		l, long := owner.Create(input), owner.Create(Vars{"url": longURL(0)})
		limitTo(t, admin, owner, 10_000)

		Equal(t, owner.Create(input), l)
		Equal(t, s.Visit(l.Path()).Location(), "https://example.com/")
		Contains(t, owner.Export("").Body, l.Code)
		mustChange(t, owner, long, "linkUpdate", `input: {url: "https://example.com/short"}`)
		mustChange(t, owner, l, "linkSetEnabled", "enabled: false")
		mustChange(t, owner, l, "linkTrash", "")
		Equal(t, UserError(owner.Change(l, "linkRestore", "")), "STORAGE_FULL")
		Equal(t, UserError(owner.Change(l, "linkSetEnabled", "enabled: true")), "STORAGE_FULL")
		Equal(t, UserError(owner.Change(l, "linkStatsReset", "")), "STORAGE_FULL")

		purge(t, owner, long)
		mustChange(t, owner, l, "linkRestore", "")
		owner.Create(Vars{"url": longURL(1)})
		deletion := `mutation { accountDelete(password: "` + Password + `") { userErrors { code } } }`
		Equal(t, UserError(owner.Do(deletion)), "")
	})
}

func TestJobsAreRefusedWholeOrFinished(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		owner.CreateMany(20, func(i int) Vars {
			return Vars{"url": fmt.Sprint("https://example.com/", i), "tags": []string{"a"}}
		})
		const fields = ` { replacementId changed userErrors { code message } } }`
		const replace = `mutation { linksReplace(input: {find: ".com", replace: ".org"})` + fields
		used := usedBytes(owner)
		limitTo(t, admin, owner, used+2000)
		Contains(t, owner.Do(replace).Get("userErrors.0.message").Str, "This needs about")
		Equal(t, usedBytes(owner), used)

		limitTo(t, admin, owner, used+6000)
		replaced := owner.Do(replace)
		Equal(t, replaced.Get("changed").Int(), 20)
		undo := `mutation { linksReplaceUndo(replacementId: ` + replaced.Get("replacementId").Raw + `)` + fields
		Equal(t, owner.Do(undo).Get("changed").Int(), 20)
		Equal(t, UserError(owner.Do(undo)), "STORAGE_FULL")

		limitTo(t, admin, owner, usedBytes(owner)+1)
		merged := owner.Do(`mutation { tagMerge(names: ["a"], into: "b") { tag { linkCount } } }`)
		Equal(t, merged.Get("tag.linkCount").Int(), 20)
	})
}

func TestSwitchingOnAndOffCannotGrowHistoryWithoutBound(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		l := owner.Create(Vars{"url": "https://example.com/" + strings.Repeat("a", 2000)})
		limit := usedBytes(owner)
		limitTo(t, admin, owner, limit)
		var outcomes []string
		for range 10 {
			mustChange(t, owner, l, "linkSetEnabled", "enabled: false")
			outcomes = append(outcomes, UserError(owner.Change(l, "linkSetEnabled", "enabled: true")))
		}
		Equal(t, []string{outcomes[0], outcomes[9]}, []string{"", "STORAGE_FULL"})
		Equal(t, usedBytes(owner) < limit+limit/10+300, true)
	})
}

func TestConcurrentCreationsPassTheLimitByOneLinkAtMost(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := []*Server{Start(t, storage)}
		admin, owner := nodes[0].SignUp("admin"), nodes[0].SignUp("owner")
		if storage.DatabaseURL != "" {
			nodes = append(nodes, Start(t, AnotherNode(t, storage)))
		}
		owner.Create(Vars{"url": longURL(10)})
		limitTo(t, admin, owner, usedBytes(owner)*9/2)
		outcomes := Concurrently(12, func(i int) string {
			return UserError(nodes[i%len(nodes)].As(owner.Token).TryCreate(Vars{"url": longURL(20 + i)}))
		})
		Equal(t, CountEach(outcomes), map[string]int{"": 4, "STORAGE_FULL": 8})
	})
}

func TestADryRunSaysWhichRowsWillNotFit(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		const limit = 650_000 // It is reached in the second batch of rows.
		limitTo(t, admin, owner, limit)
		file := "url\n"
		for i := range 1200 {
			file += fmt.Sprintf("https://example.com/%d\n", i)
		}
		preview := owner.Import(file, "dryRun=true")
		Equal(t, usedBytes(owner), 0)
		outcomes := CountEach(Strings(preview.Get("#.outcome")))
		Equal(t, outcomes["new"] > 1000 && outcomes["invalid"] > 0, true)
		Equal(t, len(preview.Get("#.storageFull").Array()), outcomes["invalid"])
		Contains(t, preview.Get("1200.reason").Str, "The rows before this one fill your storage")

		Equal(t, CountEach(Strings(owner.Import(file, "").Get("#.outcome"))), outcomes)
		Equal(t, usedBytes(owner) >= limit && usedBytes(owner) < limit+1000, true)
	})
}

func TestTheBuiltInLimitIsForStrangersOnANewServer(t *testing.T) {
	t.Parallel()
	const public = "--public-url=https://go.example.org"
	for name, c := range map[string]struct {
		flags    []string
		upgraded bool
		want     int64
	}{
		"open":          {flags: []string{public, "--signup=open"}, want: 256 << 20},
		"upgraded":      {flags: []string{public, "--signup=open"}, upgraded: true},
		"by invitation": {flags: []string{public}},
		"a trial":       {flags: []string{"--signup=open"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := Start(t, config.Storage{DataDir: t.TempDir()}, c.flags...)
			if c.upgraded {
				s.Exec(`UPDATE instances SET limits_storage_by_default = false`)
			}
			runCommand(t, s, Password, "user", "add", "owner")
			owner := s.SignIn("owner")
			Equal(t, limitBytes(owner), c.want)

			s.Exec(`UPDATE users SET storage_bytes = $1`, 256<<20)
			Equal(t, UserError(owner.TryCreate(Vars{"url": "https://example.com/"})) != "", c.want > 0)
			command := append([]string{"import", "-", "--user=owner"}, c.flags...)
			Contains(t, runCommand(t, s, "https://example.org/\n", command...), "1 new")
		})
	}
}

func TestAdminsAndCommandsSetLimits(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		const setDefault = `mutation { storageDefaultSet(limit: {kind: SIZE, bytes: 5368709120}) { __typename } }`
		token, _ := admin.NewToken("robot", "WRITE")
		for _, c := range []*Client{owner, token} {
			Equal(t, c.Try(setDefault).Code(), "FORBIDDEN")
			Equal(t, c.Try(`mutation { userStorageLimitSet(id: 2, limit: {kind: NONE}) { __typename } }`).Code(),
				"FORBIDDEN")
		}
		Equal(t, s.As("").Try(`{ storage { usedBytes } }`).Code(), "UNAUTHENTICATED")
		for _, limit := range []string{"kind: SIZE", "kind: SIZE, bytes: -1", "kind: NONE, bytes: 2048"} {
			Equal(t, setLimit(admin, owner, limit), "INVALID limit")
		}

		admin.Do(setDefault)
		Equal(t, limitBytes(owner), 5<<30)
		Equal(t, setLimit(admin, owner, "kind: NONE"), "")
		Equal(t, admin.Do(`{ admin { users(first: 1) { nodes { storage { limitBytes hasOwnLimit } } } } }`).
			Get("users.nodes.0.storage").Raw, `{"limitBytes":null,"hasOwnLimit":true}`)
		Equal(t, runCommand(t, s, "", "storage", "2MiB", "--user=owner"),
			"owner uses 0 B. Limit: 2 MiB (set for this account).\n")
		Equal(t, limitBytes(owner), 2<<20)
		Equal(t, setLimit(admin, owner, "kind: DEFAULT"), "")
		Equal(t, runCommand(t, s, "", "storage"), "Default limit: 5 GiB (set by an admin).\n")
		Contains(t, runCommand(t, s, "", "storage", "500"), "from 1 KiB to 1 PiB")
		Equal(t, runCommand(t, s, "", "storage", "default"), "Default limit: none (built in).\n")
		Equal(t, limitBytes(owner), 0)

		actions := admin.Do(`{ admin { actions { nodes { subject detail } } } }`).Get("actions.nodes")
		Equal(t, Strings(actions.Get("#.subject")), []string{"built-in", "owner", "owner", "owner", "5 GiB"})
		Equal(t, Strings(actions.Get("#.detail")), []string{"", "default", "2 MiB", "none", ""})
	})
}
