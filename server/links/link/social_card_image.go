package link

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/links/picture"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// cardImage returns the address of the picture on the link's card, or "". The link may be nil.
func cardImage(l *ent.Link) string {
	if l == nil || l.SocialCard == nil {
		return ""
	}
	return l.SocialCard.ImageURL
}

// cardImageRows is how many rows take as long to write as it takes to record the use of an uploaded picture.
func cardImageRows(l *ent.Link) int {
	if strings.Contains(cardImage(l), picture.Path) {
		return 4
	}
	return 0
}

// refuseListedCardImage returns a fault if the link's picture is on a blocked host, unless it is the accepted one that
// the link had before.
func (s *Service) refuseListedCardImage(l *ent.Link, accepted string) error {
	address := cardImage(l)
	if address == "" || address == accepted {
		return nil
	}
	if reason := s.blocklist.Reason(address); reason != "" {
		return fault.At(cardImageField, fault.Blocked, "%s", reason)
	}
	return nil
}

// checkCardImage is refuseListedCardImage for a picture that somebody has just chosen, which must also exist if it is
// an upload. A revert does not check that it exists, and an import checks nothing, so that a missing picture does not
// cost a link its other settings. The blocklist is asked again when the card is sent.
func (s *Service) checkCardImage(ctx context.Context, l *ent.Link, accepted string) error {
	address := cardImage(l)
	if address == "" || address == accepted {
		return nil
	}
	if id, isUpload := s.images.IDOf(address); isUpload {
		_, err := s.images.Find(ctx, id)
		if errors.Is(err, picture.ErrNotFound) {
			return fault.WithField(cardImageField, err)
		}
		if err != nil {
			return err
		}
	}
	return s.refuseListedCardImage(l, accepted)
}

// storeCardImages records which uploads the cards now show, so that those are not removed. Another workspace's upload
// is not recorded, or one account could keep another's storage in use.
func (u *unitOfWork) storeCardImages(ctx context.Context) error {
	for _, p := range u.pending {
		was, is := cardImage(p.before), cardImage(p.link)
		if was == is {
			continue
		}
		id, isUpload := u.images.IDOf(is)
		if !isUpload && !strings.Contains(was, picture.Path) {
			continue
		}
		user := "link:" + strconv.FormatInt(p.link.ID, 10)
		err := picture.Use(ctx, u.tx, user, p.link.OwnerID, id)
		if errors.Is(err, picture.ErrNotFound) {
			err = picture.Use(ctx, u.tx, user, p.link.OwnerID, "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}
