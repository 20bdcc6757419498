package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/linnetlinks/linnet/server/app"
)

// blockTarget holds the arguments that "block" and "unblock" share.
type blockTarget struct {
	Kind string    `arg:"" enum:"link,user,host" help:"link, user (all their links) or host (with its subdomains)."`
	Name string    `arg:"" help:"The code or short URL, the username, or the host."`
	Site siteFlags `embed:""`
}

type blockCommand struct {
	Target blockTarget `embed:""`
	Reason string      `help:"What owners are told. A link or a user needs one."`
	DryRun bool        `help:"For a host: say how many links would stop, and change nothing."`
}

func (c *blockCommand) Run(ctx context.Context, streams Streams) error {
	if !c.DryRun {
		return c.Target.setBlock(ctx, streams, "Blocked", &c.Reason)
	}
	if c.Target.Kind != "host" {
		return errors.New("--dry-run is only for blocking a host")
	}
	return c.Target.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		return describeHostBlock(ctx, services, c.Target.Name)
	})
}

func describeHostBlock(ctx context.Context, services *app.Services, host string) (string, error) {
	preview, err := services.Admin.PreviewHostBlock(ctx, operator, host)
	if err != nil {
		return "", err
	}
	line := fmt.Sprintf("Blocking %s stops %s and closes %s.",
		preview.Host, countOf(preview.Links, "link"), countOf(preview.Reports, "report"))
	if preview.Shared {
		line += " Its subdomains belong to many different people."
	}
	return line, nil
}

type unblockCommand struct {
	Target blockTarget `embed:""`
}

func (c *unblockCommand) Run(ctx context.Context, streams Streams) error {
	return c.Target.setBlock(ctx, streams, "Unblocked", nil)
}

// setBlock blocks the target, or unblocks it if reason is nil. The line that it prints starts with verb.
func (b *blockTarget) setBlock(ctx context.Context, streams Streams, verb string, reason *string) error {
	return b.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		switch {
		case b.Kind == "link":
			id, err := services.Links.Locate(ctx, operator, b.Name)
			if id == 0 {
				return "", cmp.Or(err, fmt.Errorf("there is no link %q", b.Name))
			}
			_, err = services.Admin.BlockLink(ctx, operator, id, reason)
			return fmt.Sprintf("%s the link %s.", verb, b.Name), err
		case b.Kind == "user":
			user, err := findUser(ctx, services, b.Name)
			if err == nil {
				_, err = services.Admin.BlockLinksOf(ctx, operator, user.ID, reason)
			}
			return fmt.Sprintf("%s all links of %s.", verb, b.Name), err
		case reason != nil:
			effects, err := describeHostBlock(ctx, services, b.Name)
			if err != nil {
				return "", err
			}
			fmt.Fprintln(streams.Err, effects) // Standard output holds only the result, for scripts.
			err = services.Admin.BlockHost(ctx, operator, b.Name, *reason)
			return fmt.Sprintf("%s the host %s.", verb, b.Name), err
		default:
			err := services.Admin.UnblockHost(ctx, operator, b.Name)
			return fmt.Sprintf("%s the host %s.", verb, b.Name), err
		}
	})
}
