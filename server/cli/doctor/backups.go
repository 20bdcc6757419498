package doctor

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/linnetlinks/linnet/server/platform/backup/schedule"
	"github.com/linnetlinks/linnet/server/platform/owner"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	// scheduleWait is how long a server that has just started may take to record that its schedule is on.
	scheduleWait = 2 * time.Second
	// firstBackupTime is how long a running server may take over its first backup without a warning.
	firstBackupTime = 10 * time.Minute
)

// readBackups returns nil if the schedule has never been on.
func (c *checker) readBackups(ctx context.Context, db *sql.DB, databaseID string) (*schedule.Status, error) {
	isExpected := c.serving && c.Config.Backups.Dir != ""
	waiting, cancel := context.WithTimeout(ctx, min(scheduleWait, c.Timeout/2))
	defer cancel()
	for {
		status, err := schedule.StoredStatus(ctx, db, databaseID, time.Now())
		if status != nil || err != nil || !isExpected || !periodic.Sleep(waiting, 50*time.Millisecond) {
			return status, err
		}
	}
}

func (c *checker) checkBackups(_ context.Context, r *report) {
	settings, status := c.Config.Backups, c.stored.backups
	if settings.Dir == "" {
		r.skip("LINNET_BACKUP_DIR is not set, so this node makes no scheduled backups.")
		return
	}
	c.checkBackupFolder(r, settings.Dir)
	if c.stored.id == "" {
		r.skip("The age of the last backup is in the database.")
		return
	}
	if status == nil {
		r.warn("The database knows of no scheduled backup.").advise("Start or restart the server, which makes one.")
		return
	}
	if status.Failing && status.LastFailure != nil {
		r.problem("The last attempt failed on %s: %.300s.", status.LastFailure.Host, status.LastFailure.Cause).
			advise("Remove that cause. The server keeps trying.")
	}
	age := humanize.Time(time.Now().Add(-status.Age))
	const advice = `Make one now with "linnet backup FILE". Then see that the server runs, and read its log.`
	switch overdue := status.Age > 2*settings.Interval; {
	case status.Last == nil && overdue:
		r.problem("There is no backup, although the schedule was turned on %s.", age).advise(advice)
	case status.Last == nil && c.serving && !status.Failing && status.Age < firstBackupTime:
		r.ok("The server is making the first backup.")
	case status.Last == nil:
		r.warn("The first backup is not finished.").advise("See that the server runs, and run this again later.")
	case overdue:
		r.problem("The last backup is too old: it was made %s.", age).advise(advice)
	case isGone(status.Last):
		r.problem("The last backup, %s, is gone.", status.Last.File).advise(advice)
	default:
		r.ok("The last backup was made %s on %s: %s.", age, status.Last.Host, status.Last.File)
	}
}

// isGone can tell only for a backup of this machine's.
func isGone(backup *schedule.Backup) bool {
	host, _ := os.Hostname()
	_, err := os.Stat(backup.File)
	return backup.Host == host && errors.Is(err, fs.ErrNotExist)
}

func (c *checker) checkBackupFolder(r *report, dir string) {
	service, existing := c.serviceAccount(), owner.ExistingFolder(dir)
	info, err := os.Stat(existing)
	switch {
	case err != nil:
		r.problem("Cannot read the folder: %v.", err).advise("Correct LINNET_BACKUP_DIR, or run this with sudo.")
	case !info.IsDir():
		r.problem("%s is not a folder.", existing).advise("Correct LINNET_BACKUP_DIR.")
	case hasModes && !service.CanChange(info):
		r.problem("The account %s cannot write to %s.", service.Name(), dir).
			advise("Run: mkdir -p %s && chown %s %[1]s", dir, service)
	}
}
