package link

import (
	"context"
	"slices"
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// textsTable has one folded text for each link, which is what a search looks through.
const textsTable = "link_texts"

// searchText keeps its parts apart with line ends, which no word of a search contains.
func searchText(l *ent.Link) string {
	parts := append([]string{l.Title}, l.TagNames...)
	for _, code := range l.Edges.Codes {
		parts = append(parts, code.Text)
	}
	for _, location := range locations(l) {
		parts = append(parts, *location, destination.Readable(*location))
	}
	return text.Fold(strings.Join(slices.Compact(parts), "\n"))
}

// storeTexts gives the changed texts the owner's next version. The owner's lock
// makes versions commit in order, so a reader can catch up from the last it saw.
func (w *work) storeTexts(ctx context.Context) error {
	changed := slices.DeleteFunc(slices.Clone(w.entries), func(e *entry) bool {
		return e.before != nil && trashed(e.before) == trashed(e.link) && searchText(e.before) == searchText(e.link)
	})
	if len(changed) == 0 {
		return nil
	}
	var version int64
	const next = `UPDATE users SET text_version = text_version + 1 WHERE id = $1 RETURNING text_version`
	if err := w.tx.SQL.QueryRowContext(ctx, next, w.caller.OwnerID()).Scan(&version); err != nil {
		return err
	}
	rows := make([]database.Row, len(changed))
	for i, e := range changed {
		rows[i] = database.Row{"link_id": e.link.ID, "owner_id": e.link.OwnerID, "version": version, "trashed": trashed(e.link), "body": searchText(e.link)}
	}
	if changed[0].before == nil { // One work either makes links or edits them.
		return w.tx.Insert(ctx, textsTable, rows)
	}
	return w.tx.Upsert(ctx, textsTable, []string{"link_id"}, rows)
}

// hasWords is the condition on a link when too many match to list. Their range of
// ids spares most of the lookups where they are bunched, as a past campaign's are.
func hasWords(words []string, m matches) func(*entsql.Selector) {
	return func(links *entsql.Selector) {
		links.Where(entsql.P(func(b *entsql.Builder) {
			if b.Dialect() != dialect.Postgres {
				b.WriteString("+") // Keeps SQLite on the order's index.
			}
			b.Ident(links.C("id")).WriteString(" BETWEEN ").Arg(m.lowest).WriteString(" AND ").Arg(m.highest)
		}))
		hasText(words)(links)
	}
}

func hasText(words []string) func(*entsql.Selector) {
	return func(links *entsql.Selector) {
		texts := entsql.Select("link_id").From(entsql.Table(textsTable)).Where(entsql.ColumnsEQ("link_id", links.C("id")))
		for _, word := range words {
			database.Contains("body", word)(texts)
		}
		links.Where(entsql.Exists(texts))
	}
}
