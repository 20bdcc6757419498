package link

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	entsql "entgo.io/ent/dialect/sql"
	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/server/platform/database"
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

type ownerTexts struct {
	mu      sync.RWMutex
	version int64
	rows    []textRow // By link.
	bytes   int
}

// tooMany stands for the texts of any owner who has more than fit.
var tooMany = &ownerTexts{}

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
func (t *texts) search(ctx context.Context, owner int64, words []string) (m matches, err error) {
	known, _ := t.owners.GetIfPresent(owner)
	if known != tooMany {
		known, err = t.catchUp(ctx, owner, cmp.Or(known, &ownerTexts{}))
		if err != nil {
			return m, err
		}
	}
	if known == tooMany {
		query := t.selectOf(owner)
		for _, word := range words {
			database.Contains("body", word)(query)
		}
		err = t.eachRow(ctx, query, func(row textRow, _ int64) bool {
			m.consider(row, words)
			return true
		})
		return m, err
	}
	known.mu.RLock()
	defer known.mu.RUnlock()
	for _, row := range known.rows {
		m.consider(row, words)
	}
	return m, nil
}

// catchUp returns known with the latest changes, or tooMany. It holds no lock while it reads.
func (t *texts) catchUp(ctx context.Context, owner int64, known *ownerTexts) (*ownerTexts, error) {
	known.mu.RLock()
	query := t.selectOf(owner).Where(entsql.GT("version", known.version))
	known.mu.RUnlock()
	var changes ownerTexts
	err := t.eachRow(ctx, query, func(row textRow, version int64) bool {
		changes.rows, changes.bytes, changes.version = append(changes.rows, row), changes.bytes+row.bytes(), max(changes.version, version)
		return changes.bytes <= maxTextBytes
	})
	if err != nil || changes.rows == nil {
		return known, err
	}
	known.mu.Lock()
	defer known.mu.Unlock()
	if changes.bytes > maxTextBytes || known.merge(&changes) > maxTextBytes {
		t.owners.Set(owner, tooMany)
		return tooMany, nil
	}
	t.owners.Set(owner, known) // This weighs it again.
	return known, nil
}

// merge takes in changes, unless another search has brought later ones, and returns the new size.
func (o *ownerTexts) merge(changes *ownerTexts) (bytes int) {
	if changes.version <= o.version {
		return o.bytes
	}
	slices.SortFunc(changes.rows, byLink)
	o.version, o.bytes = changes.version, o.bytes+changes.bytes
	old := len(o.rows)
	for _, row := range changes.rows {
		if i, found := slices.BinarySearchFunc(o.rows[:old], row, byLink); found {
			o.bytes -= o.rows[i].bytes()
			o.rows[i] = row
		} else {
			o.rows = append(o.rows, row)
		}
	}
	if !slices.IsSortedFunc(o.rows[max(0, old-1):], byLink) {
		slices.SortFunc(o.rows, byLink)
	}
	return o.bytes
}

func (t *texts) selectOf(owner int64) *entsql.Selector {
	return t.db.Builder().Select("link_id", "version", "trashed", "body").From(entsql.Table(textsTable)).Where(entsql.EQ("owner_id", owner))
}

func (t *texts) eachRow(ctx context.Context, query *entsql.Selector, each func(row textRow, version int64) (more bool)) error {
	statement, args := query.Query()
	rows, err := t.db.Read.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var (
		row     textRow
		version int64
	)
	for more := true; more && rows.Next(); more = each(row, version) {
		if err := rows.Scan(&row.linkID, &version, &row.trashed, &row.body); err != nil {
			return err
		}
	}
	return rows.Err()
}
