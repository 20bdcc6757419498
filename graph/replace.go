package graph

import (
	"context"

	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/links/link"
)

func replacement(input model.ReplaceInput) link.Replacement {
	return link.Replacement{
		Find:           input.Find,
		Replace:        input.Replace,
		IDs:            rowIDs(input.Ids...),
		Filter:         orZero(input.Filter),
		IgnoreHostCase: input.IgnoreHostCase,
		IncludeTrashed: input.IncludeTrashed,
	}
}

func (q query) LinksReplacePreview(ctx context.Context, input model.ReplaceInput) (*model.ReplacePreview, error) {
	preview, err := q.Options.Links.PreviewReplace(ctx, callerOf(ctx), replacement(input))
	userErrors, err := model.UserErrors(err)
	return &model.ReplacePreview{
		Changed:     preview.Changed,
		Skipped:     preview.Skipped,
		LeftInTrash: preview.LeftInTrash,
		Samples:     preview.Samples,
		UserErrors:  userErrors,
	}, err
}

func (m mutation) LinksReplace(
	ctx context.Context, input model.ReplaceInput, requestKey *string,
) (*model.ReplacePayload, error) {
	return replacePayload(m.Links.Replace(ctx, callerOf(ctx), orZero(requestKey), replacement(input)))
}

func (m mutation) LinksReplaceUndo(
	ctx context.Context, replacementID string, requestKey *string,
) (*model.ReplacePayload, error) {
	return replacePayload(m.Links.UndoReplace(ctx, callerOf(ctx), orZero(requestKey), replacementID))
}

func replacePayload(done link.ReplaceResult, err error) (*model.ReplacePayload, error) {
	userErrors, err := model.UserErrors(err)
	return &model.ReplacePayload{
		ReplacementID: done.ID,
		Changed:       done.Changed,
		Skipped:       done.Skipped,
		SkippedLinks:  done.SkippedLinks,
		LeftInTrash:   done.LeftInTrash,
		UserErrors:    userErrors,
	}, err
}
