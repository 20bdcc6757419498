package database

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// Insert adds rows in the way that each engine is fastest at, which is several times
// what ent's bulk insert manages. JSON goes in as json.RawMessage.
func (tx *Tx) Insert(ctx context.Context, table, columns string, rows [][]any) error {
	return tx.insert(ctx, table, columns, "", rows)
}

// Replace is Insert for rows that may be there already. Their columns are the key's, and then the rest.
func (tx *Tx) Replace(ctx context.Context, table, key, rest string, rows [][]any) error {
	updates := strings.Split(rest, ", ")
	for i, name := range updates {
		updates[i] += " = excluded." + name
	}
	return tx.insert(ctx, table, key+", "+rest, " ON CONFLICT ("+key+") DO UPDATE SET "+strings.Join(updates, ", "), rows)
}

// fewRows is up to how many rows a plain statement costs PostgreSQL less than COPY's round trips.
const fewRows = 4

func (tx *Tx) insert(ctx context.Context, table, columns, conflict string, rows [][]any) error {
	// Cancelling still rolls the transaction back, and watching for it in every
	// statement would cost SQLite's driver a goroutine each.
	ctx = context.WithoutCancel(ctx)
	switch {
	case len(rows) == 0:
		return nil
	case !tx.Postgres():
		return tx.eachRow(ctx, "INSERT INTO "+table+" ("+columns+") VALUES (?"+strings.Repeat(", ?", len(rows[0])-1)+")"+conflict, rows)
	case conflict == "" && len(rows) > fewRows:
		return tx.eachRow(ctx, "COPY "+table+" ("+columns+") FROM STDIN", append(rows, nil)) // No values ends it.
	}
	return InChunks(rows, func(chunk [][]any) error {
		insert := tx.Builder().Insert(table).Columns(strings.Split(columns, ", ")...)
		for _, row := range chunk {
			insert.Values(tx.db.jsonAsText(row)...)
		}
		statement, args := insert.Query()
		_, err := tx.SQL.ExecContext(ctx, statement+conflict, args...)
		return err
	})
}

// Update sets columns of rows, each of which has their values and then its id.
func (tx *Tx) Update(ctx context.Context, table, columns string, rows [][]any) error {
	if len(rows) == 0 {
		return nil
	}
	assignments := strings.Split(columns, ", ")
	for i := range assignments {
		assignments[i] += " = $" + strconv.Itoa(i+1)
	}
	statement := fmt.Sprintf("UPDATE %s SET %s WHERE id = $%d", table, strings.Join(assignments, ", "), len(assignments)+1)
	return tx.eachRow(context.WithoutCancel(ctx), statement, rows)
}

func (tx *Tx) eachRow(ctx context.Context, statement string, rows [][]any) error {
	prepared, err := tx.SQL.PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer prepared.Close()
	for _, row := range rows {
		tx.GiveWay()
		if _, err := prepared.ExecContext(ctx, tx.db.jsonAsText(row)...); err != nil {
			return err
		}
	}
	return nil
}

// NextIDs returns n ids that the table has never had, for rows that this transaction inserts next.
func (tx *Tx) NextIDs(ctx context.Context, table string, n int) ([]int64, error) {
	if tx.Postgres() {
		return Column[int64](tx.SQL.QueryContext(ctx, `SELECT nextval((SELECT pg_get_serial_sequence($1, 'id'))::regclass) FROM generate_series(1, $2)`, table, n))
	}
	var last int64
	err := tx.SQL.QueryRowContext(ctx, `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1`, table).Scan(&last)
	ids := make([]int64, n)
	for i := range ids {
		ids[i] = last + 1 + int64(i)
	}
	return ids, err
}
