package cli

import (
	"context"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/moderation"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

type resetLinksCommand struct {
	Site siteFlags `embed:""`
}

func (c *resetLinksCommand) Run(ctx context.Context, streams Streams) error {
	return c.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		tickets, err := openResetLinks(ctx, services.Admin)
		if err != nil {
			return "", err
		}
		table := tabwriter.NewWriter(streams.Out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "USERNAME\tMADE BY\tEXPIRES")
		for _, ticket := range tickets {
			expires := ticket.ExpiresAt.UTC().Format(time.RFC3339)
			fmt.Fprintf(table, "%s\t%s\t%s\n", ticket.Edges.User.Username, creatorOf(ticket), expires)
		}
		return "", table.Flush()
	})
}

func creatorOf(ticket *ent.Ticket) string {
	switch {
	case ticket.CreatorName == nil:
		return "(not recorded)"
	case *ticket.CreatorName == "":
		return "(command line)"
	default:
		return *ticket.CreatorName
	}
}

type revokeResetLinkCommand struct {
	User userArgument `embed:""`
}

func (c *revokeResetLinkCommand) Run(ctx context.Context, streams Streams) error {
	return c.User.withUser(ctx, streams, func(admin *moderation.Service, user *ent.User) (string, error) {
		tickets, err := openResetLinks(ctx, admin)
		if err != nil {
			return "", err
		}
		for _, ticket := range tickets {
			if ticket.Edges.User.ID == user.ID {
				err := admin.RevokeResetLink(ctx, operator, ticket.ID)
				return "Revoked the reset link of " + user.Username + ".", err
			}
		}
		return "", fmt.Errorf("%s has no open reset link", user.Username)
	})
}

func openResetLinks(ctx context.Context, admin *moderation.Service) (all []*ent.Ticket, _ error) {
	var request pagination.Request
	for {
		page, err := admin.ResetLinks(ctx, operator, request)
		if err != nil {
			return nil, err
		}
		all = append(all, page.Rows...)
		if !page.HasNext {
			return all, nil
		}
		request.After = &page.Cursors[len(page.Cursors)-1]
	}
}
