package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/moderation"
)

func (q query) Domains(ctx context.Context) ([]*model.Domain, error) {
	return each(q.Options.Domains.All(), domainOf), callerOf(ctx).RequireSignIn()
}

func (m mutation) DomainAdd(ctx context.Context, host string) (*model.DomainPayload, error) {
	return domainPayload(m.Admin.AddDomain(ctx, callerOf(ctx), host))
}

func (m mutation) DomainUpdate(
	ctx context.Context, host string, input model.DomainUpdateInput,
) (*model.DomainPayload, error) {
	// An omitted URL stays as it is, and null clears it.
	urlEdit := func(input graphql.Omittable[*string]) *string {
		if value, ok := input.ValueOK(); ok {
			return new(orZero(value))
		}
		return nil
	}
	edit := moderation.DomainEdit{
		RootURL:     urlEdit(input.RootURL),
		NotFoundURL: urlEdit(input.NotFoundURL),
		Retired:     input.Retired,
	}
	return domainPayload(m.Admin.UpdateDomain(ctx, callerOf(ctx), host, edit))
}

func (m mutation) DomainRemove(ctx context.Context, host string) (*model.AdminPayload, error) {
	return adminPayload(m.Admin.RemoveDomain(ctx, callerOf(ctx), host))
}

func domainOf(d *domain.Domain) *model.Domain {
	return &model.Domain{
		Host:        d.Host,
		URL:         d.URL,
		Default:     d.Name == "",
		Retired:     d.Retired,
		Used:        d.Used,
		RootURL:     orNull(d.RootURL),
		NotFoundURL: orNull(d.NotFoundURL),
	}
}

func domainPayload(d *domain.Domain, err error) (*model.DomainPayload, error) {
	if err == nil {
		return &model.DomainPayload{Domain: domainOf(d)}, nil
	}
	userErrors, err := model.UserErrors(err)
	return &model.DomainPayload{UserErrors: userErrors}, err
}
