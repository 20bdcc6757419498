package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/owner"
)

// runForService runs a command. If root runs it, the service's account then gets what it made in the data folder,
// whether or not it succeeded. Until then the service can still open its database, because SQLite gives the -wal and
// -shm files to the database's owner.
func runForService(command *kong.Context, file *settingsFile, streams Streams) error {
	dir := stringFlag(command, "data-dir")
	if os.Geteuid() != 0 || dir == "" || command.Command() == "doctor" {
		return command.Run()
	}
	service := serviceAccount(dir, file)
	if service.UID == 0 {
		return command.Run()
	}
	handover := owner.Begin(dir, service, database.FileName, "linnet-format-", ".linnet-scratch-", app.LockName)
	defer func() {
		if err := handover.Finish(); err != nil {
			fmt.Fprintf(streams.Err, "linnet: the service may be unable to open its files: %v\n"+
				"linnet: run: chown -R %s %s/\n", err, service, dir)
		}
	}()
	return command.Run()
}

// serviceAccount returns the account that the server runs as, going by who owns the data. For a folder that does not
// exist yet, it goes by the parent, and then by the settings file that names the folder.
func serviceAccount(dir string, file *settingsFile) owner.Account {
	dir = filepath.Clean(dir)
	existing := owner.ExistingFolder(dir)
	paths := []string{existing, filepath.Join(dir, database.FileName)}
	if existing != dir && file.used["LINNET_DATA_DIR"] != 0 {
		paths = append(paths, file.Path)
	}
	return owner.Meant(paths...)
}
