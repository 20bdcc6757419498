package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/backup"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestOnlyUnfinishedBackupsOfTheFirstReleaseAreRemoved(t *testing.T) {
	at := database.Location{Dir: t.TempDir()}
	addUser(t, at)
	whole, err := os.ReadFile(save(t, at))
	Must(t, err)
	start := whole[:len(whole)*3/4]
	const old, recent = 25 * time.Hour, 23 * time.Hour
	files := []struct {
		name    string
		content []byte
		age     time.Duration
		stays   bool
	}{
		{".nightly-4294967295", start, old, false},
		{".monday.backup-17", start, old, false},
		{".nightly-1", nil, old, false},
		{".nightly-2", start, recent, true},
		{".nightly-3", nil, recent, true},
		{".nightly-20260101", whole, old, true},
		{".nightly-4", []byte("notes"), old, true},
		{".lock-5", nil, old, true},
		{"nightly-6", start, old, true},
		{".nightly-7.part", start, old, true},
	}
	dir := t.TempDir()
	for _, file := range files {
		path := filepath.Join(dir, file.name)
		Must(t, os.WriteFile(path, file.content, 0o600))
		Must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-file.age)))
	}

	_, err = backup.Write(t.Context(), at, filepath.Join(dir, "nightly"))
	Must(t, err)
	for _, file := range files {
		if _, err := os.Stat(filepath.Join(dir, file.name)); (err == nil) != file.stays {
			t.Errorf("%s: should stay: %t; got %v", file.name, file.stays, err)
		}
	}
}
