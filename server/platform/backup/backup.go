// Package backup writes a whole instance to one file, and loads that into an empty
// database of either engine. It reads the list of tables from the migrations, so a new
// table or column needs nothing here.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/disk"
	"github.com/linnetlinks/linnet/server/platform/scratch"
)

const locationHint = "set LINNET_DATA_DIR or LINNET_DATABASE_URL as for the server"

// Summary says what a backup holds.
type Summary struct {
	Taken               time.Time
	Users, Teams, Links int64
	// Unaligned is set by Write if some clicks are in the totals and not in analytics, or the other way round.
	Unaligned bool
}

// count adds a row, as it was scanned or as it is inserted.
func (s *Summary) count(t table, values []any) {
	switch {
	case t.name == "links":
		s.Links++
	case t.name != "users":
	case isTeam(t, values):
		s.Teams++
	default:
		s.Users++
	}
}

// isTeam reports whether a row of users is a team's placeholder. Formats before 4 have no such column.
func isTeam(users table, values []any) bool {
	i := slices.IndexFunc(users.columns, func(c column) bool { return c.Name == "team" })
	if i < 0 {
		return false
	}
	if scanned, ok := values[i].(**bool); ok {
		return **scanned
	}
	return values[i] == true
}

// Write saves the database as it is at one moment, without migrating it. Only the storing of clicks waits for it,
// until that moment. The file appears only when it is complete, and has been read back.
func Write(ctx context.Context, location database.Location, path string) (summary Summary, err error) {
	if err := checkReplaceable(path); err != nil {
		return Summary{}, err
	}
	db, err := openSource(location)
	if err != nil {
		return Summary{}, err
	}
	defer db.Close()
	removeUnfinished(path)
	err = saveVerified(ctx, path, func(file io.Writer) (err error) {
		summary, err = dump(ctx, db, location, file)
		return err
	})
	return summary, err
}

// WriteStream is Write to a stream. What it has written before a failure lacks the checksum, so no restore takes it.
func WriteStream(ctx context.Context, location database.Location, out io.Writer) (Summary, error) {
	db, err := openSource(location)
	if err != nil {
		return Summary{}, err
	}
	defer db.Close()
	return dump(ctx, db, location, out)
}

func openSource(location database.Location) (database.RawDB, error) {
	db, err := database.OpenRaw(location)
	if errors.Is(err, os.ErrNotExist) {
		return db, fmt.Errorf("there is no database in %s: %s", location.Dir, locationHint)
	}
	return db, err
}

// saveVerified has write fill a temporary file, reads that back, and only then moves it to path.
func saveVerified(ctx context.Context, path string, write func(io.Writer) error) error {
	folder, removeFolder, err := scratch.Folder(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	defer removeFolder()
	file, err := os.CreateTemp(folder, "backup-") // Its mode is 0600.
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := verifyFile(ctx, file.Name()); err != nil {
		return fmt.Errorf("read the new backup back: %w", err)
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	_ = disk.SyncFolder(filepath.Dir(path)) // Not every file system can sync a folder.
	return nil
}

// checkReplaceable refuses to overwrite anything but a backup or an empty file, in case the path is mistyped.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() && (info.Size() == 0 || startsAsBackup(path)) {
		return nil
	}
	return fmt.Errorf("%s exists and is not a Linnet backup: choose another name", path)
}

func startsAsBackup(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = newReader(path, file)
	return err == nil
}

func dump(ctx context.Context, db database.RawDB, location database.Location, out io.Writer) (Summary, error) {
	tx, err := takeAlignedSnapshot(ctx, db, location)
	if err != nil {
		return Summary{}, err
	}
	defer tx.Rollback()
	summary := Summary{Taken: time.Now().UTC().Truncate(time.Second), Unaligned: tx.unaligned != nil}
	tables, err := tablesOfFormat(ctx, tx.format)
	if err != nil {
		return Summary{}, err
	}
	w := newWriter(out)
	if err := w.writeLine(header{Version: version, Format: tx.format, Taken: summary.Taken}); err != nil {
		return Summary{}, err
	}
	for _, t := range tables {
		if err := tx.dumpTable(ctx, t, w, &summary); err != nil {
			return Summary{}, fmt.Errorf("save %s: %w", t.name, err)
		}
	}
	return summary, w.finish()
}

func (tx engineTx) dumpTable(ctx context.Context, t table, w *writer, summary *Summary) error {
	lastID, err := tx.lastID(ctx, t)
	if err != nil {
		return err
	}
	if err := w.writeLine(tableHeader{Table: t.name, Columns: t.columns, LastID: lastID}); err != nil {
		return err
	}
	rows, err := tx.QueryContext(ctx, "SELECT "+columnList(t.columns)+" FROM "+quote(t.name))
	if err != nil {
		return err
	}
	defer rows.Close()
	values := make([]any, len(t.columns))
	for i, c := range t.columns {
		values[i] = c.Kind.scanTarget()
	}
	for rows.Next() {
		if err := rows.Scan(values...); err != nil {
			return err
		}
		if err := w.writeLine(values); err != nil {
			return err
		}
		summary.count(t, values)
	}
	return rows.Err()
}
