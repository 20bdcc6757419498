package database

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/linnetlinks/linnet/server/platform/disk"
)

// backUpSQLite copies the database at path, which has the given format, to a file beside it. The copy gets its name
// only once it is whole and on disk. The caller holds the write lock, which keeps a second process from doing the same.
func backUpSQLite(ctx context.Context, path string, format int64, log *slog.Logger) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	backup := filepath.Join(dir, fmt.Sprintf("linnet-format-%d-backup.db", format))
	log.Info("backing up the database before migrating it", "file", backup)
	if err := copySQLite(ctx, path, backup); err != nil {
		const message = "the database is unchanged, because it could not be backed up first: " +
			"make sure that %s has %d MiB free, and start again: %w"
		return fmt.Errorf(message, dir, info.Size()>>20+1, err)
	}
	return nil
}

func copySQLite(ctx context.Context, from, to string) error {
	partial := to + ".partial"
	removePartial := func() {
		os.Remove(partial)
		os.Remove(partial + "-journal")
	}
	removePartial() // A process that was killed may have left it.
	defer removePartial()
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	source, err := singleConnection(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if _, err := source.ExecContext(ctx, `VACUUM INTO $1`, partial); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial, to); err != nil {
		return err
	}
	return disk.SyncFolder(filepath.Dir(to))
}
