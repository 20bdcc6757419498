package backup

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// session is a transaction, with the statements in which the engines differ.
type session struct {
	*sql.Tx
	postgres bool
}

// format returns the last migration that was applied, or 0 for a database without any.
func (s session) format(ctx context.Context) (format int64, _ error) {
	query := `SELECT count(*) > 0 FROM sqlite_schema WHERE name = 'migrations'`
	if s.postgres {
		query = `SELECT to_regclass('migrations') IS NOT NULL`
	}
	var migrated bool
	if err := s.QueryRowContext(ctx, query).Scan(&migrated); err != nil || !migrated {
		return 0, err
	}
	err := s.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM migrations`).Scan(&format)
	return format, err
}

func (s session) checkEmpty(ctx context.Context, tables []table) error {
	for _, t := range tables {
		var used bool
		query := fmt.Sprintf(`SELECT EXISTS (SELECT 1 FROM %s LIMIT 1 OFFSET %d)`, identifier(t.name), t.seeded)
		if err := s.QueryRowContext(ctx, query).Scan(&used); err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the database already has data, in its table %s: restore into a new data folder or an empty database", t.name)
		}
	}
	return nil
}

// clear removes what an unused database has, and keeps other writers out until the transaction ends.
func (s session) clear(ctx context.Context, tables []table) error {
	var locks, deletes []string
	for _, t := range slices.Backward(tables) {
		locks, deletes = append(locks, identifier(t.name)), append(deletes, "DELETE FROM "+identifier(t.name))
	}
	// On PostgreSQL, COPY lets a row refer to a later one of its table. This does the same.
	begin := `PRAGMA defer_foreign_keys = ON`
	if s.postgres {
		begin = `LOCK ` + strings.Join(locks, ", ") + ` IN EXCLUSIVE MODE`
	}
	if _, err := s.ExecContext(ctx, begin); err != nil {
		return err
	}
	if err := s.checkEmpty(ctx, tables); err != nil {
		return err
	}
	_, err := s.ExecContext(ctx, strings.Join(deletes, "; "))
	return err
}

// insertion is the statement that takes one row at a time.
func (s session) insertion(t table) string {
	target := identifier(t.name) + " (" + columnList(t.columns) + ")"
	if s.postgres {
		return "COPY " + target + " FROM STDIN"
	}
	return "INSERT INTO " + target + " VALUES (?" + strings.Repeat(", ?", len(t.columns)-1) + ")"
}

// lastID returns the highest id that the table has given out, also to a row that is gone.
func (s session) lastID(ctx context.Context, t table) (id int64, err error) {
	if t.serial == "" {
		return 0, nil
	}
	if !s.postgres {
		err = s.QueryRowContext(ctx, `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1`, t.name).Scan(&id)
		return id, err
	}
	var sequence string
	if err := s.QueryRowContext(ctx, `SELECT pg_get_serial_sequence($1, $2)`, identifier(t.name), t.serial).Scan(&sequence); err != nil {
		return 0, err
	}
	err = s.QueryRowContext(ctx, `SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM `+sequence).Scan(&id)
	return id, err
}

// settle finishes a loaded table: new ids start above lastID and above its rows.
func (s session) settle(ctx context.Context, t table, lastID int64) error {
	var statements []string
	if t.serial != "" {
		var highest int64
		if err := s.QueryRowContext(ctx, `SELECT coalesce(max(`+identifier(t.serial)+`), 0) FROM `+identifier(t.name)).Scan(&highest); err != nil {
			return err
		}
		lastID = max(lastID, highest)
		if s.postgres {
			statements = append(statements, fmt.Sprintf(`SELECT setval(pg_get_serial_sequence('%s', '%s'), %d, false)`, identifier(t.name), t.serial, lastID+1))
		} else {
			statements = append(statements, fmt.Sprintf(`DELETE FROM sqlite_sequence WHERE name = '%s'`, t.name),
				fmt.Sprintf(`INSERT INTO sqlite_sequence (name, seq) VALUES ('%s', %d)`, t.name, lastID))
		}
	}
	if s.postgres {
		// Without statistics, the foreign keys of the next tables and the first queries get poor plans.
		statements = append(statements, `ANALYZE `+identifier(t.name))
	}
	for _, statement := range statements {
		if _, err := s.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
