package journal

import (
	"context"
	"crypto/rand"
	"log/slog"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// syncInterval bounds what a power cut can cost.
	syncInterval = 500 * time.Millisecond
	// maxInMemory is how many segments may stand in for files while the disk is full.
	maxInMemory = 4
)

// Writer is the journal of the running server.
type Writer struct {
	*Journal
	databaseID  string
	maxSegments int
	dropped     atomic.Int64

	// open has the mapped segments, oldest first, and active indexes the one
	// being written. Those before it await their last sync, and one after it is
	// made ahead of need. Journal.mu guards both.
	open   []*mapping
	active int

	tending sync.Mutex // Held for the slow work on files, which Journal.mu never is.
	next    Position
	failing atomic.Bool
}

// NewWriter starts a journal under root that takes at most limit bytes. It
// cannot fail: without a disk to write on, it makes do with memory.
func NewWriter(root, databaseID string, limit int64, log *slog.Logger) *Writer {
	id := rand.Text()[:idSize]
	w := &Writer{
		Journal:     &Journal{ID: id, dir: filepath.Join(root, id), log: log},
		databaseID:  databaseID,
		maxSegments: int(max(2, limit/segmentSize)),
	}
	w.extend()
	return w
}

// Append adds a record of 1 to MaxRecord bytes. If the journal is at its limit
// the record is dropped, and that is counted.
func (w *Writer) Append(payload []byte) {
	// The next segment is normally there already, unless Run has been starved.
	if !w.append(payload) && (!w.extend() || !w.append(payload)) {
		w.dropped.Add(1)
	}
}

func (w *Writer) append(payload []byte) (ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// Touching a mapping faults if its file was shortened, or if a full
	// copy-on-write file system cannot find a block. That must not kill us.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			w.open[w.active].broken = true
			w.active++
		}
	}()
	for ; w.active < len(w.open); w.active++ {
		if m := w.open[w.active]; m.used+frameSize+len(payload) <= segmentSize {
			frame(m.data[m.used:], payload)
			m.used += frameSize + len(payload)
			return true
		}
	}
	return false
}

// extend makes the next segment unless one is ready, and reports whether there is room now.
func (w *Writer) extend() bool {
	w.tending.Lock()
	defer w.tending.Unlock()
	w.mu.Lock()
	ready, full, inMemory := len(w.open)-w.active, len(w.segments) >= w.maxSegments, 0
	for _, s := range w.segments {
		if s.memory != nil {
			inMemory++
		}
	}
	w.mu.Unlock()
	if ready > 1 || full || inMemory >= maxInMemory {
		return ready > 0
	}

	s := &segment{start: w.next, used: headerSize}
	w.next += segmentSize
	m, err := mapFile(w.path(s), header(w.ID, w.databaseID))
	if err != nil {
		s.memory = make([]byte, segmentSize)
		m = &mapping{data: s.memory}
	}
	m.segment = s
	w.report(err)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.segments, w.open = append(w.segments, s), append(w.open, m)
	return true
}

func (w *Writer) report(err error) {
	if wasFailing := w.failing.Swap(err != nil); err != nil && !wasFailing {
		w.log.Warn("the click journal cannot be written; clicks wait in memory, where a crash would lose them", "error", err)
	} else if err == nil && wasFailing {
		w.log.Info("the click journal can be written again")
	}
}

// Durable reports whether the latest segment got a file.
func (w *Writer) Durable() bool { return !w.failing.Load() }

// Dropped returns how many records found no room.
func (w *Writer) Dropped() int64 { return w.dropped.Load() }

// Run syncs, and makes segments ahead of need, until ctx ends.
func (w *Writer) Run(ctx context.Context) {
	ticker := time.NewTicker(syncInterval)
	defer ticker.Stop()
	for reported, since := int64(0), (time.Time{}); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if w.sync() > segmentSize/4 {
			w.extend()
		}
		if dropped := w.dropped.Load(); dropped > reported && time.Since(since) > time.Minute {
			w.log.Warn("the click journal is full, and clicks are not being counted", "dropped", dropped)
			reported, since = dropped, time.Now()
		}
	}
}

// sync flushes what was written, unmaps finished segments, and returns how full the active one is.
func (w *Writer) sync() (used int) {
	w.mu.Lock()
	finished := slices.Clone(w.open[:w.active])
	w.open, w.active = slices.Delete(w.open, 0, w.active), 0
	var current *mapping
	used = segmentSize
	if len(w.open) > 0 {
		current, used = w.open[0], w.open[0].used
	}
	w.mu.Unlock()

	for _, m := range finished {
		m.close(w.log)
	}
	if current != nil && current.synced < used {
		current.flush(w.log)
		current.synced = used
	}
	return used
}

// Release gives back the space of everything before upTo.
func (w *Writer) Release(upTo Position) {
	w.release(upTo, func(s *segment) bool {
		return slices.ContainsFunc(w.open, func(m *mapping) bool { return m.segment == s })
	})
}

// Close syncs and unmaps the journal, which can still be read. Run must have returned.
func (w *Writer) Close() {
	w.tending.Lock()
	defer w.tending.Unlock()
	w.mu.Lock()
	w.active, w.maxSegments = len(w.open), 0
	w.mu.Unlock()
	w.sync()
}
