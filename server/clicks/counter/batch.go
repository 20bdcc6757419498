package counter

import (
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"time"
)

// batch is a range of the journal, grouped by link. It can hold half a million clicks, so it keeps each distinct
// visit once, and about six bytes for each click.
type batch struct {
	links        map[int64]*LinkClicks
	visits       []string // Encoded as in the journal.
	visitIndexes map[string]uint32
	malformed    int // Records that were skipped.
}

// LinkClicks is one link's clicks in a batch.
type LinkClicks struct {
	LinkID, OwnerID int64

	batch *batch
	codes []int64
	// packed has three varints for each click: the microseconds since the previous click, the index of its code, and
	// the index of its visit.
	packed []byte
	// In Unix microseconds: the click that was added last, the latest one, and the latest reset of the statistics.
	previousAt, latestAt, resetAt int64
	// now is when the clicks are being stored.
	now       time.Time
	trustsNow bool
}

func newBatch() *batch {
	return &batch{links: map[int64]*LinkClicks{}, visitIndexes: map[string]uint32{}}
}

func (b *batch) add(data []byte) {
	r, ok := parseRecord(data)
	if !ok {
		b.malformed++
		return
	}
	visitIndex, ok := b.visitIndex(r.visit)
	if !ok {
		b.malformed++
		return
	}
	g := b.links[r.linkID]
	if g == nil {
		g = &LinkClicks{LinkID: r.linkID, batch: b}
		b.links[r.linkID] = g
	}
	codeIndex := slices.Index(g.codes, r.codeID)
	if codeIndex < 0 {
		codeIndex = len(g.codes)
		g.codes = append(g.codes, r.codeID)
	}
	g.packed = binary.AppendVarint(g.packed, r.at-g.previousAt)
	g.packed = binary.AppendUvarint(g.packed, uint64(codeIndex))
	g.packed = binary.AppendUvarint(g.packed, uint64(visitIndex))
	g.previousAt = r.at
	g.latestAt = max(g.latestAt, r.at)
}

// visitIndex returns the index of an encoded visit, which it adds if it is new. It reports false for a malformed one.
func (b *batch) visitIndex(encoded []byte) (uint32, bool) {
	if index, known := b.visitIndexes[string(encoded)]; known {
		return index, true
	}
	visit := string(encoded)
	if _, ok := decodeVisit(visit); !ok {
		return 0, false
	}
	index := uint32(len(b.visits))
	b.visits = append(b.visits, visit)
	b.visitIndexes[visit] = index
	return index, true
}

// linksAfter returns the ids of the batch's links above id, in order.
func (b *batch) linksAfter(id int64) []int64 {
	ids := slices.Sorted(maps.Keys(b.links))
	first, _ := slices.BinarySearch(ids, id+1)
	return ids[first:]
}

// Clicks yields the clicks that came after the link's statistics were last reset.
func (g *LinkClicks) Clicks() iter.Seq[Click] {
	return func(yield func(Click) bool) {
		var at int64
		for rest := g.packed; len(rest) > 0; {
			elapsed, size := binary.Varint(rest)
			rest = rest[size:]
			codeIndex, size := binary.Uvarint(rest)
			rest = rest[size:]
			visitIndex, size := binary.Uvarint(rest)
			rest = rest[size:]

			at += elapsed
			if at <= g.resetAt {
				continue
			}
			facts, _ := decodeVisit(g.batch.visits[visitIndex]) // It was checked when it was added.
			click := Click{LinkID: g.LinkID, CodeID: g.codes[codeIndex], At: time.UnixMicro(at), Facts: facts}
			if g.isAhead(at) {
				click.At = g.now
			}
			if !yield(click) {
				return
			}
		}
	}
}
