package app

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// LockName is the file in the data folder that a running server keeps locked.
const LockName = "serve.lock"

// Serving reports whether a server is using the data folder. It creates nothing.
func Serving(dir string) bool {
	lock := flock.New(filepath.Join(dir, LockName), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	locked, err := lock.TryRLock()
	return err == nil && !locked
}

// lockDataDir keeps a second server out of the folder, where it would mistake this server's journal for one left by
// an earlier run. The operating system releases the lock if the process dies.
func lockDataDir(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("LINNET_DATA_DIR (--data-dir): %w", err)
	}
	lock := flock.New(filepath.Join(dir, LockName))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("LINNET_DATA_DIR (--data-dir): %w", err)
	}
	if !locked {
		return nil, fmt.Errorf(
			"another Linnet server is using the data folder %s: give each its own LINNET_DATA_DIR", dir)
	}
	return lock, nil
}
