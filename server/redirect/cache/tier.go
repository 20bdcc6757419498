package cache

import (
	"container/heap"
	"container/list"
)

// tier keeps entries in a queue for each owner, and knows which owner holds the most bytes.
type tier struct {
	shares map[int64]*share
	bySize shareHeap
}

// share is one owner's entries in a tier. The first is the next to go.
type share struct {
	entries   list.List
	bytes     int64
	heapIndex int
}

func newTier() *tier { return &tier{shares: map[int64]*share{}} }

// add puts an entry at the end of its owner's queue.
func (t *tier) add(f *family) {
	own := t.shares[f.ownerID]
	if own == nil {
		own = &share{}
		t.shares[f.ownerID] = own
		heap.Push(&t.bySize, own)
	}
	f.tier = t
	f.element = own.entries.PushBack(f)
	own.bytes += f.bytes()
	heap.Fix(&t.bySize, own.heapIndex)
}

func (t *tier) remove(f *family) {
	own := t.shares[f.ownerID]
	own.entries.Remove(f.element)
	own.bytes -= f.bytes()
	f.tier, f.element = nil, nil
	if own.entries.Len() > 0 {
		heap.Fix(&t.bySize, own.heapIndex)
		return
	}
	heap.Remove(&t.bySize, own.heapIndex)
	delete(t.shares, f.ownerID)
}

func (t *tier) moveToFront(f *family) { t.shares[f.ownerID].entries.MoveToFront(f.element) }

// next returns the first entry of the owner who holds the most, or nil if the tier is empty.
func (t *tier) next() *family {
	if len(t.bySize) == 0 {
		return nil
	}
	return t.bySize[0].entries.Front().Value.(*family)
}

// shareHeap is a heap.Interface with the largest share on top.
type shareHeap []*share

func (h shareHeap) Len() int           { return len(h) }
func (h shareHeap) Less(i, j int) bool { return h[i].bytes > h[j].bytes }

func (h shareHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].heapIndex, h[j].heapIndex = i, j
}

func (h *shareHeap) Push(value any) {
	added := value.(*share)
	added.heapIndex = len(*h)
	*h = append(*h, added)
}

func (h *shareHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
