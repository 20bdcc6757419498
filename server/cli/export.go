package cli

import (
	"context"

	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/transfer"
)

// accountFlags holds the flags of a command that acts as one account.
type accountFlags struct {
	User string    `required:"" placeholder:"NAME" help:"Whose links they are."`
	Site siteFlags `embed:""`
}

func (c *accountFlags) withTransfer(
	ctx context.Context, streams Streams, do func(*transfer.Service, account.Caller) error,
) error {
	return c.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		user, err := findUser(ctx, services, c.User)
		if err != nil {
			return "", err
		}
		return "", do(services.Transfer, account.Operator(user))
	})
}

type exportCommand struct {
	Format string   `enum:"csv,jsonl" default:"csv" help:"csv for a spreadsheet, or jsonl to lose nothing."`
	Search string   `placeholder:"WORDS" help:"Only links with all these words, outside the trash."`
	Tag    []string `sep:"none" placeholder:"TAG" help:"Only links with this tag, outside the trash. May be repeated."`

	Account accountFlags `embed:""`
}

func (c *exportCommand) Run(ctx context.Context, streams Streams) error {
	var filter *link.Filter
	if c.Search != "" || c.Tag != nil {
		filter = &link.Filter{Search: c.Search, Tags: c.Tag}
	}
	return c.Account.withTransfer(ctx, streams, func(service *transfer.Service, caller account.Caller) error {
		return service.Export(ctx, caller, filter, c.Format, streams.Out)
	})
}
