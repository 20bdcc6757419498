// Package journal keeps records in local files until they are stored elsewhere.
// An append is a copy into a mapped file, so it costs no system call and still
// survives the death of the process.
//
// Every run of a server writes a journal of its own, and only reads those of
// earlier runs. Nothing is ever appended after a half-written record.
package journal

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
)

// Position is a place in a journal: a segment's number times its size, plus an offset.
type Position = int64

// Journal is a sequence of records that can be read and released.
type Journal struct {
	// ID is random, and names the journal's folder.
	ID     string
	Faults Faults
	dir    string
	log    *slog.Logger

	mu       sync.Mutex
	segments []*segment // Oldest first.
	// checked is how far some reader has looked for damage, so that several readers report it once.
	checked Position
}

// Faults counts what has gone wrong with a journal's files.
type Faults struct {
	// SkippedBytes were damaged or missing, so the records in them are lost.
	SkippedBytes atomic.Int64
	// SetAside counts the files that Recover left unread.
	SetAside atomic.Int64
	// Repaired counts the files that were deleted or had a damaged header, but lost no record.
	Repaired atomic.Int64
}

type segment struct {
	start Position
	used  int // Bytes, with the header.
	// memory holds a segment that has no file.
	memory []byte
	// file is set while the segment is mapped. It can be read even if its name is deleted.
	file *os.File
}

func (s *segment) end() Position { return s.start + Position(s.used) }

func (j *Journal) path(s *segment) string {
	return filepath.Join(j.dir, fmt.Sprintf(segmentName, s.start/segmentSize))
}

const segmentName = "%010d.journal"

// End returns the position after the last record.
func (j *Journal) End() (end Position) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, s := range j.segments {
		if s.used > headerSize {
			end = s.end()
		}
	}
	return end
}

// Boundary returns the end of the file that a position is in, which is never within a record.
func (j *Journal) Boundary(from Position) Position {
	return min(j.End(), from/segmentSize*segmentSize+segmentSize)
}

// Read calls each with the records between two positions that End or Boundary
// gave. The payload is valid only during the call.
func (j *Journal) Read(from, to Position, each func(payload []byte)) error {
	j.mu.Lock()
	checked := min(max(from, j.checked), to)
	j.checked = max(j.checked, to)
	j.mu.Unlock()

	err := j.read(from, checked, each, func(*segment, int) {})
	if err == nil {
		err = j.read(checked, to, each, j.reportDamage)
	}
	if err != nil && checked < to {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.checked = min(j.checked, checked)
	}
	return err
}

func (j *Journal) reportDamage(s *segment, bytes int) {
	j.Faults.SkippedBytes.Add(int64(bytes))
	j.log.Warn("a part of the click journal is damaged or missing, and any clicks in it are lost",
		"file", j.path(s), "bytes", bytes)
}

func (j *Journal) read(from, to Position, each func(payload []byte), onDamage func(s *segment, bytes int)) error {
	j.mu.Lock()
	segments := slices.Clone(j.segments)
	j.mu.Unlock()

	var buffer []byte
	for _, s := range segments {
		first := int(max(from-s.start, headerSize))
		last := int(min(to-s.start, Position(j.snapshot(s).used)))
		damaged := 0
		for first < last {
			// A record that starts inside the chunk may end after it.
			limit := min(last-first, readChunkSize)
			size := min(last-first, limit+recordHeaderSize+MaxRecord)
			var err error
			buffer, err = j.readSegment(s, first, slices.Grow(buffer[:0], size)[:size])
			if err != nil {
				return err
			}
			read, skipped := scan(buffer, limit, each)
			missing := max(0, limit-len(buffer))
			damaged += skipped + missing
			first += read
		}
		if damaged > 0 {
			onDamage(s, damaged)
		}
	}
	return nil
}

// snapshot returns a copy of a segment, whose fields the writer may change.
func (j *Journal) snapshot(s *segment) segment {
	j.mu.Lock()
	defer j.mu.Unlock()
	return *s
}

// readChunkSize is how much of a segment is read at a time.
const readChunkSize = 128 << 10

// readSegment fills buffer from the segment's memory or file, and returns the part that it filled.
func (j *Journal) readSegment(s *segment, offset int, buffer []byte) ([]byte, error) {
	for {
		now := j.snapshot(s)
		if now.memory != nil {
			copy(buffer, now.memory[offset:])
			return buffer, nil
		}
		if now.file == nil {
			return readRange(j.path(s), int64(offset), buffer)
		}
		// If the writer has just closed the file, the segment says by now where its records are.
		if filled, err := readAt(now.file, int64(offset), buffer); !errors.Is(err, os.ErrClosed) {
			return filled, err
		}
	}
}

// readRange returns as much of the range as exists. A shortened or deleted file is not an error, because it must not
// block the segments after it.
func readRange(path string, offset int64, buffer []byte) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAt(file, offset, buffer)
}

func readAt(file *os.File, offset int64, buffer []byte) ([]byte, error) {
	n, err := file.ReadAt(buffer, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffer[:n], err
}

// release deletes the segments that end at or before upTo. It stops at the first one for which keep is true.
func (j *Journal) release(upTo Position, keep func(*segment) bool) {
	j.mu.Lock()
	n := 0
	for _, s := range j.segments {
		if s.end() > upTo || keep(s) {
			break
		}
		n++
	}
	done := slices.Clone(j.segments[:n])
	j.segments = slices.Delete(j.segments, 0, n)
	j.mu.Unlock()
	for _, s := range done {
		if err := os.Remove(j.path(s)); err != nil && s.memory == nil && !errors.Is(err, os.ErrNotExist) {
			j.log.Warn("cannot delete a finished part of the click journal", "error", err)
		}
	}
}

// Remove deletes a journal. It must be stored to its end, and closed for writing.
func (j *Journal) Remove() {
	j.release(math.MaxInt64, func(*segment) bool { return false })
	_ = os.Remove(j.dir) // The folder stays if Recover skipped a file in it.
}
