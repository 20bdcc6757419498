//go:build unix

package chaos

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
)

// releaseCommits has the releases whose nodes may still be running during an upgrade.
var releaseCommits = map[string]string{"v1.0.0": "05f68530555503eca7a7b2d2c597cf7a1b64c1c9"}

// unoptimised makes a release's own packages quicker to compile. They run for only a few seconds.
const unoptimised = "-gcflags=github.com/linnetlinks/linnet/...=-N -l -dwarf=false"

// releasedBinary builds the program as it was at a commit, and keeps it in bin/.
func releasedBinary(t *testing.T, commit string) string {
	path := filepath.Join(needs.Root(), "bin", "linnet-"+commit)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	source := t.TempDir()
	archive := exec.Command("git", "-C", needs.Root(), "archive", "-o", filepath.Join(source, "source.tar"), commit)
	if archive.Run() != nil {
		needs.Skip(t, "the rolling upgrade: git or the history of commit "+commit+" is missing")
	}
	for _, args := range [][]string{
		{"tar", "-xf", "source.tar"},
		{"go", "build", "-buildvcs=false", unoptimised, "-o", path + ".partial", "./server/cmd/linnet"},
	} {
		step := exec.Command(args[0], args[1:]...)
		step.Dir = source
		if out, err := step.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", step, err, out)
		}
	}
	Must(t, os.Rename(path+".partial", path))
	return path
}

func serveRelease(t *testing.T, binary string, storage config.Storage) *Process {
	cmd := Command(t, storage, "serve", WithMetrics)
	cmd.Path = binary
	return ServeCommand(t, cmd)
}

func TestRollingUpgrade(t *testing.T) {
	for version, commit := range releaseCommits {
		t.Run(version, func(t *testing.T) {
			binary := releasedBinary(t, commit)
			t.Run("postgres", func(t *testing.T) { testUpgradeOfTwoNodes(t, binary) })
			t.Run("sqlite", func(t *testing.T) { testMigrationByACommand(t, binary) })
		})
	}
}

func testUpgradeOfTwoNodes(t *testing.T, binary string) {
	storage := OnPostgres(t)
	old := serveRelease(t, binary, storage)
	token := createLinks(old.Site)
	load := startLoad(t, old.URL)
	load.awaitMore()
	upgraded := Serve(t, AnotherNode(t, storage), WithMetrics)
	Contains(t, upgraded.Log.String(), "migrated the database")
	load.awaitMore()

	// Each node can still write, and follows the other's changes.
	other := old.SignUp("other").Token
	for alias, nodes := range map[string][2]*Process{"by-old": {old, upgraded}, "by-new": {upgraded, old}} {
		writer, reader := nodes[0].As(other), nodes[1]
		link := writer.Create(Vars{"url": destination, "alias": alias})
		Equal(t, reader.Visit(link.Path()).Location(), destination)
		writer.Change(link, "linkUpdate", `input: {url: "`+destination+alias+`"}`)
		Eventually(t, func() string { return reader.Visit(link.Path()).Location() }, destination+alias)
	}
	expectSameCodesOnBoth(t, old, upgraded, other)
	load.stop()
	Must(t, old.Stop(syscall.SIGTERM))
	NotContains(t, old.Log.String(), "level=ERROR")
	NotContains(t, old.Log.String(), "deadlock")

	replacement := Serve(t, storage, WithMetrics)
	load.expectNoLoss(token, replacement, upgraded)
}

// expectSameCodesOnBoth has the old node make codes that the new one would reach by another code's address.
func expectSameCodesOnBoth(t *testing.T, old, upgraded *Process, token string) {
	const bare, red = "i❤", "i❤\ufe0f"
	reaches := func(node *Process, address, want string) {
		t.Helper()
		Eventually(t, func() string { return node.Visit("/" + address).Location() }, destination+want)
	}
	upgraded.As(token).Create(Vars{"url": destination + "red", "alias": red})
	upgraded.As(token).Create(Vars{"url": destination + "poster", "alias": "spring/poster"})
	reaches(upgraded, bare, "red")
	reaches(upgraded, "spring/poster'", "poster")

	old.As(token).Create(Vars{"url": destination + "bare", "alias": bare})
	old.As(token).Import("code,url\nspring/poster',"+destination+"quoted\n", "")
	for _, node := range []*Process{old, upgraded} {
		reaches(node, bare, "bare")
		reaches(node, red, "red")
		reaches(node, "spring/poster", "poster")
		reaches(node, "spring/poster'", "quoted")
	}
}

// testMigrationByACommand is what happens when a new binary runs a command before the server is restarted.
func testMigrationByACommand(t *testing.T, binary string) {
	storage := config.Storage{DataDir: t.TempDir()}
	old := serveRelease(t, binary, storage)
	token := createLinks(old.Site)
	load := startLoad(t, old.URL)
	load.awaitMore()
	db, err := database.Open(t.Context(), database.Location{Dir: storage.DataDir})
	Must(t, err)
	Must(t, db.Close())
	load.awaitMore()
	load.stop()
	_ = old.Stop(os.Kill) // Its exit status is the signal. The new version must read its journal.
	upgraded := Serve(t, storage, WithMetrics)
	Eventually(t, func() int {
		journals, err := os.ReadDir(filepath.Join(storage.DataDir, "journal"))
		Must(t, err)
		return len(journals)
	}, 1)
	load.expectNoLoss(token, upgraded)
}
