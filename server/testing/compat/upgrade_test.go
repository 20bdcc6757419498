package compat

import (
	"database/sql"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// oldDatabase is a release's filled database, which no migration has touched yet.
type oldDatabase struct {
	database.RawDB
	t        *testing.T
	storage  config.Storage
	location database.Location
	format   int64
	// rows has the result of a query for each table, with the columns that the release had.
	rows map[string][]string
}

func installOld(t *testing.T, dir, engine string) *oldDatabase {
	db := &oldDatabase{t: t, storage: installData(t, filepath.Join(dir, engine), engine), rows: map[string][]string{}}
	db.location = database.Location{URL: db.storage.DatabaseURL, Dir: db.storage.DataDir}
	db.RawDB = openRaw(t, db.location)
	db.format = formatOf(t, db.DB)
	queries := []string{`SELECT * FROM sqlite_sequence WHERE name <> 'migrations'`}
	list := `SELECT 'SELECT ' || group_concat('"' || c.name || '"') || ' FROM ' || t.name
		FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name <> 'sqlite_sequence' GROUP BY t.name`
	if db.Postgres {
		queries = []string{`SELECT sequencename, last_value FROM pg_sequences
			WHERE sequencename NOT LIKE 'migrations%'`}
		list = `SELECT 'SELECT ' || string_agg(quote_ident(column_name), ',') || ' FROM ' || table_name
			FROM information_schema.columns WHERE table_schema = 'public' GROUP BY table_name`
	}
	tables, err := database.ScanColumn[string](db.Query(list))
	Must(t, err)
	Equal(t, len(tables) > 10, true)
	for _, query := range append(queries, tables...) {
		db.rows[query] = rowsOf(t, db.DB, query)
	}
	return db
}

func openRaw(t *testing.T, location database.Location) database.RawDB {
	db, err := database.OpenRaw(location)
	Must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func formatOf(t *testing.T, db *sql.DB) (format int64) {
	Must(t, db.QueryRow(`SELECT max(version_id) FROM migrations`).Scan(&format))
	return format
}

func newestFormat(t *testing.T) int64 {
	newest, err := database.NewestFormat()
	Must(t, err)
	return newest
}

// rowsOf returns the result of a query as sorted text.
func rowsOf(t *testing.T, db *sql.DB, query string) (texts []string) {
	rows, err := db.Query(query)
	Must(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	Must(t, err)
	for rows.Next() {
		values, pointers := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			pointers[i] = &values[i]
		}
		Must(t, rows.Scan(pointers...))
		texts = append(texts, fmt.Sprintf("%#v", values))
	}
	Must(t, rows.Err())
	slices.Sort(texts)
	return texts
}

func (db *oldDatabase) exec(statements string) {
	db.t.Helper()
	_, err := db.Exec(statements)
	Must(db.t, err)
}

// assertKeptIn checks that a database has all the release's rows. Only the engine's own tables and the list of
// migrations may have more.
func (db *oldDatabase) assertKeptIn(other *sql.DB) {
	db.t.Helper()
	for query, want := range db.rows {
		got := rowsOf(db.t, other, query)
		_, table, _ := strings.Cut(query, " FROM ")
		if table == "migrations" || strings.HasPrefix(table, "sqlite_") || strings.HasPrefix(table, "pg_") {
			got = slices.DeleteFunc(got, func(row string) bool { return !slices.Contains(want, row) })
		}
		if !slices.Equal(got, want) {
			db.t.Errorf("%s\ngot      %.500q\nreleased %.500q", query, got, want)
		}
	}
}

// upgrade opens the database, and checks that it then has the newest format and all its rows.
func (db *oldDatabase) upgrade(log *Log) {
	opened, err := database.OpenWithLog(db.t.Context(), db.location, slog.New(slog.NewTextHandler(log, nil)))
	Must(db.t, err)
	Must(db.t, opened.Close())
	Equal(db.t, formatOf(db.t, db.DB), newestFormat(db.t))
	db.assertKeptIn(db.DB)
}

// forEachUpgrade runs test for each release that has an older format than today's.
func forEachUpgrade(t *testing.T, engines []string, test func(t *testing.T, install func() *oldDatabase)) {
	forEachRelease(t, func(t *testing.T, dir string) {
		if installOld(t, dir, "sqlite").format == newestFormat(t) {
			return
		}
		for _, engine := range engines {
			t.Run(engine, func(t *testing.T) { test(t, func() *oldDatabase { return installOld(t, dir, engine) }) })
		}
	})
}

var bothEngines = []string{"sqlite", "postgres"}

func TestMigrationsKeepEveryReleasedRow(t *testing.T) {
	forEachUpgrade(t, bothEngines, func(t *testing.T, install func() *oldDatabase) {
		log := &Log{}
		install().upgrade(log)
		Contains(t, log.String(), "migrated the database")
	})
}

// pause makes the migration to a format hang at its last statement, and returns how to tell that it has got there,
// and how to take the obstacle away.
func (db *oldDatabase) pause(format int64) (reached func() bool, remove func()) {
	db.exec(`CREATE TABLE pause (filler text)`)
	when := fmt.Sprintf(`CREATE TRIGGER pause AFTER INSERT ON migrations
		FOR EACH ROW WHEN (NEW.version_id = %d) `, format)
	if db.Postgres {
		db.exec(`INSERT INTO pause VALUES ('');
			CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS
			'BEGIN WHILE EXISTS (SELECT FROM pause) LOOP PERFORM pg_sleep(0.05); END LOOP; RETURN NULL; END';` +
			when + `EXECUTE FUNCTION pause()`)
		const sleeping = `SELECT pid FROM pg_stat_activity
			WHERE datname = current_database() AND wait_event = 'PgSleep'`
		return func() bool { return rowsOf(db.t, db.DB, sleeping) != nil }, func() {
			db.exec(`DELETE FROM pause`)
			db.exec(`DROP TRIGGER pause ON migrations`)
		}
	}
	// The filler overflows the cache, which puts uncommitted pages on disk.
	db.exec(`CREATE VIEW endless AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n;` +
		when + `BEGIN INSERT INTO pause VALUES (randomblob(8000000)); SELECT sum(i) FROM endless; END`)
	return func() bool {
		info, err := os.Stat(filepath.Join(db.storage.DataDir, database.FileName+"-wal"))
		return err == nil && info.Size() > 4_000_000
	}, func() { db.exec(`DROP TRIGGER pause`) }
}

func TestAKilledMigrationCanBeRunAgain(t *testing.T) {
	forEachUpgrade(t, bothEngines, func(t *testing.T, install func() *oldDatabase) {
		for format := install().format + 1; format <= newestFormat(t); format++ {
			db := install()
			reached, remove := db.pause(format)
			server := Command(t, db.storage, "serve")
			Must(t, server.Start())
			t.Cleanup(func() { _ = server.Process.Kill() }) // It is dead unless the test failed.
			Eventually(t, reached, true)
			Must(t, server.Process.Kill())
			Equal(t, server.Wait() != nil, true)

			remove()
			Equal(t, formatOf(t, db.DB), format-1)
			db.upgrade(&Log{})
		}
	})
}

func TestAMigrationGivesWayToRunningNodes(t *testing.T) {
	forEachUpgrade(t, []string{"postgres"}, func(t *testing.T, install func() *oldDatabase) {
		db := install()
		const list = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
		tables, err := database.ScanColumn[string](db.Query(list))
		Must(t, err)
		lockAll := `LOCK TABLE ` + strings.Join(tables, ", ") + ` IN ROW EXCLUSIVE MODE`
		longTransaction, err := db.Begin()
		Must(t, err)
		defer longTransaction.Rollback()
		_, err = longTransaction.Exec(lockAll)
		Must(t, err)

		log, done := &Log{}, make(chan struct{})
		go func() {
			defer close(done)
			db.upgrade(log)
		}()
		// These would wait for as long as the migration did.
		const failIfStuck = `SET LOCAL lock_timeout = '20s';`
		Eventually(t, func() bool {
			db.exec(failIfStuck + lockAll)
			return strings.Contains(log.String(), "the migration is waiting")
		}, true)
		Equal(t, formatOf(t, db.DB), db.format)
		Must(t, longTransaction.Commit())
		<-done
	})
}

func backupsIn(t *testing.T, storage config.Storage) []string {
	paths, err := filepath.Glob(filepath.Join(storage.DataDir, "*backup*"))
	Must(t, err)
	return paths
}

func TestSQLiteIsBackedUpBeforeAMigration(t *testing.T) {
	forEachUpgrade(t, []string{"sqlite"}, func(t *testing.T, install func() *oldDatabase) {
		db := install()
		backup := filepath.Join(db.storage.DataDir, fmt.Sprintf("linnet-format-%d-backup.db", db.format))
		write(t, []byte("left by a killed process"), backup+".partial")
		db.exec(`CREATE TABLE only_in_the_wal (id integer)`)
		log := &Log{}
		db.upgrade(log)
		Contains(t, log.String(), backup)
		Equal(t, backupsIn(t, db.storage), []string{backup})
		info, err := os.Stat(backup)
		Must(t, err)
		Equal(t, info.Mode().Perm() == 0o600 || runtime.GOOS == "windows", true)

		restored := database.Location{Dir: t.TempDir()}
		Must(t, os.Rename(backup, filepath.Join(restored.Dir, database.FileName)))
		copied := openRaw(t, restored).DB
		Equal(t, formatOf(t, copied), db.format)
		Equal(t, rowsOf(t, copied, `SELECT id FROM only_in_the_wal`), nil)
		db.assertKeptIn(copied)

		db.upgrade(log)
		Equal(t, backupsIn(t, db.storage), nil)
	})
}

func TestANewDatabaseIsNotBackedUp(t *testing.T) {
	storage := config.Storage{DataDir: t.TempDir()}
	db, err := database.Open(t.Context(), database.Location{Dir: storage.DataDir})
	Must(t, err)
	Must(t, db.Close())
	Equal(t, backupsIn(t, storage), nil)
}

func TestNoMigrationWithoutRoomForTheBackup(t *testing.T) {
	forEachUpgrade(t, []string{"sqlite"}, func(t *testing.T, install func() *oldDatabase) {
		db := install()
		server := Command(t, db.storage, "serve")
		const withSmallFiles = `ulimit -f 100; exec "$0" serve`
		limited := exec.CommandContext(t.Context(), Program(t, "sh"), "-c", withSmallFiles, server.Path)
		limited.Env = server.Env
		out, err := limited.CombinedOutput()
		Equal(t, err != nil, true)
		Contains(t, string(out), "could not be backed up")
		Equal(t, backupsIn(t, db.storage), nil)
		Equal(t, formatOf(t, db.DB), db.format)
		db.upgrade(&Log{})
	})
}
