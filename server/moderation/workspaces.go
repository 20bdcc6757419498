package moderation

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/member"
	"github.com/linnetlinks/linnet/ent/predicate"
	entuser "github.com/linnetlinks/linnet/ent/user"
	entworkspace "github.com/linnetlinks/linnet/ent/workspace"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Workspace is a team or a personal workspace, as admins see it.
type Workspace struct {
	ID        int64
	Name      string
	Personal  bool
	CreatedAt time.Time
	// Row holds its links and storage. It is the account, or the team's placeholder.
	Row *ent.User
}

// label names the workspace in the audit log, where a team's name alone could pass for a username or another team.
func (w *Workspace) label() string {
	if w.Personal {
		return "the personal workspace of " + w.Name
	}
	return fmt.Sprintf("the team “%s” (%d)", w.Name, w.ID)
}

// readWorkspaces runs a query for rows of users, and returns the workspaces of those that are not deleted.
func readWorkspaces(ctx context.Context, client *ent.Client, query *ent.UserQuery) ([]*Workspace, error) {
	rows, err := query.Where(entuser.Deleted(false)).All(ctx)
	if err != nil {
		return nil, err
	}
	workspaces := make([]*Workspace, len(rows))
	teams := map[int64]*Workspace{}
	for i, row := range rows {
		workspaces[i] = &Workspace{
			ID: row.ID, Name: row.Username, Personal: !row.Team, CreatedAt: row.CreatedAt, Row: row,
		}
		if row.Team {
			teams[row.ID] = workspaces[i]
		}
	}
	if len(teams) == 0 {
		return workspaces, nil
	}
	named, err := client.Workspace.Query().
		Where(database.In(entworkspace.FieldID, slices.Collect(maps.Keys(teams)))).All(ctx)
	for _, team := range named {
		teams[team.ID].Name = team.Name
	}
	return workspaces, err
}

// findWorkspace returns a workspace that is not deleted, or a fault in the field.
func findWorkspace(ctx context.Context, client *ent.Client, field string, id int64) (*Workspace, error) {
	found, err := readWorkspaces(ctx, client, client.User.Query().Where(entuser.ID(id)))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fault.At(field, fault.NotFound, "There is no such workspace.")
	}
	return found[0], nil
}

// findTeam is findWorkspace for what only a team has.
func findTeam(ctx context.Context, client *ent.Client, field string, id int64) (*Workspace, error) {
	w, err := findWorkspace(ctx, client, field, id)
	if err == nil && w.Personal {
		return nil, fault.At(field, fault.Invalid, "That is %s, and not a team.", w.label())
	}
	return w, err
}

// WorkspacesByID returns those of the workspaces that are not deleted.
func (s *Service) WorkspacesByID(
	ctx context.Context, caller account.Caller, ids ...int64,
) (map[int64]*Workspace, error) {
	if err := caller.RequireAdmin(); err != nil {
		return nil, err
	}
	found, err := readWorkspaces(ctx, s.DB.Read, s.DB.Read.User.Query().Where(database.In(entuser.FieldID, ids)))
	byID := make(map[int64]*Workspace, len(found))
	for _, w := range found {
		byID[w.ID] = w
	}
	return byID, err
}

// Workspaces returns a page of the teams whose name contains search, newest first, and of personal workspaces too if
// those are asked for.
func (s *Service) Workspaces(
	ctx context.Context, caller account.Caller, search string, includePersonal bool, request pagination.Request,
) (none pagination.Page[Workspace], _ error) {
	if err := caller.RequireAdmin(); err != nil {
		return none, err
	}
	search, err := parseSearch(search)
	if err != nil {
		return none, err
	}
	matches, err := s.teamsNamed(ctx, text.Fold(search))
	if err != nil {
		return none, err
	}
	if includePersonal {
		matches = entuser.Or(matches, accountsNamed(search))
	}
	all := s.DB.Read.User.Query().Where(entuser.Deleted(false), matches)
	order := orderByID("WORKSPACES", true, func(w *Workspace) int64 { return w.ID })
	return listPage(caller, all, order, request,
		func(q *ent.UserQuery, window func(*entsql.Selector)) ([]*Workspace, error) {
			q.Modify(window)
			return readWorkspaces(ctx, s.DB.Read, q)
		})
}

// teamsNamed is the condition on the placeholders of the teams whose name contains folded. The names are compared
// here, because the engines fold letter case differently.
func (s *Service) teamsNamed(ctx context.Context, folded string) (predicate.User, error) {
	if folded == "" {
		return entuser.Team(true), nil
	}
	rows, err := s.DB.Query(ctx, `SELECT id, name FROM workspaces WHERE name <> ''`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var ids []int64
	for rows.Next() {
		var team ent.Workspace
		if err := rows.Scan(&team.ID, &team.Name); err != nil {
			return nil, err
		}
		if strings.Contains(text.Fold(team.Name), folded) {
			ids = append(ids, team.ID)
		}
	}
	return database.In(entuser.FieldID, ids), rows.Err()
}

// Members returns the members or only the owners, oldest first, with their accounts. It has no caller to check, so
// pass only a workspace that this service returned.
func (s *Service) Members(ctx context.Context, w *Workspace, onlyOwners bool) ([]*ent.Member, error) {
	if w.Personal {
		return []*ent.Member{{Role: account.Owner, Edges: ent.MemberEdges{User: w.Row}}}, nil
	}
	query := s.DB.Read.Member.Query().Where(member.WorkspaceID(w.ID))
	if onlyOwners {
		query.Where(member.RoleEQ(account.Owner))
	}
	members, err := query.Order(member.ByID()).WithUser().All(ctx)
	// An account can be deleted between the queries.
	return slices.DeleteFunc(members, func(m *ent.Member) bool { return m.Edges.User == nil }), err
}

// MemberCount counts a workspace's members. Like Members, it has no caller to check.
func (s *Service) MemberCount(ctx context.Context, w *Workspace) (int64, error) {
	if w.Personal {
		return 1, nil
	}
	n, err := s.DB.Read.Member.Query().Where(member.WorkspaceID(w.ID)).Count(ctx)
	return int64(n), err
}

func isEnabledOwner() predicate.Member {
	return member.And(member.RoleEQ(account.Owner), member.HasUserWith(entuser.Disabled(false)))
}

// SoleOwnerOf returns the teams that a user owns, and that have no other enabled owner. It has no caller to check, so
// pass only a user that this service returned.
func (s *Service) SoleOwnerOf(ctx context.Context, user *ent.User) ([]*Workspace, error) {
	hasOtherOwner := entworkspace.HasMembersWith(isEnabledOwner(), member.UserIDNEQ(user.ID))
	ids, err := s.DB.Read.Member.Query().Where(member.UserID(user.ID), member.RoleEQ(account.Owner)).
		QueryWorkspace().Where(entworkspace.Not(hasOtherOwner)).IDs(ctx)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	teams := s.DB.Read.User.Query().Where(database.In(entuser.FieldID, ids)).Order(entuser.ByID())
	return readWorkspaces(ctx, s.DB.Read, teams)
}
