package database

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Row holds values by the names of their columns. JSON goes in as json.RawMessage.
// All rows of one call must have the same columns.
type Row map[string]any

// Insert adds rows by each engine's fastest method. It is several times as fast as ent's bulk insert.
func (tx *Tx) Insert(ctx context.Context, table string, rows []Row) error {
	return tx.Upsert(ctx, table, nil, rows)
}

// maxRowsWithoutCopy is the most rows for which a plain INSERT is faster on PostgreSQL than COPY with its round trips.
const maxRowsWithoutCopy = 4

// Upsert is Insert, except that a row overwrites a stored one that has the same values in the key's columns.
func (tx *Tx) Upsert(ctx context.Context, table string, key []string, rows []Row) error {
	columns, values, err := flatten(rows)
	if err != nil || len(rows) == 0 {
		return err
	}
	// Cancelling still rolls the transaction back, and watching for it in every
	// statement would cost SQLite's driver a goroutine each.
	ctx = context.WithoutCancel(ctx)
	target := table + " (" + strings.Join(columns, ", ") + ")"
	conflict := onConflict(key, columns)
	if !tx.Postgres() {
		placeholders := "?" + strings.Repeat(", ?", len(columns)-1)
		return tx.execEach(ctx, "INSERT INTO "+target+" VALUES ("+placeholders+")"+conflict, values)
	}
	if key == nil && len(rows) > maxRowsWithoutCopy {
		return tx.execEach(ctx, "COPY "+target+" FROM STDIN", append(values, nil)) // An empty row ends the COPY.
	}
	return InChunks(values, func(chunk [][]any) error {
		insert := tx.Builder().Insert(table).Columns(columns...)
		for _, row := range chunk {
			insert.Values(tx.db.jsonAsText(row)...)
		}
		statement, args := insert.Query()
		_, err := tx.SQL.ExecContext(ctx, statement+conflict, args...)
		return err
	})
}

func onConflict(key, columns []string) string {
	if key == nil {
		return ""
	}
	var assignments []string
	for _, column := range columns {
		if !slices.Contains(key, column) {
			assignments = append(assignments, column+" = excluded."+column)
		}
	}
	return " ON CONFLICT (" + strings.Join(key, ", ") + ") DO UPDATE SET " + strings.Join(assignments, ", ")
}

// Update finds each row by its column "id", and sets its other columns.
func (tx *Tx) Update(ctx context.Context, table string, rows []Row) error {
	columns, values, err := flatten(rows)
	if err != nil || len(rows) == 0 {
		return err
	}
	var assignments []string
	for i, column := range columns {
		if column != "id" {
			assignments = append(assignments, column+" = $"+strconv.Itoa(i+1))
		}
	}
	statement := fmt.Sprintf("UPDATE %s SET %s WHERE id = $%d",
		table, strings.Join(assignments, ", "), slices.Index(columns, "id")+1)
	return tx.execEach(context.WithoutCancel(ctx), statement, values)
}

// flatten returns the rows' columns, and each row's values in that order.
func flatten(rows []Row) (columns []string, values [][]any, _ error) {
	if len(rows) == 0 {
		return nil, nil, nil
	}
	columns = slices.Sorted(maps.Keys(rows[0]))
	values = make([][]any, len(rows))
	for i, row := range rows {
		values[i] = make([]any, len(columns))
		for j, column := range columns {
			value, ok := row[column]
			if !ok || len(row) != len(columns) {
				return nil, nil, fmt.Errorf("row %d has other columns than the first, %v", i, columns)
			}
			values[i][j] = value
		}
	}
	return columns, values, nil
}

func (tx *Tx) execEach(ctx context.Context, statement string, rows [][]any) error {
	// A SQLite connection keeps the statement compiled, also for the next transaction.
	exec := func(ctx context.Context, args ...any) (sql.Result, error) {
		return tx.SQL.ExecContext(ctx, statement, args...)
	}
	if tx.Postgres() {
		prepared, err := tx.SQL.PrepareContext(ctx, statement)
		if err != nil {
			return err
		}
		defer prepared.Close()
		exec = prepared.ExecContext
	}
	for _, row := range rows {
		if _, err := exec(ctx, tx.db.jsonAsText(row)...); err != nil {
			return err
		}
	}
	return nil
}

// NextIDs returns n ids that the table has never had, for rows that this transaction inserts next.
func (tx *Tx) NextIDs(ctx context.Context, table string, n int) ([]int64, error) {
	if tx.Postgres() {
		const query = `SELECT nextval((SELECT pg_get_serial_sequence($1, 'id'))::regclass) FROM generate_series(1, $2)`
		return ScanColumn[int64](tx.SQL.QueryContext(ctx, query, table, n))
	}
	const query = `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1`
	var last int64
	err := tx.SQL.QueryRowContext(ctx, query, table).Scan(&last)
	ids := make([]int64, n)
	for i := range ids {
		ids[i] = last + 1 + int64(i)
	}
	return ids, err
}
