package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/moderation"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// siteFlags holds the settings of a command that works on the server's data, whether or not a server is running.
type siteFlags struct {
	config.Site `embed:""`
	// outbound is set by a command that makes requests.
	outbound config.Outbound
}

// operator is the caller of a command that acts for no account.
var operator = account.Operator(&ent.User{})

// withServices opens the database, calls do, and prints the line that do returns. A missing SQLite file is an error,
// because it most likely means a mistyped folder.
func (s *siteFlags) withServices(ctx context.Context, streams Streams, do func(*app.Services) (string, error)) error {
	if _, err := os.Stat(filepath.Join(s.DataDir, database.FileName)); err != nil && s.DatabaseURL == "" {
		return fmt.Errorf("there is no Linnet database in %s: "+
			"set LINNET_DATA_DIR or LINNET_DATABASE_URL as for the server", s.DataDir)
	}
	return s.withServicesCreatingDatabase(ctx, streams, do)
}

// withServicesCreatingDatabase is like withServices, but creates a missing database.
func (s *siteFlags) withServicesCreatingDatabase(
	ctx context.Context, streams Streams, do func(*app.Services) (string, error),
) error {
	cfg, err := s.Check()
	if err == nil {
		err = s.outbound.Apply(&cfg)
	}
	if err != nil {
		return err
	}
	services, err := app.Open(ctx, cfg.WithListenPort(), newLogger(streams.Err, cfg), time.Now)
	if err != nil {
		return err
	}
	defer services.DB.Close()
	line, err := do(services)
	if err == nil && line != "" {
		_, err = fmt.Fprintln(streams.Out, line)
	}
	return err
}

func findUser(ctx context.Context, services *app.Services, name string) (*ent.User, error) {
	user, err := services.Accounts.FindByUsername(ctx, name)
	if user == nil && err == nil {
		err = fmt.Errorf("there is no user %q", name)
	}
	return user, err
}

// userArgument holds the argument and flags of a command about one account.
type userArgument struct {
	Name string    `arg:"" help:"The username."`
	Site siteFlags `embed:""`
}

func (c *userArgument) withUser(
	ctx context.Context, streams Streams, do func(*moderation.Service, *ent.User) (string, error),
) error {
	return c.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		user, err := findUser(ctx, services, c.Name)
		if err != nil {
			return "", err
		}
		return do(services.Admin, user)
	})
}
