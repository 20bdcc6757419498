package journal

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
)

// Recover returns the journals that earlier runs left under root for the
// database. Any other file is reported and left where it is, to be replayed if
// its own database or a newer Linnet is used again.
func Recover(root, databaseID string, log *slog.Logger) ([]*Journal, error) {
	folders, err := os.ReadDir(root)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	var journals []*Journal
	for _, folder := range folders {
		if folder.IsDir() {
			j := &Journal{ID: folder.Name(), dir: filepath.Join(root, folder.Name()), log: log}
			if err := j.findSegments(databaseID); err != nil {
				return nil, err
			}
			journals = append(journals, j)
		}
	}
	return journals, nil
}

func (j *Journal) findSegments(databaseID string) error {
	files, err := os.ReadDir(j.dir)
	if err != nil {
		return err
	}
	for _, file := range files {
		var number uint32
		_, err := fmt.Sscanf(file.Name(), segmentName, &number)
		if err != nil || file.Name() != fmt.Sprintf(segmentName, number) {
			continue
		}
		s := &segment{start: Position(number) * segmentSize, used: segmentSize}
		found, err := readRange(j.path(s), 0, make([]byte, headerSize))
		if err != nil {
			return err
		}
		if len(bytes.Trim(found, "\x00")) == 0 && isAllZeros(j.path(s)) {
			s.used = 0 // The run ended while it was making this file.
		} else if damaged, err := checkHeader(found, j.ID, databaseID); err != nil {
			j.log.Warn("set aside a part of a click journal, whose clicks are not counted",
				"file", j.path(s), "reason", err)
			j.Faults.SetAside.Add(1)
			continue
		} else if damaged {
			j.log.Warn("a file of the click journal has a damaged header; its clicks are counted", "file", j.path(s))
			j.Faults.Repaired.Add(1)
		}
		j.segments = append(j.segments, s)
	}
	return nil
}

func isAllZeros(path string) bool {
	content, err := os.ReadFile(path)
	return err == nil && len(bytes.Trim(content, "\x00")) == 0
}
