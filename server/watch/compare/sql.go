package compare

import (
	"context"
	"strings"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// row is a pointer to a struct that a query can be scanned into.
type row[T any] interface {
	*T
	columns() database.Columns
}

// readRows selects T's columns. rest is the query from its table on.
func readRows[T any, R row[T]](ctx context.Context, db *database.DB, rest string, args ...any) ([]*T, error) {
	rows, err := db.Query(ctx, "SELECT "+strings.Join(R(new(T)).columns().Names(), ", ")+" FROM "+rest, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []*T
	for rows.Next() {
		next := new(T)
		if err := rows.Scan(R(next).columns().Destinations()...); err != nil {
			return nil, err
		}
		all = append(all, next)
	}
	return all, rows.Err()
}

func (s *Service) exec(ctx context.Context, statement string, args ...any) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		_, err := execCount(ctx, tx, statement, args...)
		return err
	})
}

// execCount runs a statement, and returns how many rows it changed.
func execCount(ctx context.Context, tx *database.Tx, statement string, args ...any) (int64, error) {
	result, err := tx.SQL.ExecContext(ctx, statement, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
