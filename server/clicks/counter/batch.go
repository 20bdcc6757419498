package counter

import (
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"time"
)

// batch is a stretch of the journal, sorted by link. It can hold half a million
// clicks, so each takes about six bytes and shares its visit with its like.
type batch struct {
	links   map[int64]*LinkClicks
	visits  []string          // Encoded as in the journal.
	numbers map[string]uint32 // Their indexes.
	garbled int
}

// LinkClicks is one link's clicks in a batch.
type LinkClicks struct {
	LinkID, OwnerID int64

	batch *batch
	codes []int64
	// hits has three varints for each click: the microseconds since the one before, and the indexes of its code and visit.
	hits            []byte
	latest, resetAt int64
}

func newBatch() *batch { return &batch{links: map[int64]*LinkClicks{}, numbers: map[string]uint32{}} }

func (b *batch) add(record []byte) {
	at, link, codeID, encoded, ok := split(record)
	number, known := b.numbers[string(encoded)]
	if ok && !known {
		visit := string(encoded)
		_, ok = decodeVisit(visit)
		if ok {
			number = uint32(len(b.visits))
			b.visits, b.numbers[visit] = append(b.visits, visit), number
		}
	}
	if !ok {
		b.garbled++
		return
	}
	g := b.links[link]
	if g == nil {
		g = &LinkClicks{LinkID: link, batch: b}
		b.links[link] = g
	}
	code := slices.Index(g.codes, codeID)
	if code < 0 {
		code, g.codes = len(g.codes), append(g.codes, codeID)
	}
	g.hits = binary.AppendUvarint(binary.AppendUvarint(binary.AppendVarint(g.hits, at-g.latest), uint64(code)), uint64(number))
	g.latest = at
}

// after returns the ids of the batch's links above id, in order.
func (b *batch) after(id int64) []int64 {
	ids := slices.Sorted(maps.Keys(b.links))
	first, _ := slices.BinarySearch(ids, id+1)
	return ids[first:]
}

// Clicks yields those that came after the link's statistics were last reset.
func (g *LinkClicks) Clicks() iter.Seq[Click] {
	return func(yield func(Click) bool) {
		for at, rest := int64(0), g.hits; len(rest) > 0; {
			since, a := binary.Varint(rest)
			code, b := binary.Uvarint(rest[a:])
			number, c := binary.Uvarint(rest[a+b:])
			visit, _ := decodeVisit(g.batch.visits[number]) // It was checked when it was added.
			at, rest = at+since, rest[a+b+c:]
			if at > g.resetAt && !yield(Click{g.LinkID, g.codes[code], time.UnixMicro(at), visit}) {
				return
			}
		}
	}
}
