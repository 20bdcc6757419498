package database

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"time"

	"github.com/lib/pq"
	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

// migrationRetryPause is how long other nodes work undisturbed after a migration has given up waiting for a lock.
const migrationRetryPause = 500 * time.Millisecond

var errAlreadyMigrated = errors.New("another process has applied the migration")

// migrator applies the files in migrations/postgres or migrations/sqlite. Each is one transaction on one connection,
// so an interrupted one leaves no trace, and a PgBouncer with a single server connection is enough.
type migrator struct {
	RawDB
	log *slog.Logger
	// backUp, if set, is called before the first change to an existing database, while other writers are locked out.
	backUp func(ctx context.Context, format int64) error
}

func (m *migrator) provider() (*goose.Provider, error) {
	dialect, dir := goose.DialectSQLite3, "migrations/sqlite"
	if m.Postgres {
		dialect, dir = goose.DialectPostgres, "migrations/postgres"
	}
	files, err := fs.ReadDir(migrations, dir)
	if err != nil {
		return nil, err
	}
	var steps []*goose.Migration
	for _, file := range files {
		format, err := goose.NumericComponent(file.Name())
		if err != nil {
			return nil, err
		}
		apply := func(ctx context.Context, tx *sql.Tx) error {
			return m.apply(ctx, tx, format, path.Join(dir, file.Name()))
		}
		steps = append(steps, goose.NewGoMigration(format, &goose.GoFunc{RunTx: apply}, nil))
	}
	return goose.NewProvider(dialect, m.DB, nil, goose.WithTableName("migrations"), goose.WithGoMigrations(steps...))
}

// run applies the pending migrations. It waits for as long as other connections keep it from its locks.
func (m *migrator) run(ctx context.Context) error {
	for logged := false; ; {
		err := m.attempt(ctx)
		if errors.Is(err, errAlreadyMigrated) {
			continue
		}
		if !isLockTimeout(err) && !isDeadlock(err) {
			return err
		}
		if !logged {
			logged = true
			m.log.Warn("the migration is waiting for other connections' transactions to end", "error", err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(migrationRetryPause):
		}
	}
}

func isLockTimeout(err error) bool {
	failure, ok := errors.AsType[*pq.Error](err)
	return ok && failure.Code == "55P03"
}

func (m *migrator) attempt(ctx context.Context) error {
	provider, err := m.provider()
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the format version: %w", err)
	}
	if stored > known {
		const message = "the database has format %d, but this Linnet knows formats up to %d: run a newer Linnet"
		return fmt.Errorf(message, stored, known)
	}
	if stored == 0 {
		m.backUp = nil
	}
	applied, err := provider.Up(ctx)
	if partial, ok := errors.AsType[*goose.PartialError](err); ok {
		return fmt.Errorf("migrate to format %d: %w", partial.Failed.Source.Version, partial.Err)
	}
	if err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	if stored > 0 && len(applied) > 0 {
		m.log.Info("migrated the database", "from", stored, "to", known)
	}
	return nil
}

// apply runs the file that leads to a format.
func (m *migrator) apply(ctx context.Context, tx *sql.Tx, format int64, file string) error {
	if m.Postgres {
		if err := lockForMigration(ctx, tx); err != nil {
			return err
		}
	}
	var stored int64
	if err := tx.QueryRowContext(ctx, `SELECT max(version_id) FROM migrations`).Scan(&stored); err != nil {
		return err
	}
	if stored >= format {
		return errAlreadyMigrated
	}
	if m.backUp != nil {
		if err := m.backUp(ctx, stored); err != nil {
			return err
		}
		m.backUp = nil
	}
	statements, err := migrations.ReadFile(file)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
		return err
	}
	if m.Postgres {
		return nil
	}
	return checkForeignKeys(ctx, tx)
}

// lockForMigration makes nodes that start together take turns. The lock belongs to the transaction, so it also holds
// behind PgBouncer.
//
// Queries on a table queue behind whoever waits to lock it, so the migration gives up on a table after a moment. That
// is also long before PostgreSQL looks for deadlocks, and might end a running node's transaction. The last setting
// frees the tables if this node vanishes.
func lockForMigration(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, fmt.Sprintf(`SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
		SELECT pg_advisory_xact_lock(%d);
		SET LOCAL lock_timeout = '50ms';
		SET LOCAL idle_in_transaction_session_timeout = '10s'`, lockKey("migrations")))
	return err
}

// checkForeignKeys does the check that SQLite leaves out while it migrates.
func checkForeignKeys(ctx context.Context, tx *sql.Tx) error {
	var table string
	err := tx.QueryRowContext(ctx, `SELECT "table" FROM pragma_foreign_key_check LIMIT 1`).Scan(&table)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("check foreign keys: %w", err)
	}
	return fmt.Errorf("table %s refers to rows that do not exist", table)
}
