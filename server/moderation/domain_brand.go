package moderation

import (
	"context"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/picture"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxBrandNameLength = 64
	maxPrivacyURLBytes = 2048
)

// BrandEdit is a change to a domain's brand. A nil field is kept, and an empty one is cleared.
type BrandEdit struct{ Name, Color, LogoID, PrivacyURL *string }

// editBrand checks an edit and adds it to a domain's update. A new logo must be of the caller's workspace.
func (s *Service) editBrand(
	ctx context.Context, tx *database.Tx, caller account.Caller, row *ent.Domain, update *ent.DomainUpdateOne,
	edit BrandEdit,
) error {
	if edit.Name != nil {
		name, err := text.SingleLine("brandName", "name", *edit.Name, maxBrandNameLength)
		if err != nil {
			return err
		}
		update.SetBrandName(name)
	}
	if edit.Color != nil {
		color, err := domain.ParseColor("brandColor", *edit.Color)
		if err != nil {
			return err
		}
		update.SetBrandColor(color)
	}
	privacyURL, err := s.parsePrivacyURL(edit.PrivacyURL, row.PrivacyURL)
	if err != nil {
		return err
	}
	update.SetNillablePrivacyURL(privacyURL).SetNillableLogoID(edit.LogoID)
	if edit.LogoID == nil {
		return nil
	}
	return fault.WithField("logoId", useLogo(ctx, tx, row, caller.OwnerID(), *edit.LogoID))
}

func useLogo(ctx context.Context, tx *database.Tx, row *ent.Domain, ownerID int64, imageID string) error {
	return picture.Use(ctx, tx, "domain:"+row.Host, ownerID, imageID)
}

func (s *Service) parsePrivacyURL(raw *string, stored string) (*string, error) {
	const field = "privacyUrl"
	address, err := s.parseDomainDestination(field, raw, stored, nil)
	switch {
	case err != nil || address == nil || *address == "":
		return address, err
	case !strings.HasPrefix(*address, "https://") && !strings.HasPrefix(*address, "http://"):
		return nil, fault.At(field, fault.Invalid, "The privacy link must be a web page, with http or https.")
	case len(*address) > maxPrivacyURLBytes:
		return nil, fault.At(field, fault.Invalid, "The privacy link can have at most 2,048 bytes.")
	default:
		return address, nil
	}
}
