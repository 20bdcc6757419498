package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestBlockedHostIsRefusedInEverySpellingAndAPI(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		old := admin.Create(Vars{"url": "https://www.evil.example/a"})
		moved := admin.Create(Vars{"url": "https://evil.example/b"})
		admin.Change(moved, "linkUpdate", `input: {url: "notevil.example"}`)
		Equal(t, s.Visit(old.Path()).Status, 302)
		for _, host := range []string{"https://Evil.Example/page", "bücher.example", "192.0.2.1", "2001:db8::1"} {
			Equal(t, mutate(admin, `hostBlock(host: "`+host+`", reason: "Malware")`), "")
		}
		Equal(t, mutate(admin, `hostBlock(host: "two words")`), "INVALID host")

		for _, url := range []string{
			"evil.example",
			"https://EVIL.example./",
			"http://a.b.evil.example:8080",
			`https:\\evil.example\x`,
			"https://%65vil.example",
			"https://ｅｖｉｌ。example",
			"https://ev\til.example",
			"https://ev\u00adil.example",
			"https://@evil.example",
			"https://XN--BCHER-KVA.example",
			"https://BÜCHER.example",
			"http://3221225985",
			"http://0xc0.0.2.1",
			"http://0300.0.513",
			"http://192.0.2.1./",
			"http://[::ffff:192.0.2.1]",
			"http://[2001:DB8:0::0001]:80",
			"ftp://evil.example",
			"ftp:evil.example",
		} {
			Equal(t, url+" "+UserError(admin.TryCreate(Vars{"url": url})), url+" BLOCKED url")
		}
		// A new link cannot have these destinations, but one from the first release can.
		for _, url := range []string{"https://evil.example../", "https://evil.example://example.com"} {
			Equal(t, UserError(admin.TryCreate(Vars{"url": url})), "INVALID url")
			Contains(t, s.Blocklist.Reason(url), "Malware")
		}
		admin.Create(Vars{"url": "https://example.com/evil.example?u=https://evil.example"})
		Equal(t, UserError(admin.Change(moved, "linkUpdate", `input: {url: "evil.example"}`)), "BLOCKED url")
		created := admin.Read(moved, "history(last: 1) { nodes { id } }").Get("history.nodes.0.id").Str
		Equal(t, UserError(admin.Change(moved, "linkRevert", `eventId: "`+created+`"`)), "BLOCKED url")
		response := s.Send("POST", "/api/links", `{"url":"evil.example"}`,
			"Authorization", "Bearer "+admin.Token, "Content-Type", "application/json")
		Equal(t, response.Status, 422)

		Equal(t, []int{s.Visit(old.Path()).Status, s.Visit(moved.Path()).Status}, []int{403, 302})
		Equal(t, admin.Read(old, "blockReason").Get("blockReason").Str, "An admin has blocked evil.example: Malware")
		blocked := func() []string {
			return Strings(admin.Do(`{ links(filter: {status: [BLOCKED]}) { nodes { id } } }`).Get("nodes.#.id"))
		}
		Eventually(t, blocked, []string{old.ID})
		Equal(t, mutate(admin, `hostUnblock(host: "evil.example")`), "")
		Equal(t, s.Visit(old.Path()).Status, 302)
		Eventually(t, blocked, []string{})
	}, "--extra-schemes=ftp")
}

func TestBlocklistFileIsReloaded(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		path := filepath.Join(t.TempDir(), "hosts")
		write := func(content string) { Must(t, os.WriteFile(path, []byte(content), 0o600)) }
		write("0.0.0.0 first.example\n")
		s := Start(t, storage, "--blocklist="+path)
		admin := s.SignUp("admin")
		Equal(t, UserError(admin.TryCreate(Vars{"url": "first.example"})), "BLOCKED url")
		l := admin.Create(Vars{"url": "docs.second.example"})
		status := func() int { return s.Visit(l.Path()).Status }
		Equal(t, status(), 302)

		write("http://second.example/bin.sh\r\n???\r\n")
		Eventually(t, status, 403)
		files := admin.Do(`{ admin { blocklistFiles { hosts skippedLines } } }`).Get("blocklistFiles").Raw
		Equal(t, files, `[{"hosts":1,"skippedLines":1}]`)
		admin.Create(Vars{"url": "first.example"})

		write("<html><title>502 Bad Gateway</title></html>")
		Eventually(t, func() bool { return strings.Contains(s.Log.String(), "earlier hosts stay blocked") }, true)
		Equal(t, status(), 403)
		write("")
		Eventually(t, func() bool { return strings.Contains(s.Log.String(), "is empty") }, true)
		Equal(t, status(), 403)
		write("second.example\n@@docs.second.example\n")
		Eventually(t, status, 302)
	})
}
