package backup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// unsaved tables mean something only to the processes and journals of the database that they are in.
var unsaved = []string{"migrations", "changes", "journal_cursors"}

type table struct {
	name    string
	columns []column
	// serial is the column that the database numbers, if there is one.
	serial  string
	parents []string
	// seeded is how many rows a database has that nobody has used.
	seeded int64
}

type column struct {
	Name string `json:"name"`
	Kind kind   `json:"kind"`
}

// tablesOf returns the tables of a format, each after those that it refers to.
// It asks a blank database, because the real one may also hold other programs' tables.
func tablesOf(ctx context.Context, format int64) ([]table, error) {
	newest, err := database.NewestFormat()
	if err != nil {
		return nil, err
	}
	if format > newest {
		return nil, fmt.Errorf("the database has format %d, but this Linnet knows formats up to %d: run a newer Linnet", format, newest)
	}
	blank, err := database.CreateEmpty(ctx, "", format)
	if err != nil {
		return nil, err
	}
	defer blank.Close()
	names, err := database.ScanColumn[string](blank.QueryContext(ctx,
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name`))
	if err != nil {
		return nil, err
	}
	var tables []table
	for _, name := range names {
		if slices.Contains(unsaved, name) {
			continue
		}
		t, err := describe(ctx, blank, name)
		if err != nil {
			return nil, fmt.Errorf("table %s: %w", name, err)
		}
		tables = append(tables, t)
	}
	return parentsFirst(tables)
}

func describe(ctx context.Context, blank database.RawDB, name string) (t table, err error) {
	t.name = name
	t.parents, err = database.ScanColumn[string](blank.QueryContext(ctx, `SELECT "table" FROM pragma_foreign_key_list($1) WHERE "table" != $1`, name))
	if err != nil {
		return t, err
	}
	var numbered bool
	err = blank.QueryRowContext(ctx, `SELECT sql LIKE '%AUTOINCREMENT%', (SELECT count(*) FROM `+identifier(name)+`)
		FROM sqlite_schema WHERE name = $1`, name).Scan(&numbered, &t.seeded)
	if err != nil {
		return t, err
	}
	if name == "instances" { // The first start makes its one row.
		t.seeded = 1
	}
	rows, err := blank.QueryContext(ctx, `SELECT name, lower(type), pk > 0 FROM pragma_table_info($1) ORDER BY cid`, name)
	if err != nil {
		return t, err
	}
	defer rows.Close()
	for rows.Next() {
		var c column
		var declared string
		var key bool
		if err := rows.Scan(&c.Name, &declared, &key); err != nil {
			return t, err
		}
		c.Kind = kinds[declared]
		if c.Kind == "" {
			return t, fmt.Errorf("backups know no type %q, which column %s has", declared, c.Name)
		}
		t.columns = append(t.columns, c)
		if key && numbered {
			t.serial = c.Name
		}
	}
	return t, rows.Err()
}

func parentsFirst(waiting []table) (ordered []table, _ error) {
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(t table) bool {
			return !slices.ContainsFunc(waiting, func(other table) bool { return slices.Contains(t.parents, other.name) })
		})
		if next < 0 {
			return nil, fmt.Errorf("table %s cannot be restored, because foreign keys form a cycle", waiting[0].name)
		}
		ordered = append(ordered, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return ordered, nil
}

func identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func columnList(columns []column) string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = identifier(c.Name)
	}
	return strings.Join(names, ", ")
}
