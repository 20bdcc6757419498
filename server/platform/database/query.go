package database

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/lib/pq"
)

// In is the predicate "column is one of values".
func In[T int64 | string](column string, values []T) func(*entsql.Selector) {
	return func(s *entsql.Selector) {
		condition, argument := OneOf(s.Dialect() == dialect.Postgres, s.C(column), "?", values)
		before, after, _ := strings.Cut(condition, "?")
		s.Where(entsql.P(func(b *entsql.Builder) { b.WriteString(before).Arg(argument).WriteString(after) }))
	}
}

// OneOf is In for a statement written by hand. The values are sent as one parameter,
// so that there can be any number of them.
func OneOf[T int64 | string](postgres bool, column, parameter string, values []T) (condition string, argument any) {
	switch {
	case len(values) == 1:
		return column + " = " + parameter, values[0]
	case postgres:
		return column + " = ANY(" + parameter + ")", pq.Array(values)
	default:
		list, _ := json.Marshal(append([]T{}, values...)) // Numbers and strings always encode.
		return column + " IN (SELECT value FROM json_each(" + parameter + "))", string(list)
	}
}

// Unindexed returns a column in a form for which SQLite uses no index. It is for one of two conditions with long lists
// on the columns of one index. SQLite takes any such list to be short, and would look up every pair of their values.
func Unindexed(s *entsql.Selector, column string) string {
	if s.Dialect() == dialect.Postgres {
		return s.C(column)
	}
	return "+" + s.C(column)
}

// Pairs is rows of two numbers, for a statement to join with.
type Pairs []string

// Add appends a row.
func (p *Pairs) Add(first, second int64) { *p = append(*p, fmt.Sprintf("(%d, %d)", first, second)) }

// Table returns the rows for a FROM clause. There must be some. Both engines name the columns column1 and column2.
func (p *Pairs) Table() string { return "(VALUES " + strings.Join(*p, ", ") + ") AS pairs" }

// Builder builds statements in the engine's dialect.
func (db *DB) Builder() *entsql.DialectBuilder { return entsql.Dialect(db.dialect) }

// QueryColumn is DB.Query for a statement that selects one column.
func QueryColumn[T any](ctx context.Context, db *DB, query string, args ...any) ([]T, error) {
	rows, err := db.Query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return ScanColumn[T](rows.Rows, nil)
}

// ScanColumn collects the result of a query for one column.
func ScanColumn[T any](rows *sql.Rows, err error) ([]T, error) {
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var value T
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// chunkSize keeps an INSERT within the number of parameters that both engines allow.
const chunkSize = 500

// InChunks calls do with as many rows at a time as fit in one INSERT.
func InChunks[T any](rows []T, do func([]T) error) error {
	for chunk := range slices.Chunk(rows, chunkSize) {
		if err := do(chunk); err != nil {
			return err
		}
	}
	return nil
}

var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Contains is the predicate "column contains word". It is case-sensitive, and word has no wildcards.
func Contains(column, word string) func(*entsql.Selector) {
	return func(s *entsql.Selector) { s.Where(contains(s.C(column), word)) }
}

func contains(column, word string) *entsql.Predicate {
	return entsql.P(func(b *entsql.Builder) {
		if b.Dialect() == dialect.Postgres {
			b.Ident(column).WriteString(" LIKE ").Arg("%" + likeEscaper.Replace(word) + "%")
		} else {
			b.WriteString("instr(").Ident(column).Comma().Arg(word).WriteString(") > 0")
		}
	})
}
