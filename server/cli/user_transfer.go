package cli

import (
	"context"
	"fmt"

	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/platform/text"
)

type userTransferCommand struct {
	User        userArgument `embed:""`
	ToWorkspace string       `xor:"to" required:"" placeholder:"ID|NAME" help:"The team that gets the links."`
	ToUser      string       `xor:"to" required:"" placeholder:"NAME" help:"The account that gets the links."`
}

func (c *userTransferCommand) Run(ctx context.Context, streams Streams) error {
	return c.User.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		user, err := findUser(ctx, services, c.User.Name)
		if err != nil {
			return "", err
		}
		toID, err := c.findTarget(ctx, services)
		if err != nil {
			return "", err
		}
		_, moved, err := services.Admin.TransferLinks(ctx, operator, user.ID, toID)
		if err != nil {
			return "", err
		}
		teams, err := services.Admin.SoleOwnerOf(ctx, user)
		for _, team := range teams {
			fmt.Fprintf(streams.Err, "The team “%s” (id %d) has no other owner. Add one in the app's admin area.\n",
				text.WithoutControls(team.Name), team.ID)
		}
		return fmt.Sprintf("Disabled %s. Links moved to the workspace %d: %d.", user.Username, toID, moved), err
	})
}

func (c *userTransferCommand) findTarget(ctx context.Context, services *app.Services) (int64, error) {
	if c.ToUser == "" {
		return findWorkspaceID(ctx, services, c.ToWorkspace, nil)
	}
	user, err := findUser(ctx, services, c.ToUser)
	if err != nil {
		return 0, err
	}
	return user.ID, nil
}
