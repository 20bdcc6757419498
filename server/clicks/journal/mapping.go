package journal

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/edsrzf/mmap-go"
)

// mapping is a segment that can be written.
type mapping struct {
	*segment
	data   mmap.MMap
	file   *os.File // Nil for a segment in memory.
	synced int
	broken bool
}

// mapFile makes a segment's file. It writes every byte, so that a full disk
// shows here as an error and not later as a fault.
func mapFile(path string, header []byte) (_ *mapping, err error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, file.Close(), os.Remove(path))
		}
	}()
	block := make([]byte, 64<<10)
	copy(block, header)
	for range segmentSize / len(block) {
		if _, err := file.Write(block); err != nil {
			return nil, err
		}
		clear(block[:headerSize])
	}
	if err := file.Sync(); err != nil {
		return nil, err
	}
	syncDir(dir)
	syncDir(filepath.Dir(dir))
	data, err := mmap.Map(file, mmap.RDWR, 0)
	return &mapping{data: data, file: file}, err
}

// syncDir makes a new name in the folder durable, on systems that need and allow that.
func syncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

func (m *mapping) flush(log *slog.Logger) {
	if m.file == nil {
		return
	}
	if err := m.data.Flush(); err != nil {
		log.Warn("cannot sync the click journal", "error", err)
	}
}

func (m *mapping) close(log *slog.Logger) {
	if m.file == nil {
		return
	}
	if m.broken {
		log.Warn("gave up a file of the click journal that could not be written", "file", m.file.Name())
	}
	m.flush(log)
	if err := errors.Join(m.data.Unmap(), m.file.Close()); err != nil {
		log.Warn("cannot close a file of the click journal", "error", err)
	}
}
