package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/transfer"
)

// accountFlags holds the flags of a command that acts as one account, in one of its workspaces.
type accountFlags struct {
	User      string    `placeholder:"NAME" help:"Whose links they are. With --workspace, the member to act as."`
	Workspace string    `placeholder:"ID|NAME" help:"The team whose links they are. Acts as its oldest owner."`
	Site      siteFlags `embed:""`
}

// check is called by the commands' Validate, so that a missing flag is a usage error.
func (c *accountFlags) check() error {
	if c.User == "" && c.Workspace == "" {
		return errors.New("missing flags: --user=NAME or --workspace=ID|NAME")
	}
	return nil
}

func (c *accountFlags) withTransfer(
	ctx context.Context, streams Streams, do func(*transfer.Service, account.Caller) error,
) error {
	return c.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		caller, err := c.findCaller(ctx, services)
		if err != nil {
			return "", err
		}
		return "", do(services.Transfer, caller)
	})
}

func (c *accountFlags) findCaller(ctx context.Context, services *app.Services) (_ account.Caller, err error) {
	var user *ent.User
	if c.User != "" {
		user, err = findUser(ctx, services, c.User)
		if err != nil || c.Workspace == "" {
			return account.Operator(user), err
		}
	}
	id, err := findWorkspaceID(ctx, services, c.Workspace, user)
	if err != nil {
		return account.Caller{}, err
	}
	if user == nil {
		user, err = findOldestOwner(ctx, services, id)
		if err != nil {
			return account.Caller{}, err
		}
	}
	workspace, err := account.FindWorkspace(ctx, services.DB.Read, user, id)
	if errors.Is(err, account.ErrNotMember) {
		err = fmt.Errorf("%s is not a member of the workspace %q", user.Username, c.Workspace)
	}
	return account.Operator(user).In(workspace), err
}
