package search

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// ownerDocuments is an owner's documents as they were at a version.
type ownerDocuments struct {
	// tooLargeAt is set instead of the rest for an owner whose documents did not fit at that time.
	tooLargeAt time.Time

	mu        sync.Mutex
	version   int64
	documents []Document // Sorted by link.
	bytes     int
	// purged has the links that were purged since the latest read of the database began. It may still return them.
	purged  []int64
	reading bool
}

func (d Document) bytes() int { return 40 + len(d.Text) }

func byLink(a, b Document) int { return cmp.Compare(a.LinkID, b.LinkID) }

func (o *ownerDocuments) size() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.bytes
}

// startReading returns the version after which changes are to be read. finishReading must follow.
func (o *ownerDocuments) startReading() (version int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.reading = true
	return o.version
}

// finishReading applies the changes that have been read, which may be none.
func (o *ownerDocuments) finishReading(changes []Document, version int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.version = max(o.version, version)
	o.merge(changes)
	o.remove(o.purged)
	o.reading, o.purged = false, nil
}

func (o *ownerDocuments) merge(changes []Document) {
	slices.SortFunc(changes, byLink)
	old := len(o.documents)
	for _, d := range changes {
		o.bytes += d.bytes()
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

func (o *ownerDocuments) purge(linkIDs []int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.remove(linkIDs)
	if o.reading {
		o.purged = append(o.purged, linkIDs...)
	}
}

func (o *ownerDocuments) remove(linkIDs []int64) {
	if len(linkIDs) == 0 {
		return
	}
	slices.Sort(linkIDs)
	// A search may be scanning the old list.
	o.documents = slices.DeleteFunc(slices.Clone(o.documents), func(d Document) bool {
		_, found := slices.BinarySearch(linkIDs, d.LinkID)
		if found {
			o.bytes -= d.bytes()
		}
		return found
	})
}

// search scans without the lock, because a purge that waited for it would hold up the node's change log. It must not
// run beside finishReading.
func (o *ownerDocuments) search(ctx context.Context, result *Result) error {
	o.mu.Lock()
	documents := o.documents
	o.mu.Unlock()
	const documentsPerCheck = 256
	for chunk := range slices.Chunk(documents, documentsPerCheck) {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, d := range chunk {
			result.addIfMatching(d)
		}
	}
	return nil
}
