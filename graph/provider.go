package graph

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/null"
)

func (f instanceFields) Provider(ctx context.Context, _ *model.Instance) (*model.Provider, error) {
	service := f.Options.Provider
	if !service.Settings.Enabled() {
		return nil, nil
	}
	provider := &model.Provider{Name: service.Settings.Name}
	// Contact the provider only if the query selects the problem.
	if slices.Contains(graphql.CollectAllFields(ctx), "problem") {
		provider.Problem = null.IfZero(service.Problem(ctx))
	}
	return provider, nil
}

func (m mutation) IdentityConnectStart(ctx context.Context) (*model.ProviderURLPayload, error) {
	url, err := m.Provider.ConnectURL(callerOf(ctx))
	userErrors, err := model.UserErrors(err)
	return &model.ProviderURLPayload{URL: null.IfZero(url), UserErrors: userErrors}, err
}

func (m mutation) IdentityRemove(ctx context.Context, id string) (*model.AccountPayload, error) {
	return accountPayload(m.Provider.Disconnect(ctx, callerOf(ctx), model.RowID(id)))
}

func (m mutation) GroupRoleSet(ctx context.Context, group string, role account.Role) (*model.WorkspacePayload, error) {
	return workspacePayload(m.Workspaces.SetGroupRole(ctx, callerOf(ctx), group, role))
}

func (m mutation) GroupRoleRemove(ctx context.Context, group string) (*model.WorkspacePayload, error) {
	return workspacePayload(m.Workspaces.RemoveGroupRole(ctx, callerOf(ctx), group))
}

func (f securityFields) Identities(ctx context.Context, _ *model.Security) ([]*ent.Identity, error) {
	return f.Provider.Identities(ctx, callerOf(ctx))
}

func (f workspaceFields) GroupRoles(ctx context.Context, w *account.Workspace) ([]*ent.GroupRole, error) {
	return f.Workspaces.GroupRoles(ctx, callerOf(ctx).In(*w))
}
