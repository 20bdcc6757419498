package counter

import (
	"encoding/binary"
	"iter"
	"maps"
	"math"
	"slices"
	"time"
)

// What a batch may keep in memory, and what a visit takes besides its bytes. A link takes about 200.
const (
	maxLinks      = 60_000
	maxClickBytes = 2 << 20
	maxVisitBytes = 6 << 20
	visitOverhead = 64
	// maxOneLinkBytes ends a batch in which one link has many clicks, because a link cannot be read in parts.
	maxOneLinkBytes = 16 << 20
)

// batch is a part of the journal, grouped by link. It keeps each distinct visit once, and about six bytes for each
// click. If that is too much, it keeps the links with the lowest ids, and must be read again for the others.
type batch struct {
	// links has those with ids above after, up to and including upTo.
	links       map[int64]*LinkClicks
	after, upTo int64
	clickBytes  int
	// omitsDetails drops each click's visitor, which takes four bytes, and all of its visit but the bot's name.
	omitsDetails bool

	visits       []string // Encoded as in the journal.
	visitIndexes map[string]uint32
	visitBytes   int

	// samples has the links of some of the clicks that were read, in any range.
	samples    []int64
	clicksRead int

	malformed int // Records that were skipped.
	// isReadAgain is set once all records have been checked, and all their visits are known.
	isReadAgain bool
}

// LinkClicks is one link's clicks in a batch.
type LinkClicks struct {
	LinkID, OwnerID int64

	batch *batch
	codes []int64
	// packed has three varints for each click: the microseconds since the previous click, the index of its code, and
	// the index of its visit. Unless the batch omits details, the visitor follows.
	packed []byte
	// In Unix microseconds: the click that was added last, the latest one, and the latest reset of the statistics.
	previousAt, latestAt, resetAt int64
	// now is when the clicks are being stored.
	now       time.Time
	trustsNow bool
}

// newBatch returns a batch for the links with ids above after.
func newBatch(after int64) *batch {
	return &batch{links: map[int64]*LinkClicks{}, after: after, upTo: math.MaxInt64, visitIndexes: map[string]uint32{}}
}

// hasManyLinks reports whether the batch has more than manyLinks, or is being read again for further ones.
func (b *batch) hasManyLinks() bool { return len(b.links) > manyLinks || b.isReadAgain }

func (b *batch) add(data []byte) {
	if b.isReadAgain && !b.wants(peekLinkID(data)) {
		return
	}
	r, ok := parseRecord(data)
	if !ok || !r.splitVisit() {
		b.malformed++
		return
	}
	if !b.isReadAgain {
		b.sample(r.linkID)
	}
	if b.omitsDetails {
		r.visit = r.botText()
	}
	visitIndex := b.visitIndex(r.visit)
	if b.wants(r.linkID) {
		b.addClick(r, visitIndex)
	}
	if len(b.links) > maxLinks || b.clickBytes > b.clickLimit() && len(b.links) > 1 {
		b.dropHigherHalf()
	}
}

// clickLimit leaves room for the visitors, so that they cause no further readings.
func (b *batch) clickLimit() int {
	if b.omitsDetails {
		return maxClickBytes
	}
	return maxClickBytes * 5 / 3
}

// isFull reports whether the batch should take no further records.
func (b *batch) isFull() bool {
	return b.visitBytes >= maxVisitBytes || b.clickBytes >= maxOneLinkBytes
}

func (b *batch) addClick(r parsedRecord, visitIndex uint32) {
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
	sizeBefore := cap(g.packed)
	g.packed = binary.AppendVarint(g.packed, r.at-g.previousAt)
	g.packed = binary.AppendUvarint(g.packed, uint64(codeIndex))
	g.packed = binary.AppendUvarint(g.packed, uint64(visitIndex))
	if !b.omitsDetails {
		g.packed = binary.LittleEndian.AppendUint32(g.packed, r.visitor)
	}
	g.previousAt = r.at
	g.latestAt = max(g.latestAt, r.at)
	b.clickBytes += cap(g.packed) - sizeBefore
}

// visitIndex returns the index of an encoded visit, which it adds if it is new.
func (b *batch) visitIndex(encoded []byte) uint32 {
	if index, known := b.visitIndexes[string(encoded)]; known {
		return index
	}
	visit := string(encoded)
	index := uint32(len(b.visits))
	b.visits = append(b.visits, visit)
	b.visitIndexes[visit] = index
	b.visitBytes += visitOverhead + len(visit)
	return index
}

func (b *batch) linkIDs() []int64 { return slices.Sorted(maps.Keys(b.links)) }

// packedClick is a click as its link's group holds it.
type packedClick struct {
	at                    time.Time
	codeIndex, visitIndex uint64
	visitor               uint32
}

// unpack yields the clicks that came after the link's statistics were last reset.
func (g *LinkClicks) unpack(yield func(packedClick) bool) {
	var at int64
	for rest := g.packed; len(rest) > 0; {
		var c packedClick
		elapsed, size := binary.Varint(rest)
		rest = rest[size:]
		c.codeIndex, size = binary.Uvarint(rest)
		rest = rest[size:]
		c.visitIndex, size = binary.Uvarint(rest)
		rest = rest[size:]
		if !g.batch.omitsDetails {
			c.visitor, rest = binary.LittleEndian.Uint32(rest), rest[visitorBytes:]
		}

		at += elapsed
		if at <= g.resetAt {
			continue
		}
		c.at = time.UnixMicro(at)
		if g.isAhead(at) {
			c.at = g.now
		}
		if !yield(c) {
			return
		}
	}
}

// Clicks yields the clicks that came after the link's statistics were last reset.
func (g *LinkClicks) Clicks() iter.Seq[Click] {
	return func(yield func(Click) bool) {
		for c := range g.unpack {
			click := Click{LinkID: g.LinkID, CodeID: g.codes[c.codeIndex], At: c.at, Visitor: c.visitor}
			click.decodeVisit(g.batch.visits[c.visitIndex])
			if !yield(click) {
				return
			}
		}
	}
}

// Times yields only the time of each of Clicks, which takes less work.
func (g *LinkClicks) Times() iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		g.unpack(func(c packedClick) bool { return yield(c.at) })
	}
}
