package link

import (
	"context"
	"slices"
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/destination"
	"github.com/linnetlinks/linnet/server/text"
)

// A search looks through link_texts, which has one folded text for each link.

const textsTable = "link_texts"

// searchText keeps its parts apart with line ends, which no word of a search contains.
func searchText(l *ent.Link) string {
	parts := append([]string{l.Title}, l.TagNames...)
	for _, code := range l.Edges.Codes {
		parts = append(parts, code.Text)
	}
	parts = append(parts, l.URL, destination.Readable(l.URL))
	return text.Fold(strings.Join(slices.Compact(parts), "\n"))
}

func (w *work) storeTexts(ctx context.Context) error {
	changed := slices.DeleteFunc(slices.Clone(w.entries), func(e *entry) bool {
		return e.before != nil && trashed(e.before) == trashed(e.link) && searchText(e.before) == searchText(e.link)
	})
	return database.InChunks(changed, func(entries []*entry) error {
		insert := w.db.Builder().Insert(textsTable).Columns("owner_id", "link_id", "trashed", "body")
		for _, e := range entries {
			insert.Values(e.link.OwnerID, e.link.ID, trashed(e.link), searchText(e.link))
		}
		statement, args := insert.Query()
		_, err := w.tx.SQL.ExecContext(ctx,
			statement+" ON CONFLICT (owner_id, link_id) DO UPDATE SET trashed = excluded.trashed, body = excluded.body", args...)
		return err
	})
}

var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// contains is an exact test for a substring, in the form that each engine does best.
func contains(column, word string) *entsql.Predicate {
	return entsql.P(func(b *entsql.Builder) {
		if b.Dialect() == dialect.Postgres {
			b.Ident(column).WriteString(" LIKE ").Arg("%" + likeEscaper.Replace(word) + "%")
		} else {
			b.WriteString("instr(").Ident(column).Comma().Arg(word).WriteString(") > 0")
		}
	})
}

// texts selects from the owner's texts that contain all the words.
func (f *found) texts(columns ...string) *entsql.Selector {
	selector := f.db.Builder().Select(columns...).From(entsql.Table(textsTable)).Where(entsql.EQ("owner_id", f.caller.User.ID))
	for _, word := range f.words {
		selector.Where(contains("body", word))
	}
	return selector
}

// matchesWords is the condition on a link.
func (f *found) matchesWords(links *entsql.Selector) {
	links.Where(entsql.Exists(f.texts("link_id").Where(entsql.ColumnsEQ("link_id", links.C("id")))))
}

// probeWords returns up to few+1 of the links that match. PostgreSQL turns to its
// trigram index by itself; SQLite's has to be asked.
func (f *found) probeWords(ctx context.Context) ([]int64, error) {
	probe := f.texts("link_id").Limit(few + 1)
	if terms := trigrams(f.words); terms != "" && !f.db.Postgres() {
		const linkBits = 40 // As in the triggers that fill link_trigrams.
		first := f.caller.User.ID << linkBits
		candidates, err := database.Column[int64](f.db.Read.QueryContext(ctx,
			`SELECT rowid - ?1 FROM link_trigrams WHERE link_trigrams MATCH ?2 AND rowid BETWEEN ?1 AND ?3 LIMIT ?4`,
			first, terms, first+1<<linkBits-1, few+1))
		if err != nil {
			return nil, err
		}
		if len(candidates) <= few {
			database.In("link_id", candidates)(probe)
		}
	}
	return f.numbers(ctx, probe)
}

// trigrams returns an FTS5 query that every text with the words satisfies. It is
// built from the ends of the words, which is where URLs differ.
func trigrams(words []string) string {
	var terms []string
	for _, word := range words {
		runes := []rune(word)
		for end, n := len(runes), 0; end >= 3 && n < 24; end, n = end-1, n+1 {
			terms = append(terms, `"`+strings.ReplaceAll(string(runes[end-3:end]), `"`, `""`)+`"`)
		}
	}
	slices.Sort(terms)
	return strings.Join(slices.Compact(terms), " ")
}
