package link

import (
	"cmp"
	"context"
	"slices"
	"strings"

	entsql "entgo.io/ent/dialect/sql"
	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/server/database"
)

// maxTextBytes bounds the texts held in memory, for all owners together.
const maxTextBytes = 64 << 20

// texts keeps the search texts of the owners who are searching. Scanning them in
// memory takes a few milliseconds for any word, rare or common, long or short,
// which no trigram index managed. For an owner whose texts do not fit, the database
// does the scanning.
type texts struct {
	db     *database.DB
	owners *otter.Cache[int64, *ownerTexts]
}

// ownerTexts is never modified once it is in the cache.
type ownerTexts struct {
	version int64
	rows    []textRow // By link.
	bytes   int
	// tooMany is set, with nothing else, for an owner whose texts do not fit.
	tooMany bool
}

type textRow struct {
	linkID  int64
	trashed bool
	body    string
}

func (r textRow) bytes() int { return 40 + len(r.body) }

func byLink(a, b textRow) int { return cmp.Compare(a.linkID, b.linkID) }

func newTexts(db *database.DB) *texts {
	return &texts{db: db, owners: otter.Must(&otter.Options[int64, *ownerTexts]{
		MaximumWeight: maxTextBytes,
		Weigher:       func(_ int64, t *ownerTexts) uint32 { return uint32(200 + t.bytes) },
	})}
}

// matches describes the links that have all the words. A link purged since its
// text was read may be among them, but only as a trashed one.
type matches struct {
	some            []int64 // All of them, or else more than few.
	lowest, highest int64
	kept            int // How many are outside the trash.
}

func (m *matches) consider(row textRow, words []string) {
	for _, word := range words {
		if !strings.Contains(row.body, word) {
			return
		}
	}
	if m.some == nil {
		m.lowest = row.linkID
	}
	if len(m.some) <= few {
		m.some = append(m.some, row.linkID)
	}
	m.lowest, m.highest = min(m.lowest, row.linkID), max(m.highest, row.linkID)
	if !row.trashed {
		m.kept++
	}
}

// search first reads whatever any node has changed since the owner's last search.
func (t *texts) search(ctx context.Context, owner int64, words []string) (matches, error) {
	known, _ := t.owners.GetIfPresent(owner)
	return t.scan(ctx, owner, cmp.Or(known, &ownerTexts{}), words)
}

func (t *texts) scan(ctx context.Context, owner int64, known *ownerTexts, words []string) (m matches, _ error) {
	query := t.db.Builder().Select("link_id", "version", "trashed", "body").From(entsql.Table(textsTable)).Where(entsql.EQ("owner_id", owner))
	if known.tooMany {
		for _, word := range words {
			database.Contains("body", word)(query)
		}
	} else {
		query.Where(entsql.GT("version", known.version))
	}
	statement, args := query.Query()
	rows, err := t.db.Read.QueryContext(ctx, statement, args...)
	if err != nil {
		return m, err
	}
	defer rows.Close()

	next, replaced := &ownerTexts{version: known.version}, map[int]bool{}
	for rows.Next() {
		var (
			row     textRow
			version int64
		)
		if err := rows.Scan(&row.linkID, &version, &row.trashed, &row.body); err != nil {
			return m, err
		}
		if i, found := slices.BinarySearchFunc(known.rows, row, byLink); found {
			replaced[i] = true
		}
		next.version = max(next.version, version)
		if !known.tooMany && !next.add(row) {
			rows.Close()
			t.owners.Set(owner, &ownerTexts{tooMany: true})
			return t.scan(ctx, owner, &ownerTexts{tooMany: true}, words)
		}
		m.consider(row, words)
	}
	if err := rows.Err(); err != nil || known.tooMany {
		return m, err
	}
	changed := next.version > known.version
	for i, row := range known.rows {
		if !replaced[i] {
			m.consider(row, words)
			if changed {
				next.add(row)
			}
		}
	}
	if changed {
		t.keep(owner, next)
	}
	return m, nil
}

// add stops keeping rows once they cannot all fit.
func (o *ownerTexts) add(row textRow) (fits bool) {
	if o.bytes += row.bytes(); o.bytes > maxTextBytes {
		o.rows = nil
	} else {
		o.rows = append(o.rows, row)
	}
	return o.rows != nil
}

func (t *texts) keep(owner int64, all *ownerTexts) {
	if all.bytes > maxTextBytes {
		all = &ownerTexts{tooMany: true}
	}
	slices.SortFunc(all.rows, byLink)
	t.owners.Set(owner, all)
}
