package graph

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/link"
	"github.com/linnetlinks/linnet/server/page"
)

func (q query) Link(ctx context.Context, id string) (*ent.Link, error) {
	return q.Parts.Links.Get(ctx, callerOf(ctx), model.RowID(id))
}

func (q query) LinkByCode(ctx context.Context, code string) (*ent.Link, error) {
	return q.Parts.Links.ByCode(ctx, callerOf(ctx), code)
}

func (q query) Links(ctx context.Context, first *int, after *string, last *int, before *string, orderBy link.Order) (*model.LinkConnection, error) {
	list, err := q.Parts.Links.List(ctx, callerOf(ctx), orderBy, page.Request{First: first, After: after, Last: last, Before: before})
	if err != nil {
		return nil, err
	}
	return model.Connect(list.Page, list.TotalCount), nil
}

func (m mutation) LinkCreate(ctx context.Context, input model.LinkCreateInput) (*model.LinkCreatePayload, error) {
	made, created, err := m.Links.Create(ctx, callerOf(ctx), link.Draft{
		URL:       input.URL,
		Alias:     orZero(input.Alias),
		Title:     orZero(input.Title),
		ExpiresAt: input.ExpiresAt,
		Reuse:     input.Reuse,
	})
	mistakes, err := model.UserErrors(err)
	return &model.LinkCreatePayload{Link: made, Created: created, UserErrors: mistakes}, err
}

func (m mutation) LinkSetEnabled(ctx context.Context, id string, enabled bool) (*model.LinkPayload, error) {
	return linkPayload(m.Links.SetEnabled(ctx, callerOf(ctx), model.RowID(id), enabled))
}

func linkPayload(changed *ent.Link, err error) (*model.LinkPayload, error) {
	if err != nil {
		mistakes, err := model.UserErrors(err)
		return &model.LinkPayload{UserErrors: mistakes}, err
	}
	return &model.LinkPayload{Link: changed}, nil
}

func (s subscription) LinkClicks(ctx context.Context, linkIDs []string) (<-chan []*ent.Link, error) {
	return s.Live.Subscribe(ctx, callerOf(ctx), rowIDs(linkIDs))
}

type linkFields struct{ *Parts }

func (f linkFields) ShortURL(_ context.Context, l *ent.Link) (string, error) {
	return f.Links.ShortURL(l.PrimaryCode), nil
}

func (linkFields) Title(_ context.Context, l *ent.Link) (*string, error) { return orNull(l.Title), nil }

func (f linkFields) Status(_ context.Context, l *ent.Link) (link.Status, error) {
	return f.Links.Status(l), nil
}

func (linkFields) LastClickedAt(_ context.Context, l *ent.Link) (*time.Time, error) {
	return database.UnlessNever(l.LastClickedAt), nil
}
