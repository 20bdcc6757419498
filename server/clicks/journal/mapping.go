package journal

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/edsrzf/mmap-go"

	"github.com/linnetlinks/linnet/server/platform/disk"
)

// mapping is a segment that can be written.
type mapping struct {
	*segment
	data   mmap.MMap
	synced int
	broken bool
}

// mapFile makes a segment's file. It writes every byte, so that a full disk
// shows here as an error and not later as a fault.
func mapFile(path string, header []byte) (*os.File, mmap.MMap, error) {
	var data mmap.MMap
	file, err := createFile(path, func(file *os.File) (err error) {
		block := make([]byte, 64<<10)
		copy(block, header)
		for range segmentSize / len(block) {
			if _, err := file.Write(block); err != nil {
				return err
			}
			clear(block[:headerSize])
		}
		if err := file.Sync(); err != nil {
			return err
		}
		data, err = mmap.Map(file, mmap.RDWR, 0)
		return err
	})
	return file, data, err
}

// writeFile makes the file of a finished segment. It leaves the zeros at the end unwritten, to fit on a disk with
// little room.
func writeFile(path string, header, records []byte) error {
	file, err := createFile(path, func(file *os.File) error {
		_, headerErr := file.Write(header)
		_, recordsErr := file.Write(records)
		return errors.Join(headerErr, recordsErr, file.Truncate(segmentSize), file.Sync())
	})
	if err != nil {
		return err
	}
	return file.Close()
}

// createFile makes a file with its folders, and removes it again if fill fails.
func createFile(path string, fill func(*os.File) error) (*os.File, error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	if err := fill(file); err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(path))
	}
	// Not every file system can sync a folder.
	_ = disk.SyncFolder(dir)
	_ = disk.SyncFolder(filepath.Dir(dir))
	return file, nil
}

// flush writes the mapping to the disk, and reports whether that worked.
func (w *Writer) flush(m *mapping) bool {
	if m.file == nil {
		return true
	}
	// On macOS, only Sync makes the drive empty its cache: it uses F_FULLFSYNC.
	err := errors.Join(m.data.Flush(), m.file.Sync())
	wasFailing := w.cannotSync.Swap(err != nil)
	if err != nil && !wasFailing {
		w.log.Warn("the click journal cannot be synced, so a power cut would lose its clicks", "error", err)
	} else if err == nil && wasFailing {
		w.log.Info("the click journal can be synced again")
	}
	return err == nil
}

// finish syncs and unmaps a segment that takes no more records.
func (w *Writer) finish(m *mapping) {
	file := m.file
	if file == nil {
		return
	}
	if m.broken {
		w.log.Warn("gave up a file of the click journal that could not be written", "file", file.Name())
	}
	w.flush(m)
	w.mu.Lock()
	m.file = nil
	w.mu.Unlock()
	w.unmap(file, m.data)
}

func (w *Writer) unmap(file *os.File, data mmap.MMap) {
	if err := errors.Join(data.Unmap(), file.Close()); err != nil {
		w.log.Warn("cannot close a file of the click journal", "error", err)
	}
}
