package search

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	entsql "entgo.io/ent/dialect/sql"
	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/memo"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// tooLargeFor is how long an owner's documents are taken to be too large, unless a link is purged.
const tooLargeFor = 5 * time.Minute

var errTooLarge = errors.New("the documents do not fit in memory")

// Index keeps the documents of the owners who are searching in memory. Scanning them there takes a few milliseconds
// for any word, rare or common, long or short, which no trigram index managed. For an owner whose documents do not
// fit, the database does the scanning.
type Index struct {
	db            *database.DB
	maxOwnerBytes int
	owners        memo.Cache[int64, *ownerDocuments]
	// turns lets one search of an owner use memory at a time, so that the documents are loaded once and scanned on one
	// core.
	turns *fair.Semaphore
}

// NewIndex returns an index that holds at most maxBytes, of which one owner can have half.
func NewIndex(db *database.DB, maxBytes int) *Index {
	x := &Index{
		db:            db,
		maxOwnerBytes: maxBytes / 2,
		owners: otter.Must(&otter.Options[int64, *ownerDocuments]{
			MaximumWeight: uint64(maxBytes),
			Weigher:       func(_ int64, o *ownerDocuments) uint32 { return uint32(200 + o.size()) },
			// Without this, otter begins to count uses only when it is half full, which one owner can make it.
			InitialCapacity: 1024,
		}),
		turns: fair.NewSemaphore(fair.Limits{
			Resource: "searches", Total: math.MaxInt32, PerCaller: 1, MaxWaiting: 10_000,
		}),
	}
	db.Subscribe(database.Texts, x.forget)
	return x
}

// Usage reports the searches that are running in memory.
func (x *Index) Usage() fair.Usage { return x.turns.Usage() }

// Search finds the owner's links that have all the words, in any letter case.
func (x *Index) Search(ctx context.Context, ownerID int64, words []string, maxIDs int) (*Result, error) {
	result := &Result{maxIDs: maxIDs}
	for _, word := range words {
		result.words = append(result.words, text.Fold(word))
	}
	err := x.searchMemory(ctx, ownerID, result)
	if errors.Is(err, errTooLarge) {
		err = x.searchDatabase(ctx, ownerID, result)
	}
	return result, err
}

// awaitTurn waits for the turn of the context's account, and then for the owner's. So an account has one search at a
// time in all its workspaces, and at most one ahead of a colleague's.
func (x *Index) awaitTurn(ctx context.Context, ownerID int64) (end func(), _ error) {
	owner := fair.Account(ownerID)
	if fair.CallerOf(ctx) == owner {
		return x.turns.Acquire(ctx, 1)
	}
	endAccountsTurn, err := x.turns.Acquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	endOwnersTurn, err := x.turns.Acquire(fair.WithCaller(ctx, owner), 1)
	if err != nil {
		endAccountsTurn()
		return nil, err
	}
	return func() {
		endOwnersTurn()
		endAccountsTurn()
	}, nil
}

func (x *Index) searchMemory(ctx context.Context, ownerID int64, result *Result) error {
	endTurn, err := x.awaitTurn(ctx, ownerID)
	if err != nil {
		return err
	}
	defer endTurn()
	cached, ok := x.owners.GetIfPresent(ownerID)
	if ok && time.Since(cached.tooLargeAt) < tooLargeFor {
		return errTooLarge
	}
	if !ok || !cached.tooLargeAt.IsZero() {
		cached = &ownerDocuments{}
		x.owners.Set(ownerID, cached) // Before it is read, so that it hears of purges meanwhile.
	}

	// What is read counts against the request until the cache has taken it over.
	readCtx, releaseMemory := fair.OpenMemoryScope(ctx)
	defer releaseMemory()
	changes, version, err := x.readChanges(readCtx, ownerID, cached.startReading())
	cached.finishReading(changes, version)
	switch {
	case errors.Is(err, errTooLarge) || cached.size() > x.maxOwnerBytes:
		x.replace(ownerID, cached, &ownerDocuments{tooLargeAt: time.Now()})
		return errTooLarge
	case fault.As(err) != nil: // There is no memory for it just now.
		return errTooLarge
	case err != nil:
		return err
	case changes != nil:
		x.replace(ownerID, cached, cached)
	}
	return cached.search(ctx, result)
}

// replace stores an owner's documents, unless the old ones have been dropped. The cache learns a size only from this.
func (x *Index) replace(ownerID int64, old, current *ownerDocuments) {
	x.owners.ComputeIfPresent(ownerID, func(stored *ownerDocuments) (*ownerDocuments, otter.ComputeOp) {
		if stored != old {
			return stored, otter.CancelOp
		}
		return current, otter.WriteOp
	})
}

// readChanges returns the documents that any node has changed since a version, and the latest of their versions.
func (x *Index) readChanges(ctx context.Context, ownerID, since int64) (changes []Document, latest int64, _ error) {
	var (
		d       Document
		version int64
		bytes   int
	)
	query := x.selectDocuments(ownerID).Where(entsql.GT("version", since))
	columns := database.Columns{
		"link_id": &d.LinkID, "trashed": &d.Trashed, "archived": &d.Archived, "body": &d.Text, "version": &version,
	}
	err := x.scan(ctx, query, columns, func() error {
		changes = append(changes, d)
		latest = max(latest, version)
		bytes += d.bytes()
		if bytes > x.maxOwnerBytes {
			return errTooLarge
		}
		return fair.ChargeMemory(ctx, int64(d.bytes()))
	})
	if err != nil {
		return nil, 0, err
	}
	return changes, latest, nil
}

func (x *Index) searchDatabase(ctx context.Context, ownerID int64, result *Result) error {
	query := x.selectDocuments(ownerID)
	for _, word := range result.words {
		database.Contains("body", word)(query)
	}
	var d Document
	columns := database.Columns{"link_id": &d.LinkID, "trashed": &d.Trashed, "archived": &d.Archived}
	return x.scan(ctx, query, columns, func() error {
		result.add(d)
		return nil
	})
}

// forget drops the documents that Forget or ForgetOwner has announced.
func (x *Index) forget(change database.Change) {
	if change.All {
		x.owners.InvalidateAll()
	}
	purged := map[int64][]int64{}
	for _, key := range change.Keys {
		owner, link, oneLink := strings.Cut(key, " ")
		ownerID, _ := strconv.ParseInt(owner, 10, 64) // Anything else is the id of nothing.
		linkID, _ := strconv.ParseInt(link, 10, 64)
		if oneLink {
			purged[ownerID] = append(purged[ownerID], linkID)
		} else {
			x.owners.Invalidate(ownerID)
		}
	}
	for ownerID, linkIDs := range purged {
		switch entry, ok := x.owners.GetEntryQuietly(ownerID); {
		case !ok:
		case entry.Value.tooLargeAt.IsZero():
			entry.Value.purge(linkIDs)
			x.replace(ownerID, entry.Value, entry.Value)
		default: // They may fit now.
			x.owners.Invalidate(ownerID)
		}
	}
}

func (x *Index) selectDocuments(ownerID int64) *entsql.Selector {
	return x.db.Builder().Select().From(entsql.Table(table)).Where(entsql.EQ("owner_id", ownerID))
}

// scan reads each selected row into the columns and calls scanned, until that fails.
func (x *Index) scan(
	ctx context.Context, query *entsql.Selector, columns database.Columns, scanned func() error,
) error {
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
		if err := scanned(); err != nil {
			return err
		}
	}
	return rows.Err()
}
