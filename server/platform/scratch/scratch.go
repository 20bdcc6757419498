// Package scratch makes private temporary files and folders that do not pile up when processes are killed. Making one
// removes those that dead processes left in the same place, and never one that is in use.
package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	filePrefix   = ".linnet-scratch-file-"
	folderPrefix = ".linnet-scratch-folder-"
	// lockName is the file in a folder that its process keeps locked.
	lockName = ".lock"
)

// File returns a new file in dir, or in the system's temporary folder if dir is "". It cannot be opened by its name.
// Calling remove closes and deletes it.
func File(dir string) (_ *os.File, remove func(), _ error) {
	if dir == "" {
		dir = os.TempDir()
	}
	RemoveAbandoned(dir)
	file, err := os.CreateTemp(dir, filePrefix)
	if err != nil {
		return nil, nil, err
	}
	_ = os.Remove(file.Name()) // Where an open file can be removed, not even a crash leaves it behind.
	return file, func() {
		file.Close()
		_ = os.Remove(file.Name())
	}, nil
}

// Folder returns the path of a new folder in dir. Calling remove deletes it with all that it holds.
func Folder(dir string) (path string, remove func(), _ error) {
	RemoveAbandoned(dir)
	path, err := os.MkdirTemp(dir, folderPrefix)
	if err != nil {
		return "", nil, err
	}
	lock := flock.New(filepath.Join(path, lockName))
	// A file system without locks must not stop the work. Nobody else can lock the folder there, so it is left alone.
	_ = lock.Lock()
	return path, func() {
		lock.Close()
		_ = os.RemoveAll(path)
	}, nil
}

// RemoveAbandoned deletes what dead processes left in dir. Whatever it cannot delete is left for the next call.
func RemoveAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), filePrefix):
			// A file that is in use either has no need of its name or, on Windows, cannot be removed.
			_ = os.Remove(path)
		case strings.HasPrefix(entry.Name(), folderPrefix) && entry.IsDir() && isAbandoned(path):
			_ = os.RemoveAll(path)
		}
	}
}

func isAbandoned(folder string) bool {
	info, statErr := os.Stat(folder)
	entries, readErr := os.ReadDir(folder)
	if errors.Join(statErr, readErr) != nil {
		return false
	}
	// The maker of a new folder that holds no work may be about to lock it.
	if len(entries) < 2 && time.Since(info.ModTime()) < time.Hour {
		return false
	}
	lock := flock.New(filepath.Join(folder, lockName))
	defer lock.Close()
	locked, err := lock.TryLock()
	return locked && err == nil
}
