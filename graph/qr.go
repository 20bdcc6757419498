package graph

import (
	"context"

	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/qr"
	"github.com/linnetlinks/linnet/server/platform/null"
)

func (m mutation) LinkQRCode(ctx context.Context, id string, input link.QRInput) (*model.FilePayload, error) {
	return filePayload(m.Links.QRCode(ctx, callerOf(ctx), model.RowID(id), input))
}

func (m mutation) LinksQRArchive(ctx context.Context, ids []string, input link.QRInput) (*model.FilePayload, error) {
	return filePayload(m.Links.QRArchive(ctx, callerOf(ctx), rowIDs(ids...), input))
}

func filePayload(file *qr.File, err error) (*model.FilePayload, error) {
	userErrors, err := model.UserErrors(err)
	return &model.FilePayload{File: file, UserErrors: userErrors}, err
}

func (m mutation) LinksQRCodes(
	ctx context.Context, ids, channels []string, input link.QRInput,
) (*model.QRCodesPayload, error) {
	codes, err := m.Links.QRCodes(ctx, callerOf(ctx), rowIDs(ids...), channels, input)
	userErrors, err := model.UserErrors(err)
	return &model.QRCodesPayload{QRCodes: codes, UserErrors: userErrors}, err
}

func (m mutation) WorkspaceQRStyleSet(ctx context.Context, input link.QRStyleInput) (*model.WorkspacePayload, error) {
	caller := callerOf(ctx)
	if err := m.Links.SaveQRStyle(ctx, caller, input); err != nil {
		return workspacePayload(nil, err)
	}
	return &model.WorkspacePayload{Workspace: new(caller.Workspace())}, nil
}

func (f workspaceFields) QRStyle(ctx context.Context, w *account.Workspace) (*model.QRStyle, error) {
	style, err := f.Links.SavedQRStyle(ctx, callerOf(ctx).In(*w))
	if err != nil {
		return nil, err
	}
	return &model.QRStyle{
		Foreground: style.Foreground, Background: style.Background,
		LogoID: null.IfZero(style.LogoID), LogoSize: style.LogoSize,
	}, nil
}
