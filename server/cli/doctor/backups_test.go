package doctor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/dbtest"
)

func TestAMissingOrOldBackupIsAProblem(t *testing.T) {
	dbtest.OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		dir := t.TempDir()
		flag := "--backup-dir=" + dir
		s := Start(t, storage, flag)
		var states []string
		Eventually(t, func() bool {
			states, _ = database.QueryColumn[string](t.Context(), s.DB, `SELECT state FROM backup_schedule`)
			return len(states) == 1 && strings.Contains(states[0], "takenAt")
		}, true)
		s.Stop()
		out := doctor(t, storage, flag)
		Contains(t, out, "ok       The last backup was made")
		NotContains(t, out, "PROBLEM")

		made, _ := filepath.Glob(filepath.Join(dir, "*.backup"))
		Equal(t, len(made), 1)
		Contains(t, doctor(t, storage, "--backup-dir="+made[0]), "is not a folder")
		Must(t, os.Remove(made[0]))
		Contains(t, doctor(t, storage, flag), made[0]+", is gone")

		db, err := database.OpenRaw(database.Location{URL: storage.DatabaseURL, Dir: storage.DataDir})
		Must(t, err)
		defer db.Close()
		old := `"takenAt":"` + time.Now().Add(-80*time.Hour).Format(time.RFC3339)
		_, err = db.ExecContext(t.Context(), `UPDATE backup_schedule SET state = $1`,
			regexp.MustCompile(`"takenAt":"[^"]*`).ReplaceAllString(states[0], old))
		Must(t, err)
		Contains(t, doctor(t, storage, flag), "PROBLEM  The last backup is too old: it was made 3 days ago")
	})
}

func TestAFailedBackupIsReportedWithItsCause(t *testing.T) {
	t.Parallel()
	storage, file := onSQLite(t), filepath.Join(t.TempDir(), "file")
	Must(t, os.WriteFile(file, nil, 0o600))
	Serve(t, storage, "--backup-dir="+file)
	Eventually(t, func() bool {
		return strings.Contains(doctor(t, storage, "--backup-dir="+file), "cannot write to "+file)
	}, true)
}

func TestAServerThatHasJustStartedGetsTimeForItsFirstBackup(t *testing.T) {
	t.Parallel()
	storage, flag := onSQLite(t), "--backup-dir="+t.TempDir()
	s := Start(t, storage) // It has no folder, so the schedule's state stays as the test sets it.
	Contains(t, doctor(t, storage, flag), "WARNING  The database knows of no scheduled backup")

	turnOn := func(ago time.Duration) {
		const state = `{"databaseId": %q, "onSince": %q}`
		s.Exec(`UPDATE backup_schedule SET state = $1`,
			fmt.Sprintf(state, s.DB.Instance.UID, time.Now().Add(-ago).Format(time.RFC3339)))
	}
	turnOn(time.Hour)
	Contains(t, doctor(t, storage, flag), "WARNING  The first backup is not finished")
	turnOn(0)
	Contains(t, doctor(t, storage, flag), "ok       The server is making the first backup")
	s.Stop()
	Contains(t, doctor(t, storage, flag), "WARNING  The first backup is not finished")
}
