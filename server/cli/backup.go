package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/backup"
	"github.com/linnetlinks/linnet/server/platform/database"
)

type backupCommand struct {
	File           string `arg:"" help:"Where to write, or - for standard output. An earlier backup there is replaced."`
	config.Storage `embed:""`
}

func (c *backupCommand) Run(ctx context.Context, streams Streams) error {
	location, err := c.Check()
	if err != nil {
		return err
	}
	var summary backup.Summary
	written, messages := c.File, streams.Out
	if c.File == standardStream {
		written, messages = "the backup to standard output", streams.Err
		summary, err = backUpToOutput(ctx, location, streams.Out)
	} else {
		summary, err = backup.Write(ctx, location, c.File)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(messages, "Wrote %s (%s). It holds secrets, so keep it private.\n",
		written, describeContents(summary))
	if summary.Unaligned {
		fmt.Fprintln(streams.Err, "Its totals and analytics differ by the latest clicks of a node that is down, "+
			"far behind, or of an older version. Start that node or let it catch up, and back up again.")
	}
	return err
}

func backUpToOutput(ctx context.Context, location database.Location, out io.Writer) (backup.Summary, error) {
	if isTerminal(out) {
		return backup.Summary{}, errors.New("standard output is a terminal: " +
			"send the backup to a file or a program, as in: linnet backup - > linnet.backup")
	}
	// Without this, a broken pipe would end the process with no message.
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	defer signal.Stop(brokenPipe)

	summary, err := backup.WriteStream(ctx, location, out)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Op == "write" {
		err = fmt.Errorf("the backup is incomplete, because standard output did not take all of it: %w", failure.Err)
	}
	return summary, err
}

type restoreCommand struct {
	File           string `arg:"" help:"A file that \"linnet backup\" wrote, or - for standard input."`
	config.Storage `embed:""`
}

func (c *restoreCommand) Run(ctx context.Context, streams Streams) error {
	location, err := c.Check()
	if err != nil {
		return err
	}
	// A running server would keep using the secrets of the database that it started with.
	if app.Serving(location.Dir) {
		return fmt.Errorf("a Linnet server is using the data folder %s: "+
			"stop it, or restore with another LINNET_DATA_DIR", location.Dir)
	}
	var summary backup.Summary
	if c.File == standardStream {
		summary, err = restoreFromInput(ctx, location, streams.In)
	} else {
		summary, err = backup.Restore(ctx, location, c.File)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(streams.Out, "Restored the backup of %s (%s).\n",
		summary.Taken.Format(time.RFC3339), describeContents(summary))
	return err
}

func restoreFromInput(ctx context.Context, location database.Location, in io.Reader) (backup.Summary, error) {
	if isTerminal(in) {
		return backup.Summary{}, errors.New("standard input is a terminal: " +
			"send a backup to it, as in: linnet restore - < linnet.backup")
	}
	return backup.RestoreStream(ctx, location, "standard input", in)
}

func describeContents(summary backup.Summary) string {
	if summary.Teams == 0 {
		return fmt.Sprintf("accounts: %d, links: %d", summary.Users, summary.Links)
	}
	return fmt.Sprintf("accounts: %d, teams: %d, links: %d", summary.Users, summary.Teams, summary.Links)
}
