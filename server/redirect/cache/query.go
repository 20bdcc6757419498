package cache

import (
	"context"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// query returns those of the named families that exist, and the position of the change log at which it read them.
// It is one statement, so that both come from the same state of the database.
func (r *Resolver) query(ctx context.Context, names []string) (_ map[string]*family, position int64, _ error) {
	r.queries.Add(1)
	var row codeRow
	columns := row.columns()
	destinations := columns.Destinations()
	condition, argument := database.OneOf(r.db.Postgres(), "c.family", "$1", names)
	statement := `SELECT ` + strings.Join(columns.Names(), ", ") +
		` FROM codes c LEFT JOIN links l ON l.id = c.link_id WHERE ` + condition
	query := r.db.QueryKeys
	if len(names) == 1 {
		query = r.db.Lookups.Query
	}
	rows, err := query(ctx, statement, argument)
	if err != nil {
		return nil, 0, err
	}
	defer rows.Close()

	found := make(map[string]*family, len(names))
	for rows.Next() {
		if err := rows.Scan(destinations...); err != nil {
			return nil, 0, err
		}
		target, err := row.target()
		if err != nil {
			return nil, 0, err
		}
		if f := found[row.family]; f != nil {
			f.targets = append(f.targets, target)
		} else {
			found[row.family] = newFamily(row.family, target)
		}
	}
	return found, row.position, rows.Err()
}

// mostClicked returns the families of the most clicked links. If those are fewer than limit, it adds the newest.
func (r *Resolver) mostClicked(ctx context.Context, limit uint64) (families []string, _ error) {
	for _, order := range []string{`WHERE clicks > 0 ORDER BY clicks DESC`, `ORDER BY id DESC`} {
		statement := `SELECT family FROM codes WHERE link_id IN (SELECT id FROM links ` + order + ` LIMIT $1)`
		remaining := limit - uint64(len(families))
		more, err := database.ScanColumn[string](r.db.Query(ctx, statement, remaining))
		families = append(families, more...)
		if err != nil || uint64(len(families)) >= limit {
			return families, err
		}
	}
	slices.Sort(families)
	return slices.Compact(families), nil
}
