package lookup

import (
	"context"
	"database/sql"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/destination"
)

// query returns those of the named families that exist, and the position of the
// change log at which that was so. It is one statement, to see one state.
func (r *Resolver) query(ctx context.Context, names []string) (_ map[string]*family, position int64, _ error) {
	r.queries.Add(1)
	codes, links := entsql.Table(code.Table), entsql.Table(link.Table).As("l")
	selector := r.db.Builder().Select().From(codes).LeftJoin(links).On(codes.C(code.FieldLinkID), links.C(link.FieldID))
	selector.Select(append(
		codes.Columns(code.FieldFamily, code.FieldText, code.FieldAnyCase, code.FieldID, code.FieldChannel, code.FieldUtmSource),
		links.Columns(link.FieldID, link.FieldURL, link.FieldRedirectStatus, link.FieldEnabled, link.FieldBlocked, link.FieldTrashedAt, link.FieldExpiresAt)...,
	)...)
	selector.AppendSelectExpr(entsql.Expr("(SELECT last_change FROM instances)"))
	database.In(code.FieldFamily, names)(selector)
	statement, args := selector.Query()
	rows, err := r.db.Read.QueryContext(ctx, statement, args...)
	if err != nil {
		return nil, 0, err
	}
	defer rows.Close()

	found := make(map[string]*family, len(names))
	for rows.Next() {
		name, target, err := scanTarget(rows, &position)
		if err != nil {
			return nil, 0, err
		}
		if found[name] == nil {
			found[name] = &family{name: name}
		}
		found[name].targets = append(found[name].targets, target)
	}
	return found, position, rows.Err()
}

func scanTarget(rows *sql.Rows, position *int64) (family string, t Target, err error) {
	var (
		channel, url     sql.NullString
		utmSource        bool
		linkID, status   sql.NullInt64
		enabled, blocked sql.NullBool
		trashed, expires sql.NullTime
	)
	err = rows.Scan(&family, &t.Text, &t.AnyCase, &t.CodeID, &channel, &utmSource, &linkID, &url, &status, &enabled, &blocked, &trashed, &expires, position)
	t.LinkID, t.Location[0], t.Status = linkID.Int64, url.String, int(status.Int64)
	t.Enabled, t.Blocked, t.ExpiresAt = enabled.Bool && !trashed.Valid, blocked.Bool, expires.Time
	if utmSource {
		t.Location[0] = destination.WithSource(url.String, channel.String)
	}
	return family, t, err
}

// mostClicked returns the families of the codes of the busiest links.
func (r *Resolver) mostClicked(ctx context.Context, limit uint64) ([]string, error) {
	return database.Column[string](r.db.Read.QueryContext(ctx, `
		SELECT codes.family
		FROM (SELECT id, clicks FROM links ORDER BY clicks DESC, id DESC LIMIT $1) AS busiest
		JOIN codes ON codes.link_id = busiest.id
		ORDER BY busiest.clicks DESC`, limit))
}
