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
)

// Position is a place in a journal: a segment's number times its size, plus an offset.
type Position = int64

// Journal is a sequence of records that can be read and released.
type Journal struct {
	// ID is random, and names the journal's folder.
	ID  string
	dir string
	log *slog.Logger

	mu       sync.Mutex
	segments []*segment // Oldest first.
}

type segment struct {
	start Position
	used  int // Bytes, with the header.
	// memory holds a segment for which no file could be made.
	memory []byte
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

// Boundary returns a position between records that is at most about limit bytes after from.
func (j *Journal) Boundary(from Position, limit int64) Position {
	return min(j.End(), (from+limit)/segmentSize*segmentSize+segmentSize)
}

// Read calls each with the records between two positions that End or Boundary
// gave. The payload is valid only during the call.
func (j *Journal) Read(from, to Position, each func(payload []byte)) error {
	j.mu.Lock()
	segments := make([]segment, len(j.segments))
	for i, s := range j.segments {
		segments[i] = *s
	}
	j.mu.Unlock()

	var buffer []byte
	for _, s := range segments {
		first := int(max(from-s.start, headerSize))
		last := int(min(to-s.start, Position(s.used)))
		damaged := 0
		for first < last {
			// A record that starts inside the chunk may end after it.
			limit := min(last-first, readChunkSize)
			size := min(last-first, limit+recordHeaderSize+MaxRecord)
			var err error
			buffer, err = j.readSegment(&s, first, slices.Grow(buffer[:0], size)[:size])
			if err != nil {
				return err
			}
			read, skipped := scan(buffer, limit, each)
			missing := max(0, limit-len(buffer))
			damaged += skipped + missing
			first += read
		}
		if damaged > 0 {
			j.log.Warn("skipped a damaged part of the click journal", "file", j.path(&s), "bytes", damaged)
		}
	}
	return nil
}

// readChunkSize is how much of a segment is read at a time.
const readChunkSize = 128 << 10

// readSegment fills buffer from the segment's memory or file, and returns the part that it filled.
func (j *Journal) readSegment(s *segment, offset int, buffer []byte) ([]byte, error) {
	if s.memory != nil {
		copy(buffer, s.memory[offset:])
		return buffer, nil
	}
	return readRange(j.path(s), int64(offset), buffer)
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
