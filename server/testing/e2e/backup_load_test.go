package e2e

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestBackupUnderLoadHasTheSameClicksInTotalsAndAnalytics(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := []*Server{Start(t, storage)}
		if storage.DatabaseURL != "" {
			nodes = append(nodes, Start(t, AnotherNode(t, storage)))
		}
		owner := nodes[0].SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		file := filepath.Join(t.TempDir(), "linnet.backup")
		done := make(chan struct{})
		clicks := Concurrently(1+len(nodes), func(i int) (clicks int64) {
			if i == len(nodes) {
				defer close(done)
				Eventually(t, func() bool {
					counted := countedClicks(owner)
					return counted[0] > counted[1]
				}, true)
				out := runOnFile(t, storage, "backup", file)
				Contains(t, out, "0 Wrote")
				NotContains(t, out, "differ")
				return 0
			}
			for {
				select {
				case <-done:
					return clicks
				case <-time.After(10 * time.Millisecond):
					clicks += clickDirectly(nodes[i], l, 50)
				}
			}
		})
		var sum int64
		for _, n := range clicks {
			sum += n
		}
		awaitCounted(t, owner, sum)
		Equal(t, nodes[0].Rows("journal_cursors"), 2*len(nodes))

		target := config.Storage{DataDir: t.TempDir()}
		Contains(t, runOnFile(t, target, "restore", file), "0 Restored")
		restored := countedClicks(Start(t, target).As(owner.Token))
		Equal(t, restored[0] > 0, true)
		Equal(t, restored[1], restored[0])
	})
}

// addUnalignedCursors leaves what a node does that is killed under load.
const addUnalignedCursors = `INSERT INTO journal_cursors
	VALUES ('DOWN/totals', 100, 100, 0), ('DOWN/analytics', 0, 0, 0)`

func TestBackupSaysWhenTotalsAndAnalyticsDiffer(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	s.Exec(addUnalignedCursors)
	out := runOnFile(t, s.Storage, "backup", filepath.Join(t.TempDir(), "linnet.backup"))
	Contains(t, out, "0 Wrote")
	Contains(t, out, "totals and analytics differ")
}

func TestAKilledBackupLeavesNothingBehind(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		s.Exec(addUnalignedCursors) // They keep the backup waiting until it is killed.
		dir := t.TempDir()
		killed := Command(t, storage, "backup", filepath.Join(dir, "monday"))
		Must(t, killed.Start())
		requests := func() int { return s.Rows("journal_cursors WHERE id = 'backup'") }
		Eventually(t, requests, 1)
		Must(t, killed.Process.Kill())
		_ = killed.Wait() // Its exit status is the signal.

		for clicks := range int64(2) {
			s.Visit(l.Path())
			awaitCounted(t, owner, clicks+1)
		}
		Equal(t, requests(), 0)
		s.Exec(`DELETE FROM journal_cursors WHERE id LIKE 'DOWN/%'`)
		Contains(t, runOnFile(t, storage, "backup", filepath.Join(dir, "tuesday")), "0 Wrote")
		left, err := filepath.Glob(filepath.Join(dir, "*"))
		Must(t, err)
		Equal(t, left, []string{filepath.Join(dir, "tuesday")})
	})
}
