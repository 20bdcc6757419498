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

type userCommands struct {
	Add           userAddCommand      `cmd:"" help:"Create an account. The password is read from standard input."`
	List          userListCommand     `cmd:"" help:"List the accounts, newest first."`
	Invite        userInviteCommand   `cmd:"" help:"Print a link with which one person can sign up, within 7 days."`
	Disable       userDisableCommand  `cmd:"" help:"Bar an account from signing in, and stop its tokens."`
	Enable        userEnableCommand   `cmd:"" help:"Undo disable."`
	Transfer      userTransferCommand `cmd:"" help:"Disable an account, and move its links to another workspace."`
	ResetPassword userResetCommand    `cmd:"" help:"Print a link with which to choose a new password, within 24 hours."`

	ResetLinks      resetLinksCommand      `cmd:"" help:"List the open password-reset links, and who made them."`
	RevokeResetLink revokeResetLinkCommand `cmd:"" help:"Revoke an account's password-reset link."`

	SignInLink  signInLinkCommand  `cmd:"" help:"Print a link with which to sign in once, within an hour."`
	ResetSignIn resetSignInCommand `cmd:"" help:"Remove every way into a taken-over account, and print a new link."`

	ClearSecondFactor   clearFactorCommand   `cmd:"" help:"Remove an account's second factor, and end its sessions."`
	RequireSecondFactor requireFactorCommand `cmd:"" help:"Set who must have a second factor."`
}

type userAddCommand struct {
	User  userArgument `embed:""`
	Admin bool         `help:"Make the account an admin."`
}

func (c *userAddCommand) Run(ctx context.Context, streams Streams) (err error) {
	var password string
	if c.User.Site.Passwords != "off" {
		password, err = readPassword(ctx, streams)
	}
	if err != nil {
		return err
	}
	return c.User.Site.withServicesCreatingDatabase(ctx, streams, func(services *app.Services) (string, error) {
		user, err := services.Admin.AddUser(ctx, operator, c.User.Name, password, c.Admin)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("Added the %s %s.", role(user), user.Username), nil
	})
}

func role(user *ent.User) string {
	if user.Admin {
		return "admin"
	}
	return "user"
}

func state(user *ent.User) string {
	if user.Disabled {
		return "disabled"
	}
	return "enabled"
}

type userListCommand struct {
	Site siteFlags `embed:""`
}

func (c *userListCommand) Run(ctx context.Context, streams Streams) error {
	return c.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		table := tabwriter.NewWriter(streams.Out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "USERNAME\tROLE\tSTATE\tLINKS\tCREATED")
		var request pagination.Request
		for {
			users, err := services.Admin.Users(ctx, operator, "", request)
			if err != nil {
				return "", err
			}
			for i, user := range users.Rows {
				links, err := services.Admin.LinkCount(ctx, user)
				if err != nil {
					return "", err
				}
				created := user.CreatedAt.UTC().Format(time.DateOnly)
				fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\n", user.Username, role(user), state(user), links, created)
				request.After = &users.Cursors[i]
			}
			if !users.HasNext {
				return "", table.Flush()
			}
		}
	})
}

type userInviteCommand struct {
	Note string    `arg:"" optional:"" help:"Whom it is for."`
	Site siteFlags `embed:""`
}

func (c *userInviteCommand) Run(ctx context.Context, streams Streams) error {
	return c.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		return services.Admin.Invite(ctx, operator, c.Note)
	})
}

type (
	userDisableCommand struct {
		User userArgument `embed:""`
	}
	userEnableCommand struct {
		User userArgument `embed:""`
	}
	userResetCommand struct {
		User userArgument `embed:""`
	}
)

func (c *userDisableCommand) Run(ctx context.Context, streams Streams) error {
	return c.User.withUser(ctx, streams, func(admin *moderation.Service, user *ent.User) (string, error) {
		_, err := admin.SetDisabled(ctx, operator, user.ID, true)
		return "Disabled " + user.Username + ". Their links go on; \"linnet block user\" stops them.", err
	})
}

func (c *userEnableCommand) Run(ctx context.Context, streams Streams) error {
	return c.User.withUser(ctx, streams, func(admin *moderation.Service, user *ent.User) (string, error) {
		_, err := admin.SetDisabled(ctx, operator, user.ID, false)
		return "Enabled " + user.Username + ".", err
	})
}

func (c *userResetCommand) Run(ctx context.Context, streams Streams) error {
	return c.User.withUser(ctx, streams, func(admin *moderation.Service, user *ent.User) (string, error) {
		return admin.ResetLink(ctx, operator, user.ID)
	})
}
