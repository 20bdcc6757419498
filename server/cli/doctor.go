package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/linnetlinks/linnet/server/cli/doctor"
	"github.com/linnetlinks/linnet/server/config"
)

type doctorCommand struct {
	Timeout         time.Duration `default:"10s" help:"How long each check may take."`
	config.Settings `embed:""`
}

func (c *doctorCommand) Validate() error {
	if c.Timeout <= 0 {
		return errors.New("--timeout must be more than 0s")
	}
	return nil
}

func (c *doctorCommand) Run(ctx context.Context, command *kong.Context, file *settingsFile, streams Streams) error {
	cfg, err := c.Check()
	if err != nil {
		return fmt.Errorf("%w\nthe server would not start: correct these settings, and run this again", err)
	}
	setup := doctor.Setup{
		Config: cfg.WithListenPort(), PublicURLSet: cfg.PublicURL != "", File: file.File,
		Service: serviceAccount(cfg.Database.Dir, file), Timeout: c.Timeout,
	}
	known := knownVariables(command.Model)
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if err := config.CheckName(name, known); err != nil {
			setup.UnknownVariables = append(setup.UnknownVariables, err)
		}
	}
	return doctor.Run(ctx, setup, streams.Out)
}
