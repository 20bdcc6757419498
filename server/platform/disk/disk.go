// Package disk makes changes to folders survive a power cut.
package disk

import (
	"errors"
	"os"
	"runtime"
)

// SyncFolder writes a folder's list of names to the disk, as is needed after creating or renaming a file in it. It does
// nothing on Windows, which cannot do that. Some file systems return an error for the same reason.
func SyncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
