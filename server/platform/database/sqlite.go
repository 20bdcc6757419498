package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"entgo.io/ent/dialect"
	"modernc.org/sqlite"
)

// FileName is the SQLite file in the data folder.
const FileName = "linnet.db"

const sqliteLookups = 4

// Each connection's cache of pages, in KiB. It takes twice that, because the driver's allocator rounds a page with its
// header up to 8 KiB. A page that is not in it usually comes from the system's cache.
const (
	writerCache = "cache_size(-4000)"
	readerCache = "cache_size(-1000)"
)

func newSQLite(dir string) (*DB, error) {
	path, err := createPrivateFile(dir)
	if err != nil {
		return nil, fmt.Errorf("prepare the data folder: %w", err)
	}
	files := &openFiles{}
	probe, probeErr := guardedPool(path, files, 1, "query_only(1)")
	// SQLite has one writer at a time. Queueing for the one connection is
	// fairer and faster than polling its lock.
	// Checkpoints are rare, so that a page that many commits changed is copied only once.
	writers, writersErr := guardedPool(path, files, 1, "foreign_keys(1)", writerCache, "wal_autocheckpoint(8000)")
	readerCount := max(4, runtime.GOMAXPROCS(0))
	readers, readersErr := guardedPool(path, files, readerCount, "query_only(1)", readerCache)
	lookups, lookupsErr := guardedPool(path, files, sqliteLookups, "query_only(1)", readerCache)
	if err := errors.Join(probeErr, writersErr, readersErr, lookupsErr); err != nil {
		return nil, err // No pool has a connection yet.
	}
	db := &DB{dialect: dialect.SQLite, probe: probe, files: files}
	db.readers = db.newPool(readersName, readers, int64(readerCount/2))
	db.Lookups = db.newPool(lookupsName, lookups, sqliteLookups/2)
	db.writers = db.newPool(writersName, writers, 1)
	db.visitorWriters = db.writers
	db.migrate = func(ctx context.Context, log *slog.Logger) error {
		if err := db.openFile(ctx, path, log); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	}
	return db, nil
}

// errFileGone keeps FinishOpening from making a new database while an operator moves the old one to a larger disk.
var errFileGone = errors.New("the file was deleted or moved; put it back, or restart Linnet")

// openFile migrates the database, and notes which files it has.
func (db *DB) openFile(ctx context.Context, path string, log *slog.Logger) error {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return errFileGone
	}
	if err := migrateSQLite(ctx, path, log); err != nil {
		return err
	}
	// The probe's connection stays open, which keeps SQLite from deleting its write-ahead log.
	if _, err := db.probe.ExecContext(ctx, `SELECT count(*) FROM instances`); err != nil {
		return err
	}
	return db.files.note(path, path+"-wal")
}

// createPrivateFile creates the database file with mode 0600 unless it exists, and returns its path.
// The file holds secrets, and SQLite gives its WAL and shared-memory files the same mode.
func createPrivateFile(dir string) (string, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return path, nil
	}
	if err != nil {
		return "", err
	}
	return path, file.Close()
}

func singleConnection(path string, pragmas ...string) (*sql.DB, error) {
	return guardedPool(path, nil, 1, pragmas...)
}

// guardedPool returns a pool that connects only while the files are in place.
func guardedPool(path string, files *openFiles, size int, pragmas ...string) (*sql.DB, error) {
	options := url.Values{
		"_pragma": append([]string{
			"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(FULL)", "journal_size_limit(67108864)",
			"fullfsync(1)", // On macOS, a plain fsync leaves the data in the drive's cache.
		}, pragmas...),
		// A transaction that reads first and writes later fails at once, without
		// waiting, unless it takes the write lock from the start.
		"_txlock": {"immediate"},
		// Integers compare and sort correctly, which the default text form does not.
		"_time_integer_format": {"unix_micro"},
		"_inttotime":           {"1"},
	}
	dsn := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: options.Encode(),
	}
	connector, err := sqlite.NewConnector(dsn.String())
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(sameFileConnector{statementConnector{connector}, files})
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}

// migrateSQLite works with foreign keys off: SQLite alters a table by dropping
// and rebuilding it, and the drop would otherwise cascade into its children.
func migrateSQLite(ctx context.Context, path string, log *slog.Logger) error {
	pool, err := singleConnection(path, "foreign_keys(0)")
	if err != nil {
		return err
	}
	defer pool.Close()
	backUp := func(ctx context.Context, format int64) error { return backUpSQLite(ctx, path, format, log) }
	return (&migrator{RawDB: RawDB{DB: pool}, log: log, backUp: backUp}).run(ctx)
}
