// Package backup writes a whole instance to one file, and loads that into an empty
// database of either engine. It reads the list of tables from the migrations, so a new
// table or column needs nothing here.
package backup

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

const locationHint = "set LINNET_DATA_DIR or LINNET_DATABASE_URL as for the server"

// Summary says what a backup holds.
type Summary struct {
	Taken        time.Time
	Users, Links int64
}

func (s *Summary) count(table string) {
	switch table {
	case "users":
		s.Users++
	case "links":
		s.Links++
	}
}

// Write saves the database as it is at one moment, without holding up its
// writers or migrating it. The file appears only when it is complete.
func Write(ctx context.Context, location database.Location, path string) (Summary, error) {
	if err := checkReplaceable(path); err != nil {
		return Summary{}, err
	}
	db, err := database.OpenRaw(location)
	if errors.Is(err, os.ErrNotExist) {
		return Summary{}, fmt.Errorf("there is no database in %s: %s", location.Dir, locationHint)
	}
	if err != nil {
		return Summary{}, err
	}
	defer db.Close()

	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-") // Its mode is 0600.
	if err != nil {
		return Summary{}, fmt.Errorf("write %s: %w", path, err)
	}
	defer os.Remove(file.Name())
	summary, err := dump(ctx, db, file)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return Summary{}, err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return Summary{}, err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		defer dir.Close()
		_ = dir.Sync() // Not every system can sync a folder.
	}
	return summary, nil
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
	if info.Mode().IsRegular() {
		if info.Size() == 0 {
			return nil
		}
		if r, err := openReader(path); err == nil {
			return r.Close()
		}
	}
	return fmt.Errorf("%s exists and is not a Linnet backup: choose another name", path)
}

func dump(ctx context.Context, db database.RawDB, out io.Writer) (Summary, error) {
	options := &sql.TxOptions{ReadOnly: true}
	if db.Postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	sqlTx, err := db.BeginTx(ctx, options)
	if err != nil {
		return Summary{}, err
	}
	defer sqlTx.Rollback()
	tx := engineTx{sqlTx, db.Postgres}
	summary := Summary{Taken: time.Now().UTC().Truncate(time.Second)}
	format, err := tx.format(ctx)
	if err != nil {
		return Summary{}, err
	}
	if format == 0 {
		return Summary{}, errors.New("the database has none of Linnet's tables: " + locationHint)
	}
	tables, err := tablesOfFormat(ctx, format)
	if err != nil {
		return Summary{}, err
	}
	w := newWriter(out)
	if err := w.writeLine(header{Version: version, Format: format, Taken: summary.Taken}); err != nil {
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
		summary.count(t.name)
	}
	return rows.Err()
}
