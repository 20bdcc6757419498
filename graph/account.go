package graph

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/account"
)

func (query) Viewer(ctx context.Context) (*ent.User, error) { return callerOf(ctx).User, nil }

func (m mutation) SignUp(ctx context.Context, input model.SignUpInput) (*model.SessionPayload, error) {
	grant, err := m.Accounts.SignUp(ctx, account.SignUp{
		Username:   input.Username,
		Password:   input.Password,
		Invitation: orZero(input.Invitation),
		Trial:      clientOf(ctx).trial,
	})
	return sessionPayload(ctx, grant, err)
}

func (m mutation) SignIn(ctx context.Context, input model.SignInInput) (*model.SessionPayload, error) {
	grant, err := m.Accounts.SignIn(ctx, input.Username, input.Password)
	return sessionPayload(ctx, grant, err)
}

func sessionPayload(ctx context.Context, grant account.Grant, err error) (*model.SessionPayload, error) {
	if err != nil {
		mistakes, err := model.UserErrors(err)
		return &model.SessionPayload{UserErrors: mistakes}, err
	}
	clientOf(ctx).keepSession(grant)
	return &model.SessionPayload{Token: &grant.Token, User: grant.User}, nil
}

func (m mutation) SignOut(ctx context.Context) (*model.SignOutPayload, error) {
	if err := m.Accounts.SignOut(ctx, callerOf(ctx)); err != nil {
		return nil, err
	}
	clientOf(ctx).forgetSession()
	return &model.SignOutPayload{}, nil
}
