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
)

// Restore loads a backup in one transaction. Before it changes anything, it
// checks the whole file and that the database has no data.
func Restore(ctx context.Context, at database.Location, path string) (Summary, error) {
	head, err := verify(ctx, path)
	if err != nil {
		return Summary{}, err
	}
	newest, err := database.NewestFormat()
	if err != nil {
		return Summary{}, err
	}
	if head.Format > newest {
		return Summary{}, fmt.Errorf("the backup has format %d, but this Linnet knows formats up to %d: restore it with a newer Linnet", head.Format, newest)
	}
	if err := checkTarget(ctx, at); err != nil {
		return Summary{}, err
	}
	if head.Format < newest {
		if err := os.MkdirAll(at.Dir, 0o700); err != nil {
			return Summary{}, err
		}
		dir, err := os.MkdirTemp(at.Dir, "restore-")
		if err != nil {
			return Summary{}, err
		}
		defer os.RemoveAll(dir)
		path, err = upgrade(ctx, path, head.Format, dir)
		if err != nil {
			return Summary{}, fmt.Errorf("bring the backup from format %d to %d: %w", head.Format, newest, err)
		}
	}

	db, err := database.Open(ctx, at)
	if err != nil {
		return Summary{}, err
	}
	var summary Summary
	err = db.Write(ctx, func(tx *database.Tx) (err error) {
		summary, err = (session{tx.SQL, tx.Postgres()}).load(ctx, path)
		if err != nil {
			return err
		}
		return tx.ResetIdentity(ctx)
	})
	summary.Taken = head.Taken
	return summary, errors.Join(err, db.Close())
}

// checkTarget looks without migrating, which would change a database that is then refused.
func checkTarget(ctx context.Context, at database.Location) error {
	db, err := database.OpenRaw(at)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer tx.Rollback()
	s := session{tx, db.Postgres}
	format, err := s.format(ctx)
	if err != nil || format == 0 {
		return err
	}
	tables, err := tablesOf(ctx, format)
	if err != nil {
		return err
	}
	return s.checkEmpty(ctx, tables)
}

// upgrade runs the migrations on an old backup in a database of its own, and
// returns the path of a backup of that. So the target never has an old format.
func upgrade(ctx context.Context, path string, format int64, dir string) (string, error) {
	old, err := database.CreateEmpty(ctx, dir, format)
	if err != nil {
		return "", err
	}
	defer old.Close()
	tx, err := old.BeginTx(ctx, nil)
	if err != nil {
		return "", err
	}
	defer tx.Rollback()
	if _, err := (session{Tx: tx}).load(ctx, path); err != nil {
		return "", err
	}
	if err := errors.Join(tx.Commit(), old.Close()); err != nil {
		return "", err
	}
	at := database.Location{Dir: dir}
	migrated, err := database.Open(ctx, at)
	if err != nil {
		return "", err
	}
	if err := migrated.Close(); err != nil {
		return "", err
	}
	path = filepath.Join(dir, "upgraded")
	_, err = Write(ctx, at, path)
	return path, err
}

// load fills the tables of a database that has the backup's format.
func (s session) load(ctx context.Context, path string) (Summary, error) {
	r, err := openReader(path)
	if err != nil {
		return Summary{}, err
	}
	defer r.Close()
	tables, err := tablesOf(ctx, r.header.Format)
	if err != nil {
		return Summary{}, err
	}
	if err := s.clear(ctx, tables); err != nil {
		return Summary{}, err
	}
	var summary Summary
	for _, t := range tables {
		h, err := r.heading()
		if err != nil && !errors.Is(err, io.EOF) {
			return Summary{}, err
		}
		if h.Table != t.name || !slices.Equal(h.Columns, t.columns) {
			return Summary{}, fmt.Errorf("the backup's table %s is not that of format %d: restore it with the Linnet that wrote it", t.name, r.header.Format)
		}
		if err := s.loadRows(ctx, t, r, &summary); err != nil {
			return Summary{}, fmt.Errorf("load %s: %w", t.name, err)
		}
		if err := s.settle(ctx, t, h.LastID); err != nil {
			return Summary{}, fmt.Errorf("load %s: %w", t.name, err)
		}
	}
	h, err := r.heading()
	if errors.Is(err, io.EOF) {
		return summary, nil
	}
	if err == nil {
		err = fmt.Errorf("the backup's table %s is not in format %d: restore it with the Linnet that wrote it", h.Table, r.header.Format)
	}
	return Summary{}, err
}

func (s session) loadRows(ctx context.Context, t table, r *reader, summary *Summary) error {
	insert, err := s.PrepareContext(ctx, s.insertion(t))
	if err != nil {
		return err
	}
	defer insert.Close()
	values := make([]any, len(t.columns))
	for r.atRow() {
		if err := r.row(t.columns, values, s.postgres); err != nil {
			return err
		}
		if _, err := insert.ExecContext(ctx, values...); err != nil {
			return err
		}
		summary.count(t.name)
	}
	if s.postgres {
		_, err = insert.ExecContext(ctx) // Ends the COPY.
	}
	return err
}
