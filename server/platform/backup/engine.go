package backup

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// engineTx is a transaction, with the statements in which the engines differ.
type engineTx struct {
	*sql.Tx
	postgres bool
}

func (tx engineTx) checkEmpty(ctx context.Context, tables []table) error {
	for _, t := range tables {
		if slices.Contains(selfFillingTables, t.name) {
			continue
		}
		var used bool
		query := fmt.Sprintf(`SELECT EXISTS (SELECT 1 FROM %s LIMIT 1 OFFSET %d)`, quote(t.name), t.initialRows)
		if err := tx.QueryRowContext(ctx, query).Scan(&used); err != nil {
			return err
		}
		if used {
			const message = "the database already has data, in its table %s: " +
				"restore into a new data folder or an empty database"
			return fmt.Errorf(message, t.name)
		}
	}
	return nil
}

// clear deletes the rows of an unused database, and keeps other writers out until the transaction ends.
func (tx engineTx) clear(ctx context.Context, tables []table) error {
	var locks, deletes []string
	for _, t := range slices.Backward(tables) {
		locks = append(locks, quote(t.name))
		deletes = append(deletes, "DELETE FROM "+quote(t.name))
	}
	// On PostgreSQL, COPY lets a row refer to a later one of its table. Deferring lets SQLite do so too.
	begin := `PRAGMA defer_foreign_keys = ON`
	if tx.postgres {
		begin = `LOCK ` + strings.Join(locks, ", ") + ` IN EXCLUSIVE MODE`
	}
	if _, err := tx.ExecContext(ctx, begin); err != nil {
		return err
	}
	if err := tx.checkEmpty(ctx, tables); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, strings.Join(deletes, "; "))
	return err
}

// insertStatement is the statement that takes one row at a time.
func (tx engineTx) insertStatement(t table) string {
	target := quote(t.name) + " (" + columnList(t.columns) + ")"
	if tx.postgres {
		return "COPY " + target + " FROM STDIN"
	}
	return "INSERT INTO " + target + " VALUES (?" + strings.Repeat(", ?", len(t.columns)-1) + ")"
}

// lastID returns the highest id that the table has given out, also to a row that is gone.
func (tx engineTx) lastID(ctx context.Context, t table) (id int64, err error) {
	if t.serial == "" {
		return 0, nil
	}
	if !tx.postgres {
		const query = `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1`
		err = tx.QueryRowContext(ctx, query, t.name).Scan(&id)
		return id, err
	}
	var sequence string
	err = tx.QueryRowContext(ctx, `SELECT pg_get_serial_sequence($1, $2)`, quote(t.name), t.serial).Scan(&sequence)
	if err != nil {
		return 0, err
	}
	query := `SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM ` + sequence
	err = tx.QueryRowContext(ctx, query).Scan(&id)
	return id, err
}

// finishTable makes new ids start above lastID and above the loaded rows, and updates the table's statistics.
func (tx engineTx) finishTable(ctx context.Context, t table, lastID int64) error {
	var statements []string
	if t.serial != "" {
		var highest int64
		query := `SELECT coalesce(max(` + quote(t.serial) + `), 0) FROM ` + quote(t.name)
		if err := tx.QueryRowContext(ctx, query).Scan(&highest); err != nil {
			return err
		}
		lastID = max(lastID, highest)
		if tx.postgres {
			const setSequence = `SELECT setval(pg_get_serial_sequence('%s', '%s'), %d, false)`
			statements = append(statements, fmt.Sprintf(setSequence, quote(t.name), t.serial, lastID+1))
		} else {
			statements = append(statements, fmt.Sprintf(`DELETE FROM sqlite_sequence WHERE name = '%s'`, t.name),
				fmt.Sprintf(`INSERT INTO sqlite_sequence (name, seq) VALUES ('%s', %d)`, t.name, lastID))
		}
	}
	if tx.postgres {
		// Without statistics, the foreign keys of the next tables and the first queries get poor plans.
		statements = append(statements, `ANALYZE `+quote(t.name))
	}
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
