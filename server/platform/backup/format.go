package backup

import (
	"context"
	"database/sql"
)

type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// ReadFormat returns the last migration that was applied, or 0 for a database without any. db is a *sql.DB or a
// *sql.Tx.
func ReadFormat(ctx context.Context, db rowQuerier, postgres bool) (format int64, _ error) {
	query := `SELECT count(*) > 0 FROM sqlite_schema WHERE name = 'migrations'`
	if postgres {
		query = `SELECT to_regclass('migrations') IS NOT NULL`
	}
	var migrated bool
	if err := db.QueryRowContext(ctx, query).Scan(&migrated); err != nil || !migrated {
		return 0, err
	}
	err := db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM migrations`).Scan(&format)
	return format, err
}
