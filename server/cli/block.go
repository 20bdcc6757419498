package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/linnetlinks/linnet/server/app"
)

// blockTarget is what "block" and "unblock" take.
type blockTarget struct {
	Kind string `arg:"" enum:"link,user,host" help:"link, user (all their links) or host (with its subdomains)."`
	Name string `arg:"" help:"The code or short URL, the username, or the host."`
	Site siteFlags   `embed:""`
}

type blockCommand struct {
	What   blockTarget `embed:""`
	Reason string    `help:"What owners are told. A link or a user needs one."`
}

func (c *blockCommand) Run(ctx context.Context, streams Streams) error {
	return c.What.setBlock(ctx, streams, "Blocked", &c.Reason)
}

type unblockCommand struct {
	What blockTarget `embed:""`
}

func (c *unblockCommand) Run(ctx context.Context, streams Streams) error {
	return c.What.setBlock(ctx, streams, "Unblocked", nil)
}

// setBlock blocks for a reason, or with nil lifts the block.
func (b *blockTarget) setBlock(ctx context.Context, streams Streams, done string, reason *string) error {
	return b.Site.withServices(ctx, streams, func(core *app.Services) (string, error) {
		switch {
		case b.Kind == "link":
			id, err := core.Links.Locate(ctx, operator, b.Name)
			if id == 0 {
				return "", cmp.Or(err, fmt.Errorf("there is no link %q", b.Name))
			}
			_, err = core.Admin.BlockLink(ctx, operator, id, reason)
			return fmt.Sprintf("%s the link %s.", done, b.Name), err
		case b.Kind == "user":
			user, err := findUser(ctx, core, b.Name)
			if err == nil {
				_, err = core.Admin.BlockLinksOf(ctx, operator, user.ID, reason)
			}
			return fmt.Sprintf("%s all links of %s.", done, b.Name), err
		case reason != nil:
			return fmt.Sprintf("%s the host %s.", done, b.Name), core.Admin.BlockHost(ctx, operator, b.Name, *reason)
		default:
			return fmt.Sprintf("%s the host %s.", done, b.Name), core.Admin.UnblockHost(ctx, operator, b.Name)
		}
	})
}
