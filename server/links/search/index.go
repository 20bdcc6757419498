package search

import (
	"cmp"
	"context"
	"slices"
	"sync"

	entsql "entgo.io/ent/dialect/sql"
	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Index keeps the documents of the owners who are searching in memory. Scanning them there takes a few milliseconds
// for any word, rare or common, long or short, which no trigram index managed. For an owner whose documents do not
// fit, the database does the scanning.
type Index struct {
	db       *database.DB
	maxBytes int
	owners   *otter.Cache[int64, *ownerDocuments]
}

// ownerDocuments is an owner's documents as they were at a version.
type ownerDocuments struct {
	mu        sync.RWMutex
	version   int64
	documents []Document // Sorted by link.
	bytes     int
}

// tooLarge stands for the documents of any owner who has more than fit.
var tooLarge = &ownerDocuments{}

func (d Document) bytes() int { return 40 + len(d.Text) }

func byLink(a, b Document) int { return cmp.Compare(a.LinkID, b.LinkID) }

// NewIndex returns an index that holds at most maxBytes, for all owners together.
func NewIndex(db *database.DB, maxBytes int) *Index {
	return &Index{db: db, maxBytes: maxBytes, owners: otter.Must(&otter.Options[int64, *ownerDocuments]{
		MaximumWeight: uint64(maxBytes),
		Weigher:       func(_ int64, o *ownerDocuments) uint32 { return uint32(200 + o.bytes) },
	})}
}

// Search finds the owner's links that have all the words, in any letter case.
func (x *Index) Search(ctx context.Context, ownerID int64, words []string, maxIDs int) (*Result, error) {
	result := &Result{maxIDs: maxIDs}
	for _, word := range words {
		result.words = append(result.words, text.Fold(word))
	}
	cached, err := x.refresh(ctx, ownerID)
	if err != nil {
		return nil, err
	}
	if cached == tooLarge {
		return result, x.searchDatabase(ctx, ownerID, result)
	}
	cached.mu.RLock()
	defer cached.mu.RUnlock()
	for _, d := range cached.documents {
		result.addIfMatching(d)
	}
	return result, nil
}

func (x *Index) searchDatabase(ctx context.Context, ownerID int64, result *Result) error {
	query := x.selectDocuments(ownerID)
	for _, word := range result.words {
		database.Contains("body", word)(query)
	}
	return x.scan(ctx, query, func(d Document, _ int64) bool {
		result.addIfMatching(d)
		return true
	})
}

// refresh returns the owner's documents with whatever any node has changed, or tooLarge. It holds no lock while it
// reads the database.
func (x *Index) refresh(ctx context.Context, ownerID int64) (*ownerDocuments, error) {
	cached, ok := x.owners.GetIfPresent(ownerID)
	if cached == tooLarge {
		return tooLarge, nil
	}
	if !ok {
		cached = &ownerDocuments{}
	}
	cached.mu.RLock()
	query := x.selectDocuments(ownerID).Where(entsql.GT("version", cached.version))
	cached.mu.RUnlock()

	var changes ownerDocuments
	err := x.scan(ctx, query, func(d Document, version int64) bool {
		changes.documents = append(changes.documents, d)
		changes.bytes += d.bytes()
		changes.version = max(changes.version, version)
		return changes.bytes <= x.maxBytes
	})
	if err != nil || changes.documents == nil {
		return cached, err
	}

	cached.mu.Lock()
	defer cached.mu.Unlock()
	if changes.bytes <= x.maxBytes {
		cached.merge(&changes)
	}
	if changes.bytes > x.maxBytes || cached.bytes > x.maxBytes {
		x.owners.Set(ownerID, tooLarge)
		return tooLarge, nil
	}
	x.owners.Set(ownerID, cached) // The cache learns the new size only from this.
	return cached, nil
}

// merge applies changes, unless another search has already brought later ones.
func (o *ownerDocuments) merge(changes *ownerDocuments) {
	if changes.version <= o.version {
		return
	}
	slices.SortFunc(changes.documents, byLink)
	o.version = changes.version
	o.bytes += changes.bytes
	old := len(o.documents)
	for _, d := range changes.documents {
		if i, found := slices.BinarySearchFunc(o.documents[:old], d, byLink); found {
			o.bytes -= o.documents[i].bytes()
			o.documents[i] = d
		} else {
			o.documents = append(o.documents, d)
		}
	}
	if !slices.IsSortedFunc(o.documents[max(0, old-1):], byLink) {
		slices.SortFunc(o.documents, byLink)
	}
}

func (x *Index) selectDocuments(ownerID int64) *entsql.Selector {
	return x.db.Builder().Select().From(entsql.Table(table)).Where(entsql.EQ("owner_id", ownerID))
}

// scan calls visit with each selected document and its version, until that returns false.
func (x *Index) scan(ctx context.Context, query *entsql.Selector, visit func(Document, int64) bool) error {
	var (
		d       Document
		version int64
	)
	columns := database.Columns{"link_id": &d.LinkID, "trashed": &d.Trashed, "body": &d.Text, "version": &version}
	destinations := columns.Destinations()
	statement, args := query.Select(columns.Names()...).Query()
	rows, err := x.db.Query(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(destinations...); err != nil {
			return err
		}
		if !visit(d, version) {
			break
		}
	}
	return rows.Err()
}
