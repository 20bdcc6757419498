package click

import (
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/server/visitor"
)

// batch is a stretch of the journal, sorted by link. It can hold a million
// clicks, so each takes 16 bytes and shares its visit with its like.
type batch struct {
	links   map[int64]*Group
	visits  []visitor.Visit
	numbers map[string]uint32 // Indexes of visits, by their encoded form.
	garbled int
}

// Group is one link's clicks in a batch.
type Group struct {
	LinkID, OwnerID int64

	batch   *batch
	codes   []int64
	hits    []hit
	resetAt int64
}

type hit struct {
	at          int64
	code, visit uint32
}

func newBatch() *batch { return &batch{links: map[int64]*Group{}, numbers: map[string]uint32{}} }

func (b *batch) add(record []byte) {
	at, link, codeID, encoded, ok := split(record)
	number, known := b.numbers[string(encoded)]
	if ok && !known {
		var visit visitor.Visit
		if visit, ok = decodeVisit(encoded); ok {
			number = uint32(len(b.visits))
			b.visits, b.numbers[string(encoded)] = append(b.visits, visit), number
		}
	}
	if !ok {
		b.garbled++
		return
	}
	g := b.links[link]
	if g == nil {
		g = &Group{LinkID: link, batch: b}
		b.links[link] = g
	}
	code := slices.Index(g.codes, codeID)
	if code < 0 {
		code, g.codes = len(g.codes), append(g.codes, codeID)
	}
	g.hits = append(g.hits, hit{at, uint32(code), number})
}

// after returns the ids of the batch's links above id, in order.
func (b *batch) after(id int64) []int64 {
	ids := slices.Sorted(maps.Keys(b.links))
	first, _ := slices.BinarySearch(ids, id+1)
	return ids[first:]
}

// Clicks yields those that came after the link's statistics were last reset.
func (g *Group) Clicks() iter.Seq[Click] {
	return func(yield func(Click) bool) {
		for _, h := range g.hits {
			if h.at > g.resetAt && !yield(Click{g.LinkID, g.codes[h.code], time.UnixMicro(h.at), g.batch.visits[h.visit]}) {
				return
			}
		}
	}
}
