package transfer

import (
	"context"
	"slices"

	"github.com/linnetlinks/linnet/server/links/link"
)

const (
	// Rows wait until the file ends, or until there are this many or they have this much text.
	maxWaitingRows  = 10_000
	maxWaitingBytes = 8 << 20
	// codesPerBatch is small, since each code has its link read, and indexed again.
	codesPerBatch = 50
)

// waitingRows are the rows that lead to a short link. They become further codes after the other rows are stored, so
// that the link may come later in the file.
type waitingRows struct {
	rows  []Row
	links [][]*link.ImportRow
	bytes int
}

func (w *waitingRows) add(from waitingRows) {
	w.rows = append(w.rows, from.rows...)
	w.links = append(w.links, from.links...)
	w.bytes += from.bytes
}

func (w *waitingRows) full() bool { return len(w.rows) >= maxWaitingRows || w.bytes >= maxWaitingBytes }

// storeWaiting stores the rows a batch at a time, and empties w.
func (im *Import) storeWaiting(ctx context.Context, w *waitingRows, report func(*rowBatch) error) error {
	// Of a row's links, only the one on its target's domain can be a further code.
	codes := slices.DeleteFunc(slices.Concat(w.links...), func(l *link.ImportRow) bool { return !l.IsFurtherCode() })
	for indexes := range slices.Chunk(link.OrderChains(codes), codesPerBatch) {
		var ordered []*link.ImportRow
		for _, i := range indexes {
			ordered = append(ordered, codes[i])
		}
		if err := im.importer.AddCodes(ctx, ordered); err != nil {
			return err
		}
		b := &rowBatch{}
		for _, i := range slices.Sorted(slices.Values(indexes)) {
			b.rows = append(b.rows, w.rows[i])
			b.links = append(b.links, w.links[i])
		}
		if err := report(b); err != nil {
			return err
		}
	}
	*w = waitingRows{}
	return nil
}
