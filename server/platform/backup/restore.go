package backup

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/outagesnapshot"
	"github.com/linnetlinks/linnet/server/platform/owner"
	"github.com/linnetlinks/linnet/server/platform/scratch"
)

// Restore loads a backup in one transaction. Before it changes anything, it
// checks the whole file and that the database has no data.
func Restore(ctx context.Context, location database.Location, path string) (Summary, error) {
	file, err := os.Open(path)
	if err != nil {
		return Summary{}, err
	}
	defer file.Close()
	if _, err := file.Seek(0, io.SeekStart); err != nil { // A pipe can be read only once.
		return RestoreStream(ctx, location, path, file)
	}
	fileHeader, err := verify(ctx, path, file)
	if err != nil {
		return Summary{}, err
	}
	return restoreVerified(ctx, location, file, fileHeader)
}

// RestoreStream is Restore from a stream, which messages call name. It copies the stream to a temporary file first, so
// that one which breaks off changes nothing.
func RestoreStream(ctx context.Context, location database.Location, name string, in io.Reader) (Summary, error) {
	if err := checkTarget(ctx, location); err != nil { // Nobody should wait for a long stream to be refused.
		return Summary{}, err
	}
	file, removeFile, err := scratch.File(owner.ExistingFolder(location.Dir))
	if err != nil {
		return Summary{}, fmt.Errorf("keep a copy of %s: %w", name, err)
	}
	defer removeFile()

	var fileHeader header
	copied := make(chan error, 1)
	go func() { // Nothing interrupts a read from a silent stream.
		var err error
		fileHeader, err = verify(ctx, name, io.TeeReader(in, file))
		copied <- err
	}()
	select {
	case <-ctx.Done():
		return Summary{}, ctx.Err()
	case err := <-copied:
		if err != nil {
			return Summary{}, err
		}
	}
	return restoreVerified(ctx, location, file, fileHeader)
}

func restoreVerified(
	ctx context.Context, location database.Location, file *os.File, fileHeader header,
) (Summary, error) {
	newest, err := database.NewestFormat()
	if err != nil {
		return Summary{}, err
	}
	if fileHeader.Format > newest {
		const message = "the backup has format %d, but this Linnet knows formats up to %d: " +
			"restore it with a newer Linnet"
		return Summary{}, fmt.Errorf(message, fileHeader.Format, newest)
	}
	if err := checkTarget(ctx, location); err != nil {
		return Summary{}, err
	}
	scratch.RemoveAbandoned(location.Dir)
	if fileHeader.Format < newest {
		if err := os.MkdirAll(location.Dir, 0o700); err != nil {
			return Summary{}, err
		}
		dir, removeDir, err := scratch.Folder(location.Dir)
		if err != nil {
			return Summary{}, err
		}
		defer removeDir()
		file, err = upgrade(ctx, file, fileHeader.Format, dir)
		if err != nil {
			return Summary{}, fmt.Errorf("bring the backup from format %d to %d: %w", fileHeader.Format, newest, err)
		}
		defer file.Close()
	}

	db, err := database.Open(ctx, location)
	if err != nil {
		return Summary{}, err
	}
	var summary Summary
	err = db.Write(ctx, func(tx *database.Tx) (err error) {
		summary, err = (engineTx{tx.SQL, tx.Postgres()}).load(ctx, file)
		if err != nil {
			return err
		}
		return tx.ResetIdentity(ctx)
	})
	if err == nil {
		err = outagesnapshot.Remove(location.Dir) // It holds links of the database that was here before.
	}
	summary.Taken = fileHeader.Taken
	return summary, errors.Join(err, db.Close())
}

// checkTarget returns an error if the database has data. It does not migrate, so a refused database is unchanged.
func checkTarget(ctx context.Context, location database.Location) error {
	db, err := database.OpenRaw(location)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer db.Close()
	sqlTx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer sqlTx.Rollback()
	tx := engineTx{sqlTx, db.Postgres}
	format, err := ReadFormat(ctx, tx, db.Postgres)
	if err != nil || format == 0 {
		return err
	}
	tables, err := tablesOfFormat(ctx, format)
	if err != nil {
		return err
	}
	return tx.checkEmpty(ctx, tables)
}

// upgrade loads an old backup into a temporary SQLite database in dir, migrates that, and opens a backup of the
// result. That way the target database never has an old format.
func upgrade(ctx context.Context, file *os.File, format int64, dir string) (*os.File, error) {
	old, err := database.CreateEmpty(ctx, dir, format)
	if err != nil {
		return nil, err
	}
	defer old.Close()
	tx, err := old.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback()
	if _, err := (engineTx{Tx: tx}).load(ctx, file); err != nil {
		return nil, err
	}
	if err := tx.Commit(); err != nil {
		return nil, err
	}
	if err := errors.Join(old.Migrate(ctx), old.Close()); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, "upgraded")
	if _, err := Write(ctx, database.Location{Dir: dir}, path); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// load fills the tables of a database that has the backup's format.
func (tx engineTx) load(ctx context.Context, file *os.File) (Summary, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return Summary{}, err
	}
	r, err := newReader("the backup", file)
	if err != nil {
		return Summary{}, err
	}
	tables, err := tablesOfFormat(ctx, r.header.Format)
	if err != nil {
		return Summary{}, err
	}
	if err := tx.clear(ctx, tables); err != nil {
		return Summary{}, err
	}
	var summary Summary
	for _, t := range tables {
		h, err := r.readTableHeader()
		if err != nil && !errors.Is(err, io.EOF) {
			return Summary{}, err
		}
		if h.Table != t.name || !slices.Equal(h.Columns, t.columns) {
			const message = "the backup's table %s is not that of format %d: restore it with the Linnet that wrote it"
			return Summary{}, fmt.Errorf(message, t.name, r.header.Format)
		}
		if err := tx.loadRows(ctx, t, r, &summary); err != nil {
			return Summary{}, fmt.Errorf("load %s: %w", t.name, err)
		}
		if err := tx.finishTable(ctx, t, h.LastID); err != nil {
			return Summary{}, fmt.Errorf("load %s: %w", t.name, err)
		}
	}
	h, err := r.readTableHeader()
	if errors.Is(err, io.EOF) {
		return summary, nil
	}
	if err == nil {
		const message = "the backup's table %s is not in format %d: restore it with the Linnet that wrote it"
		err = fmt.Errorf(message, h.Table, r.header.Format)
	}
	return Summary{}, err
}

func (tx engineTx) loadRows(ctx context.Context, t table, r *reader, summary *Summary) error {
	insert, err := tx.PrepareContext(ctx, tx.insertStatement(t))
	if err != nil {
		return err
	}
	defer insert.Close()
	values := make([]any, len(t.columns))
	for r.atRow() {
		if err := r.readRow(t.columns, values, tx.postgres); err != nil {
			return err
		}
		if _, err := insert.ExecContext(ctx, values...); err != nil {
			return err
		}
		summary.count(t, values)
	}
	if tx.postgres {
		_, err = insert.ExecContext(ctx) // Ends the COPY.
	}
	return err
}
