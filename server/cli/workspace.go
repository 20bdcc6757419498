package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/text"
)

type workspaceCommands struct {
	List workspaceListCommand `cmd:"" help:"List the teams, with the ids that --workspace takes."`
}

type workspaceListCommand struct {
	Site siteFlags `embed:""`
}

func (c *workspaceListCommand) Run(ctx context.Context, streams Streams) error {
	return c.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		teams, err := services.Accounts.AllTeams(ctx)
		if err != nil {
			return "", err
		}
		table := tabwriter.NewWriter(streams.Out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tNAME\tMEMBERS\tLINKS\tOWNERS")
		for _, team := range teams {
			members, err := services.Accounts.MembersOf(ctx, team.ID)
			if err != nil {
				return "", err
			}
			links, err := services.DB.Read.Link.Query().Where(entlink.OwnerID(team.ID)).Count(ctx)
			if err != nil {
				return "", err
			}
			var owners []string
			for _, m := range members {
				if m.Role == account.Owner && m.Edges.User != nil {
					owners = append(owners, m.Edges.User.Username)
				}
			}
			fmt.Fprintf(table, "%d\t%s\t%d\t%d\t%s\n",
				team.ID, text.WithoutControls(team.Name), len(members), links, strings.Join(owners, ", "))
		}
		return "", table.Flush()
	})
}

// findWorkspaceID returns the workspace with that id, or else the team with that name in any letter case. Among several
// such teams, only those of the user count, unless that is nil.
func findWorkspaceID(ctx context.Context, services *app.Services, idOrName string, user *ent.User) (int64, error) {
	if id, err := strconv.ParseInt(idOrName, 10, 64); err == nil {
		exists, err := services.DB.Read.User.Query().Where(entuser.ID(id), entuser.Deleted(false)).Exist(ctx)
		if exists || err != nil {
			return id, err
		}
	}
	teams, err := services.Accounts.AllTeams(ctx)
	if err != nil {
		return 0, err
	}
	var named, joined []int64
	for _, team := range teams {
		if text.Fold(team.Name) != text.Fold(strings.TrimSpace(idOrName)) {
			continue
		}
		named = append(named, team.ID)
		if user == nil {
			continue
		}
		if _, err := account.FindWorkspace(ctx, services.DB.Read, user, team.ID); err == nil {
			joined = append(joined, team.ID)
		} else if !errors.Is(err, account.ErrNotMember) {
			return 0, err
		}
	}
	if joined != nil {
		named = joined
	}
	switch len(named) {
	case 0:
		return 0, fmt.Errorf(`there is no workspace %q: "linnet workspace list" shows the teams, `+
			"and --user alone means an account's own links", idOrName)
	case 1:
		return named[0], nil
	default:
		return 0, fmt.Errorf(`%d workspaces are named %q: give one of the ids %v, and see "linnet workspace list"`,
			len(named), idOrName, named)
	}
}

// findOldestOwner returns a team's oldest owner, or the account of a personal workspace.
func findOldestOwner(ctx context.Context, services *app.Services, id int64) (*ent.User, error) {
	row, err := services.DB.Read.User.Get(ctx, id)
	if err != nil || !row.Team {
		return row, err
	}
	members, err := services.Accounts.MembersOf(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, m := range members {
		if m.Role == account.Owner && m.Edges.User != nil {
			return m.Edges.User, nil
		}
	}
	return nil, fmt.Errorf("the workspace %d has no owner: name one of its members with --user", id)
}
