package journal

import (
	"errors"
	"os"
	"slices"
	"time"
)

// A segment is kept in memory when no file can be made for it, or when its file is deleted. The code here moves
// segments between memory and files, at the same positions, so that readers notice nothing.

const (
	// maxInMemory is how many segments may be kept in memory while the disk is full.
	maxInMemory = 4
	// saveInterval is how often the writer tries to give them files.
	saveInterval = 2 * time.Second
)

// noteNoFile logs the first of a series of failures to make a file.
func (w *Writer) noteNoFile(err error) {
	if !w.cannotWrite.Swap(true) {
		w.log.Warn("the click journal cannot be written; clicks wait in memory, where a crash would lose them",
			"error", err)
	}
}

// rescueDeleted moves the mapped segments whose files were deleted into memory, and reports whether there were any.
func (w *Writer) rescueDeleted() (found bool) {
	w.mu.Lock()
	open := slices.Clone(w.open)
	w.mu.Unlock()
	for _, m := range open {
		file, data := m.file, m.data
		if file == nil || !isDeleted(file) {
			continue
		}
		memory := make([]byte, segmentSize)
		w.mu.Lock()
		_, err := file.ReadAt(memory[:m.used], 0) // Unlike the mapping, it cannot fault.
		if err == nil {
			m.memory, m.data, m.file = memory, memory, nil
		}
		w.mu.Unlock()
		if err == nil {
			w.unmap(file, data)
			w.Faults.Repaired.Add(1)
			w.log.Warn("a file of the click journal was deleted while in use; its clicks are kept", "file", file.Name())
			found = true
		}
	}
	return found
}

// isDeleted reports whether the file's name has stopped leading to it.
func isDeleted(file *os.File) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(file.Name())
	return err != nil || !os.SameFile(opened, named)
}

// save gives files to the segments in memory, if the disk allows it.
func (w *Writer) save() {
	w.fileMu.Lock()
	defer w.fileMu.Unlock()
	w.mu.Lock()
	segments, open := slices.Clone(w.segments), slices.Clone(w.open)
	w.mu.Unlock()
	for _, s := range segments {
		if s.memory == nil {
			continue
		}
		var err error
		if i := slices.IndexFunc(open, func(m *mapping) bool { return m.segment == s }); i >= 0 {
			err = w.saveOpen(open[i])
		} else {
			err = w.saveFinished(s)
		}
		if err != nil {
			w.noteNoFile(err)
			return
		}
	}
	if w.cannotWrite.Swap(false) {
		w.log.Info("no clicks wait in memory any more")
	}
}

func (w *Writer) saveFinished(s *segment) error {
	if s.used > headerSize {
		if err := writeFile(w.path(s), header(w.ID, w.databaseID), s.memory[headerSize:s.used]); err != nil {
			return err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	s.memory = nil
	return nil
}

func (w *Writer) saveOpen(m *mapping) error {
	file, data, err := mapFile(w.path(m.segment), header(w.ID, w.databaseID))
	if err != nil {
		return err
	}
	// Appends wait only for the records that arrive during the first copy.
	copied := w.snapshot(m.segment).used
	_, firstErr := file.WriteAt(m.memory[headerSize:copied], headerSize)
	w.mu.Lock()
	_, restErr := file.WriteAt(m.memory[copied:m.used], int64(copied))
	err = errors.Join(firstErr, restErr)
	if err == nil {
		m.memory, m.data, m.file = nil, data, file
		m.synced = 0
	}
	w.mu.Unlock()
	if err != nil {
		w.unmap(file, data)
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

// WithoutFile returns how many bytes of records after a position are in no file, because none could be made or it was
// deleted. After Close, those are what the next run will not find.
func (w *Writer) WithoutFile(after Position) (bytes int64) {
	w.mu.Lock()
	segments := slices.Clone(w.segments)
	w.mu.Unlock()
	for _, s := range segments {
		now := w.snapshot(s)
		if _, err := os.Stat(w.path(s)); err != nil || now.memory != nil {
			bytes += max(0, now.end()-max(after, now.start+headerSize))
		}
	}
	return bytes
}
