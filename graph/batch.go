package graph

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/links/link"
)

func (m mutation) LinksCreate(ctx context.Context, inputs []*model.LinkCreateInput) (*model.LinksCreatePayload, error) {
	results, err := m.Links.Create(ctx, callerOf(ctx), each(inputs, draft)...)
	payloads, mistakes, err := batch(ctx, results, err, createPayload)
	return &model.LinksCreatePayload{Results: payloads, UserErrors: mistakes}, err
}

func (m mutation) LinksSetEnabled(ctx context.Context, ids []string, enabled bool) (*model.LinksPayload, error) {
	results, err := m.Links.SetEnabled(ctx, callerOf(ctx), rowIDs(ids...), enabled)
	return linksPayload(ctx, results, err)
}

func (m mutation) LinksTag(ctx context.Context, ids, add, remove []string) (*model.LinksPayload, error) {
	results, err := m.Links.Retag(ctx, callerOf(ctx), rowIDs(ids...), add, remove)
	return linksPayload(ctx, results, err)
}

func (m mutation) LinksTrash(ctx context.Context, ids []string) (*model.LinksPayload, error) {
	results, err := m.Links.Trash(ctx, callerOf(ctx), rowIDs(ids...))
	return linksPayload(ctx, results, err)
}

func (m mutation) LinksRestore(ctx context.Context, ids []string) (*model.LinksPayload, error) {
	results, err := m.Links.Restore(ctx, callerOf(ctx), rowIDs(ids...))
	return linksPayload(ctx, results, err)
}

func (m mutation) LinksPurge(ctx context.Context, ids []string) (*model.LinksPurgePayload, error) {
	results, err := m.Links.Purge(ctx, callerOf(ctx), rowIDs(ids...))
	payloads, mistakes, err := batch(ctx, results, err, purgePayload)
	return &model.LinksPurgePayload{Results: payloads, UserErrors: mistakes}, err
}

func linksPayload(ctx context.Context, results []link.Result, err error) (*model.LinksPayload, error) {
	payloads, mistakes, err := batch(ctx, results, err, linkPayload)
	return &model.LinksPayload{Results: payloads, UserErrors: mistakes}, err
}

// batch returns a payload for each result, or else what was wrong with the whole call.
func batch[P any](ctx context.Context, results []link.Result, err error, payload func(link.Result) (P, error)) ([]P, []*model.UserError, error) {
	if err != nil {
		mistakes, err := model.UserErrors(err)
		return nil, mistakes, err
	}
	payloads := make([]P, len(results))
	var links []*ent.Link
	for i, result := range results {
		payloads[i], err = payload(result)
		if err != nil {
			return nil, nil, err
		}
		if result.Link != nil {
			links = append(links, result.Link)
		}
	}
	loadTogether(ctx, links)
	return payloads, nil, nil
}
