package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/cli"
	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// runOnFile runs backup or restore, and returns the exit code followed by what it printed.
func runOnFile(t *testing.T, storage config.Storage, command, file string) string {
	var out strings.Builder
	args := []string{command, file, "--data-dir", storage.DataDir, "--database-url", storage.DatabaseURL}
	code := cli.Run(t.Context(), args, cli.Streams{Out: &out, Err: &out})
	return fmt.Sprint(code, " ", out.String())
}

func TestBackupAndRestore(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		program, _ := owner.NewToken("CI", "READ")
		menu := owner.Create(Vars{
			"url":       "https://example.com/menu",
			"alias":     "меню",
			"title":     "Überblick \\ 🙂",
			"tags":      []string{"print"},
			"expiresAt": s.In(time.Hour),
		})
		owner.CreateMany(600, func(i int) Vars { return Vars{"url": fmt.Sprint("https://example.com/", i)} })
		other.Create(Vars{"url": "https://example.com/theirs"})
		purged := other.Create(Vars{"url": "https://example.com/gone", "alias": "gone"})
		other.Change(purged, "linkTrash", "")
		other.Do(`mutation($id: ID!) { linkPurge(id: $id) { userErrors { code } } }`, Vars{"id": purged.ID})
		s.Visit(menu.Path(), "Referer", "https://news.example/", "User-Agent", iPhone)
		s.Visit(menu.Path(), "User-Agent", googlebot)
		days := aroundNow(s.Now(), nil)
		owner.AwaitClicks(menu, 1, 1)
		Eventually(t, func() string {
			return analytics(owner, days, "clicks botClicks").Raw
		}, `{"clicks":1,"botClicks":1}`)
		state := func(c *Client) []string {
			return []string{
				c.Read(menu, "code url title tags status createdAt expiresAt clicks botClicks "+
					"lastClickedAt history { totalCount }").Raw,
				c.Do(`{ links(first: 100) { totalCount nodes { id code url createdAt } } }`).Raw,
				analytics(c, days, "clicks botClicks breakdown(by: REFERRER) { value clicks }").Raw,
				fmt.Sprint(search(c, Vars{"search": "überblick"})),
			}
		}
		want := state(owner)

		file := filepath.Join(t.TempDir(), "linnet.backup")
		Contains(t, runOnFile(t, s.Storage, "backup", file), "0 Wrote "+file+" (accounts: 2, links: 602)")
		info, err := os.Stat(file)
		Must(t, err)
		Equal(t, info.Mode().Perm(), 0o600)
		Contains(t, runOnFile(t, s.Storage, "restore", file), "1 linnet: a Linnet server is using the data folder")

		for engine, empty := range map[string]func(*testing.T) config.Storage{
			"to sqlite": func(t *testing.T) config.Storage {
				return config.Storage{DataDir: filepath.Join(t.TempDir(), "new")}
			},
			"to postgres": OnPostgres,
		} {
			t.Run(engine, func(t *testing.T) {
				target := empty(t)
				Contains(t, runOnFile(t, target, "restore", file), "0 Restored")
				Contains(t, runOnFile(t, target, "restore", file), "1 linnet: the database already has data")
				restored := Start(t, target)
				Equal(t, state(restored.As(owner.Token)), want)
				Equal(t, state(restored.As(program.Token)), want)
				Equal(t, restored.DB.Instance.UID != s.DB.Instance.UID, true)
				Equal(t, bytes.Equal(restored.DB.Instance.CodeKey, s.DB.Instance.CodeKey), false)

				again := restored.SignIn("owner")
				Equal(t, restored.Visit(menu.Path()).Location(), "https://example.com/menu")
				again.AwaitClicks(menu, 2, 1)
				Equal(t, UserError(again.TryCreate(Vars{"url": pageURL, "alias": "gone"})), "TAKEN alias")
				made := again.Create(Vars{"url": pageURL, "title": "Überblick 2", "tags": []string{"new"}})
				Equal(t, made.ID != purged.ID, true)
				Equal(t, slices.Contains(search(again, Vars{"search": "überblick"}), made.ID), true)
				restored.SignUp("third")
			})
		}
	})
}

func TestBackupIsAConsistentSnapshot(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		file := filepath.Join(t.TempDir(), "linnet.backup")
		done := make(chan string, 1)
		n := 0
		create := func(count int) {
			owner.CreateMany(count, func(int) Vars {
				n++
				return Vars{"url": fmt.Sprint("https://example.com/", n), "tags": []string{"all"}}
			})
		}
		create(2000)
		go func() { done <- runOnFile(t, s.Storage, "backup", file) }()
		for len(done) == 0 {
			create(1)
		}
		Contains(t, <-done, "0 Wrote")

		// A server that has only been started leaves its database empty.
		target := config.Storage{DataDir: t.TempDir()}
		Start(t, target).Stop()
		Contains(t, runOnFile(t, target, "restore", file), "0 Restored")
		restored := Start(t, target)
		for _, table := range []string{"codes", "taggings", "link_texts", "link_events"} {
			Equal(t, restored.Rows(table), restored.Rows("links"))
		}
	})
}
