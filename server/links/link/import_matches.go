package link

import (
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// storedMatches finds the owner's links that equal rows without a code. An owner can have any number of links to one
// destination, so they are read before the transaction, which then reads only those made since.
type storedMatches struct {
	urlHashes []int64
	// wanted has the rows' fingerprints, and found those of them that a stored link has.
	wanted, found fingerprints
	newestID      int64
}

func newStoredMatches(rows []*ImportRow) *storedMatches {
	m := &storedMatches{wanted: fingerprints{}, found: fingerprints{}}
	for _, row := range rows {
		if l := row.Link; len(l.Edges.Codes) == 0 {
			m.urlHashes = append(m.urlHashes, hashText(l.URL))
			m.wanted.set(settingsKey(l, l.Title), hashText(l.URL), l.Notes)
		}
	}
	return m
}

// read looks at the links that are newer than any it has seen, a few at a time.
func (m *storedMatches) read(ctx context.Context, client *ent.Client, caller account.Caller) error {
	if m.urlHashes == nil {
		return nil
	}
	const linksPerQuery = 100
	// "+ 0" keeps the planner from walking the primary key, in place of the index of destinations.
	newer := func(links *entsql.Selector) {
		links.Where(entsql.P(func(b *entsql.Builder) {
			b.Ident(links.C(entlink.FieldID)).WriteString(" + 0 > ").Arg(m.newestID)
		}))
	}
	ids, err := client.Link.Query().
		Where(ownedBy(caller), database.In(entlink.FieldURLHash, m.urlHashes), newer).IDs(ctx)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(ids, linksPerQuery) {
		err := inMemoryScope(ctx, func(ctx context.Context) error {
			links, err := client.Link.Query().Where(database.In(entlink.FieldID, chunk)).All(ctx)
			for _, l := range links {
				m.add(l)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	// Only now, because the ids come in no order, and a transaction that fails may be run again.
	m.newestID = slices.Max(append(ids, m.newestID))
	return nil
}

func (m *storedMatches) add(l *ent.Link) {
	for _, key := range []int64{settingsKey(l, l.Title), settingsKey(l, "")} {
		urlHash, ok := m.wanted[key]
		if !ok {
			continue
		}
		m.found[key] = urlHash
		if withNotes := notesKey(key, l.Notes); m.wanted[withNotes] == urlHash {
			m.found[withNotes] = urlHash
		}
	}
}
