package graph

import (
	"context"

	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/identity/account"
)

func (m mutation) WorkspaceDefaultsSet(
	ctx context.Context, input model.LinkDefaultsInput,
) (*model.WorkspacePayload, error) {
	caller := callerOf(ctx)
	if err := m.Links.SetDefaults(ctx, caller, input.Domain, input.ForwardQuery); err != nil {
		return workspacePayload(nil, err)
	}
	return &model.WorkspacePayload{Workspace: new(caller.Workspace())}, nil
}

func (f workspaceFields) Defaults(ctx context.Context, w *account.Workspace) (*model.LinkDefaults, error) {
	defaults, err := f.Links.DefaultsOf(ctx, callerOf(ctx).In(*w))
	return &model.LinkDefaults{Domain: defaults.Host, ForwardQuery: defaults.ForwardQuery}, err
}
