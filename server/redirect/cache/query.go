package cache

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"unsafe"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// columns are what scanTarget reads.
const columns = `SELECT c.family, c.text, c.any_case, c.id, c.channel, c.utm_source,
	l.id, l.url, l.redirect_status, l.enabled AND l.trashed_at IS NULL, l.blocked, l.expires_at,
	l.starts_at, l.fallback_url, l.max_clicks - l.used_clicks, l.password_hash, l.forward_query, l.rules,
	(SELECT last_change FROM instances)
	FROM codes c LEFT JOIN links l ON l.id = c.link_id WHERE `

// query returns those of the named families that exist, and the position of the
// change log at which that was so. It is one statement, to see one state.
func (r *Resolver) query(ctx context.Context, names []string) (_ map[string]*family, position int64, _ error) {
	r.queries.Add(1)
	condition, argument := database.OneOf(r.db.Postgres(), "c.family", "$1", names)
	var (
		rows *sql.Rows
		err  error
	)
	if len(names) == 1 {
		rows, err = r.db.Read.QueryContext(ctx, columns+condition, argument)
	} else {
		var done func()
		rows, done, err = r.db.QueryKeys(ctx, columns+condition, argument)
		defer done()
	}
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
			found[name] = newFamily(name, target)
		} else {
			found[name].targets = append(found[name].targets, target)
		}
	}
	return found, position, rows.Err()
}

func scanTarget(rows *sql.Rows, position *int64) (family string, t Target, err error) {
	var (
		channel, location, fallback, hash, rules sql.NullString
		linkID, status, clicksLeft               sql.NullInt64
		enabled, blocked, forward                sql.NullBool
		starts, expires                          sql.NullTime
		utmSource                                bool
	)
	err = rows.Scan(&family, &t.Text, &t.AnyCase, &t.CodeID, &channel, &utmSource, &linkID, &location, &status, &enabled, &blocked, &expires,
		&starts, &fallback, &clicksLeft, &hash, &forward, &rules, position)
	t.LinkID, t.Location[0], t.Status = linkID.Int64, location.String, int(status.Int64)
	t.Enabled, t.Blocked, t.ExpiresAt = enabled.Bool, blocked.Bool, expires.Time

	var all []*schema.Rule
	if err == nil && rules.Valid {
		err = json.Unmarshal([]byte(rules.String), &all)
	}
	if utmSource {
		t.Location[0] = destination.WithSource(t.Location[0], channel.String)
		for _, r := range all {
			r.URL = destination.WithSource(r.URL, channel.String)
		}
	}
	varies := starts.Valid || clicksLeft.Valid || hash.String != "" || len(all) > 0
	if varies || fallback.String != "" || forward.Bool {
		t.Controls = &Controls{
			StartsAt: starts.Time, Fallback: fallback.String, Capped: clicksLeft.Valid, UsedUp: clicksLeft.Valid && clicksLeft.Int64 <= 0,
			PasswordHash: hash.String, ForwardQuery: forward.Bool, Rules: all,
			Bytes: len(fallback.String) + len(hash.String) + 2*len(rules.String) + len(all)*int(unsafe.Sizeof(schema.Rule{})),
		}
	}
	if varies { // A browser must not keep an answer that the next visit might not get.
		t.Status = cmp.Or(temporary[t.Status], t.Status)
	}
	return family, t, err
}

var temporary = map[int]int{301: 302, 308: 307}

// mostClicked returns the families of the codes of the busiest links, and then of the newest, reading only that many.
func (r *Resolver) mostClicked(ctx context.Context, limit uint64) (families []string, _ error) {
	for _, links := range []string{`WHERE clicks > 0 ORDER BY clicks DESC`, `ORDER BY id DESC`} {
		more, err := database.ScanColumn[string](r.db.Read.QueryContext(ctx,
			`SELECT family FROM codes WHERE link_id IN (SELECT id FROM links `+links+` LIMIT $1)`, limit-uint64(len(families))))
		families = append(families, more...)
		if err != nil || uint64(len(families)) >= limit {
			return families, err
		}
	}
	slices.Sort(families)
	return slices.Compact(families), nil
}
