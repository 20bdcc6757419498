package analytics

import (
	"context"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
)

const table = "click_sums"

// rowKey is the primary key of click_sums.
type rowKey struct{ link, slot int64 }

type storedRow struct {
	rowKey
	data []byte
}

// columns returns the columns to select, and where to scan each.
func (r *storedRow) columns() (names []string, destinations []any) {
	for _, column := range []struct {
		name        string
		destination any
	}{
		{"link_id", &r.link},
		{"slot", &r.slot},
		{"data", &r.data},
	} {
		names = append(names, column.name)
		destinations = append(destinations, column.destination)
	}
	return names, destinations
}

// selectRows starts a selection for eachRow.
func selectRows(builder *entsql.DialectBuilder) *entsql.Selector {
	names, _ := new(storedRow).columns()
	return builder.Select(names...).From(entsql.Table(table))
}

// eachRow runs a selection that selectRows started. The callback may keep the data.
func eachRow(ctx context.Context, client *ent.Client, from *entsql.Selector, each func(rowKey, []byte) error) error {
	statement, args := from.Query()
	rows, err := client.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var row storedRow
	_, destinations := row.columns()
	for rows.Next() {
		if err := rows.Scan(destinations...); err != nil {
			return err
		}
		if err := each(row.rowKey, row.data); err != nil {
			return err
		}
	}
	return rows.Err()
}
