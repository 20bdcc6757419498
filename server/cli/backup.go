package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/backup"
)

type backupCommand struct {
	File           string `arg:"" help:"Where to write. An earlier backup there is replaced."`
	config.Storage `embed:""`
}

func (c *backupCommand) Run(ctx context.Context, streams Streams) error {
	location, err := c.Check()
	if err != nil {
		return err
	}
	s, err := backup.Write(ctx, location, c.File)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(streams.Out, "Wrote %s (accounts: %d, links: %d). It holds secrets, so keep it private.\n", c.File, s.Users, s.Links)
	return err
}

type restoreCommand struct {
	File           string `arg:"" help:"A file that \"linnet backup\" wrote."`
	config.Storage `embed:""`
}

func (c *restoreCommand) Run(ctx context.Context, streams Streams) error {
	location, err := c.Check()
	if err != nil {
		return err
	}
	// A server would go on with the secrets that it read at its start.
	if app.Serving(location.Dir) {
		return fmt.Errorf("a Linnet server is using the data folder %s: stop it, or restore with another LINNET_DATA_DIR", location.Dir)
	}
	s, err := backup.Restore(ctx, location, c.File)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(streams.Out, "Restored the backup of %s (accounts: %d, links: %d).\n", s.Taken.Format(time.RFC3339), s.Users, s.Links)
	return err
}
