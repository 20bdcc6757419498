package graph

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

func (q query) Tags(
	ctx context.Context, first *int, after *string, last *int, before, search *string,
) (*model.TagConnection, error) {
	page := pagination.Request{First: first, After: after, Last: last, Before: before}
	return model.NewConnection(q.Options.Links.Tags(ctx, callerOf(ctx), orZero(search), page))
}

func (m mutation) TagRename(ctx context.Context, name, newName string) (*model.TagPayload, error) {
	return tagPayload(m.Links.RenameTag(ctx, callerOf(ctx), name, newName))
}

func (m mutation) TagMerge(ctx context.Context, names []string, into string) (*model.TagPayload, error) {
	return tagPayload(m.Links.MergeTags(ctx, callerOf(ctx), names, into))
}

func (m mutation) TagSetColor(ctx context.Context, name string, color link.TagColor) (*model.TagPayload, error) {
	return tagPayload(m.Links.SetTagColor(ctx, callerOf(ctx), name, color))
}

func (m mutation) TagDelete(ctx context.Context, name string) (*model.TagPayload, error) {
	return tagPayload(nil, m.Links.DeleteTag(ctx, callerOf(ctx), name))
}

type tagFields struct{}

func (tagFields) Color(_ context.Context, tag *ent.Tag) (link.TagColor, error) {
	return link.ColorOf(tag), nil
}

func tagPayload(tag *ent.Tag, err error) (*model.TagPayload, error) {
	userErrors, err := model.UserErrors(err)
	return &model.TagPayload{Tag: tag, UserErrors: userErrors}, err
}
