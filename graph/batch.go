package graph

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/links/link"
)

func (m mutation) LinksCreate(
	ctx context.Context, inputs []*link.CreateInput, requestKey *string,
) (*model.LinksCreatePayload, error) {
	results, err := m.Links.Create(ctx, callerOf(ctx), orZero(requestKey), inputs...)
	payloads, userErrors, err := batchPayloads(ctx, results, err, createPayload)
	return &model.LinksCreatePayload{Results: payloads, UserErrors: userErrors}, err
}

func (m mutation) LinksSetEnabled(ctx context.Context, ids []string, enabled bool) (*model.LinksPayload, error) {
	results, err := m.Links.SetEnabled(ctx, callerOf(ctx), rowIDs(ids...), enabled)
	return linksPayload(ctx, results, err)
}

func (m mutation) LinksSetArchived(ctx context.Context, ids []string, archived bool) (*model.LinksPayload, error) {
	results, err := m.Links.SetArchived(ctx, callerOf(ctx), rowIDs(ids...), archived)
	return linksPayload(ctx, results, err)
}

func (m mutation) LinksTag(ctx context.Context, ids, add, remove []string) (*model.LinksPayload, error) {
	results, err := m.Links.AddAndRemoveTags(ctx, callerOf(ctx), rowIDs(ids...), add, remove)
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
	payloads, userErrors, err := batchPayloads(ctx, results, err, purgePayload)
	return &model.LinksPurgePayload{Results: payloads, UserErrors: userErrors}, err
}

func linksPayload(ctx context.Context, results []link.Result, err error) (*model.LinksPayload, error) {
	payloads, userErrors, err := batchPayloads(ctx, results, err, linkPayload)
	return &model.LinksPayload{Results: payloads, UserErrors: userErrors}, err
}

// batchPayloads returns a payload for each result, or else what was wrong with the whole call.
func batchPayloads[P any](
	ctx context.Context, results []link.Result, err error, payload func(link.Result) (P, error),
) ([]P, []*model.UserError, error) {
	if err != nil {
		userErrors, err := model.UserErrors(err)
		return nil, userErrors, err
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
