package lookup

import (
	"context"
	"database/sql"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/database"
)

// query returns those of the named families that have a code with a link. It is
// one join, where ent would make two queries that could see different states.
func (r *Resolver) query(ctx context.Context, names []string) (map[string]*family, error) {
	r.queries.Add(1)
	codes, links := entsql.Table(code.Table), entsql.Table(link.Table).As("l")
	selector := r.db.Builder().Select().From(codes).Join(links).On(codes.C(code.FieldLinkID), links.C(link.FieldID))
	selector.Select(
		codes.C(code.FieldFamily), codes.C(code.FieldText), codes.C(code.FieldAnyCase), codes.C(code.FieldID),
		links.C(link.FieldID), links.C(link.FieldURL), links.C(link.FieldEnabled), links.C(link.FieldExpiresAt),
	)
	database.In(code.FieldFamily, names)(selector)
	statement, args := selector.Query()
	rows, err := r.db.Read.QueryContext(ctx, statement, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	found := make(map[string]*family, len(names))
	for rows.Next() {
		var (
			name    string
			t       Target
			expires sql.NullTime
		)
		err := rows.Scan(&name, &t.Text, &t.AnyCase, &t.CodeID, &t.LinkID, &t.Location[0], &t.Enabled, &expires)
		if err != nil {
			return nil, err
		}
		t.ExpiresAt = expires.Time
		if found[name] == nil {
			found[name] = &family{name: name}
		}
		found[name].targets = append(found[name].targets, t)
	}
	return found, rows.Err()
}

// mostClicked returns the families of the codes of the busiest links.
func (r *Resolver) mostClicked(ctx context.Context, limit uint64) ([]string, error) {
	return database.Column[string](r.db.Read.QueryContext(ctx, `
		SELECT codes.family
		FROM (SELECT id, clicks FROM links ORDER BY clicks DESC, id DESC LIMIT $1) AS busiest
		JOIN codes ON codes.link_id = busiest.id
		ORDER BY busiest.clicks DESC`, limit))
}
