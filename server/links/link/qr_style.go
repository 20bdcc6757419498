package link

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/picture"
	"github.com/linnetlinks/linnet/server/links/qr"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// QRStyle is the colours and the logo of QR codes.
type QRStyle struct {
	Foreground, Background string
	// LogoID is an image's id, or "" for no logo.
	LogoID   string
	LogoSize int
}

var plainQRStyle = QRStyle{Foreground: qr.Black, Background: qr.White, LogoSize: qr.DefaultLogoSize}

// QRStyleInput changes a style. A nil field is kept.
type QRStyleInput struct {
	Foreground, Background, LogoID *string
	LogoSize                       *int
}

func (in QRStyleInput) appliedTo(base QRStyle) QRStyle {
	return QRStyle{
		Foreground: *cmp.Or(in.Foreground, &base.Foreground),
		Background: *cmp.Or(in.Background, &base.Background),
		LogoID:     *cmp.Or(in.LogoID, &base.LogoID),
		LogoSize:   *cmp.Or(in.LogoSize, &base.LogoSize),
	}
}

// SavedQRStyle returns the style of the caller's workspace, which is plain until one is saved.
func (s *Service) SavedQRStyle(ctx context.Context, caller account.Caller) (*QRStyle, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	const query = `SELECT foreground, background, logo_id, logo_size FROM qr_styles WHERE owner_id = $1`
	rows, err := s.db.Query(ctx, query, caller.OwnerID())
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	style := plainQRStyle
	if !rows.Next() {
		return &style, rows.Err()
	}
	return &style, rows.Scan(&style.Foreground, &style.Background, &style.LogoID, &style.LogoSize)
}

// SaveQRStyle replaces the style of the caller's workspace. A nil field is as in a plain code.
func (s *Service) SaveQRStyle(ctx context.Context, caller account.Caller, in QRStyleInput) error {
	if err := caller.RequireRole(account.Owner); err != nil {
		return err
	}
	if err := s.takeEdits(caller, 1); err != nil {
		return err
	}
	style := in.appliedTo(plainQRStyle)
	colors, err := s.tryQRStyle(ctx, caller, style)
	if err != nil {
		return err
	}
	id := caller.OwnerID()
	return s.write(ctx, caller, func(u *unitOfWork) error {
		if err := confirmRole(ctx, u.tx.Client, caller, account.Owner); err != nil {
			return err
		}
		if err := picture.Use(ctx, u.tx, fmt.Sprint("qr:", id), id, style.LogoID); err != nil {
			return logoFault(err)
		}
		return u.tx.Upsert(ctx, "qr_styles", []string{"owner_id"}, []database.Row{{
			"owner_id": id, "foreground": colors.Foreground(), "background": colors.Background(),
			"logo_id": style.LogoID, "logo_size": style.LogoSize,
		}})
	})
}

// tryQRStyle draws an address like those that the workspace's new links get, since a logo's fit depends on the length.
func (s *Service) tryQRStyle(ctx context.Context, caller account.Caller, style QRStyle) (qr.Colors, error) {
	defaults, err := s.DefaultsOf(ctx, caller)
	if err != nil {
		return qr.Colors{}, err
	}
	drawing := qr.Style{Format: qr.SVG, Size: 1024, ErrorCorrection: "MEDIUM"}
	drawing.Colors, drawing.Logo, err = s.parseQRStyle(ctx, caller, style, 1)
	if err != nil {
		return qr.Colors{}, err
	}
	address := s.domains.URL(s.domains.ForHost(defaults.Host).Name) + "/" + strings.Repeat("x", s.codeLength)
	_, err = s.drawer.Draw(ctx, drawing, "", address)
	return drawing.Colors, err
}

// parseQRStyle checks a style, and loads its logo for n codes. The logo may be nil.
func (s *Service) parseQRStyle(
	ctx context.Context, caller account.Caller, style QRStyle, n int,
) (qr.Colors, *qr.Logo, error) {
	colors, err := qr.ParseColors(style.Foreground, style.Background)
	if err := cmp.Or(err, qr.CheckLogoSize(style.LogoSize)); err != nil || style.LogoID == "" {
		return colors, nil, err
	}
	image, err := s.images.Get(ctx, caller.OwnerID(), style.LogoID)
	if err != nil {
		return colors, nil, logoFault(err)
	}
	logo, err := qr.NewLogo(image.Content, style.LogoSize, n)
	return colors, logo, err
}

func logoFault(err error) error {
	if fault.Is(err, fault.NotFound) {
		return fault.WithField("logoId", err)
	}
	return err
}
