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

// syncInterval bounds the records that a power cut can lose.
const syncInterval = 500 * time.Millisecond

// Writer is the journal of the running server.
type Writer struct {
	*Journal
	databaseID  string
	maxSegments int
	dropped     atomic.Int64
	loggedDrops int64

	// open has the mapped segments, oldest first, and active is the index of the one being written. Those before it
	// wait for their last sync, and one after it is prepared in advance. Journal.mu guards both fields.
	open   []*mapping
	active int

	fileMu sync.Mutex // Held while a file is created or deleted, so that appends need not wait for that.
	next   Position

	cannotWrite, cannotSync atomic.Bool
}

// NewID returns a random id for a journal. After the prefix, it has only capital letters and the digits 2 to 7.
func NewID(prefix string) string { return (prefix + rand.Text())[:idSize] }

// NewWriter starts a journal under root that takes at most limit bytes. It
// cannot fail: if the disk cannot be written, it uses memory.
func NewWriter(root, databaseID string, limit int64, log *slog.Logger) *Writer {
	return NewWriterWithID(NewID(""), root, databaseID, limit, log)
}

// NewWriterWithID is NewWriter with an id from NewID.
func NewWriterWithID(id, root, databaseID string, limit int64, log *slog.Logger) *Writer {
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
	if w.append(payload) {
		return
	}
	// Run normally prepares the next segment in time, but it may have been starved.
	if w.extend() && w.append(payload) {
		return
	}
	w.dropped.Add(1)
}

func (w *Writer) append(payload []byte) (ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// Touching a mapping faults if its file was shortened, or if a full
	// copy-on-write file system cannot find a block. That must not crash the process.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			w.open[w.active].broken = true
			w.active++
		}
	}()
	for ; w.active < len(w.open); w.active++ {
		if m := w.open[w.active]; m.used+recordHeaderSize+len(payload) <= segmentSize {
			writeRecord(m.data[m.used:], payload)
			m.used += recordHeaderSize + len(payload)
			return true
		}
	}
	return false
}

// extend makes the next segment unless one is ready, and reports whether there is room now.
func (w *Writer) extend() bool {
	w.fileMu.Lock()
	defer w.fileMu.Unlock()
	w.mu.Lock()
	ready := len(w.open) - w.active
	full := len(w.segments) >= w.maxSegments
	inMemory := 0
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
	m := &mapping{segment: s}
	var err error
	m.file, m.data, err = mapFile(w.path(s), header(w.ID, w.databaseID))
	if err != nil {
		s.memory = make([]byte, segmentSize)
		m.data = s.memory
		w.noteNoFile(err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.segments = append(w.segments, s)
	w.open = append(w.open, m)
	return true
}

// Durable reports whether all records are in files that can be synced.
func (w *Writer) Durable() bool { return !w.cannotWrite.Load() && !w.cannotSync.Load() }

// Dropped returns how many records found no room.
func (w *Writer) Dropped() int64 { return w.dropped.Load() }

// Run syncs, and prepares segments in advance, until ctx ends.
func (w *Writer) Run(ctx context.Context) {
	ticker := time.NewTicker(syncInterval)
	defer ticker.Stop()
	var loggedAt, savedAt time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if w.rescueDeleted() || w.cannotWrite.Load() && time.Since(savedAt) > saveInterval {
			w.save()
			savedAt = time.Now()
		}
		if w.sync() > segmentSize/4 {
			w.extend()
		}
		if time.Since(loggedAt) > time.Minute && w.logDrops() {
			loggedAt = time.Now()
		}
	}
}

// logDrops logs the number of dropped records if it has risen, and reports whether it did.
func (w *Writer) logDrops() bool {
	dropped := w.dropped.Load()
	if dropped == w.loggedDrops {
		return false
	}
	w.loggedDrops = dropped
	w.log.Warn("the click journal is full, and clicks are not being counted",
		"dropped", dropped, "inMemory", w.cannotWrite.Load())
	return true
}

// sync flushes what was written, unmaps finished segments, and returns how full the active one is.
func (w *Writer) sync() (used int) {
	w.mu.Lock()
	finished := slices.Clone(w.open[:w.active])
	w.open = slices.Delete(w.open, 0, w.active)
	w.active = 0
	var current *mapping
	used = segmentSize
	if len(w.open) > 0 {
		current = w.open[0]
		used = current.used
	}
	w.mu.Unlock()

	for _, m := range finished {
		w.finish(m)
	}
	if current != nil && current.synced < used && w.flush(current) {
		current.synced = used
	}
	return used
}

// Release frees the space of everything before upTo.
func (w *Writer) Release(upTo Position) {
	w.fileMu.Lock()
	defer w.fileMu.Unlock()
	w.release(upTo, func(s *segment) bool {
		return slices.ContainsFunc(w.open, func(m *mapping) bool { return m.segment == s })
	})
}

// Close puts all records into files if it can, and unmaps them. The journal can still be read. Run must have returned.
func (w *Writer) Close() {
	w.fileMu.Lock()
	w.mu.Lock()
	w.active = len(w.open)
	w.maxSegments = 0
	w.mu.Unlock()
	w.fileMu.Unlock()
	w.rescueDeleted()
	w.sync()
	w.save()
	w.logDrops()
}
