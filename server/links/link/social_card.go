package link

import (
	"strings"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// How many characters a social card's title and description can have.
const (
	MaxCardTitleLength       = 200
	MaxCardDescriptionLength = 500
)

const (
	maxCardImageBytes = 2048
	cardImageField    = "socialCard.imageUrl"
)

// parseCard returns a card in its stored form, which is nil for an empty one. Copies of a link share its card, so the
// one that is given stays as it is.
func parseCard(given *schema.SocialCard) (_ *schema.SocialCard, err error) {
	if given == nil {
		return nil, nil
	}
	var card schema.SocialCard
	card.Title, err = text.SingleLine("socialCard.title", "card's title", given.Title, MaxCardTitleLength)
	if err != nil {
		return nil, err
	}
	card.Description, err = text.SingleLine(
		"socialCard.description", "card's description", given.Description, MaxCardDescriptionLength)
	if err != nil {
		return nil, err
	}
	card.ImageURL, err = parseCardImage(given.ImageURL)
	if err != nil || card == (schema.SocialCard{}) {
		return nil, err
	}
	return &card, nil
}

func parseCardImage(raw string) (address string, err error) {
	address = strings.TrimSpace(raw)
	if address != "" && len(address) <= maxCardImageBytes {
		address, err = destination.ParseWeb(address) // Escaping can make it longer.
	}
	if len(address) > maxCardImageBytes {
		return "", fault.At(cardImageField, fault.Invalid,
			"The picture's address is %d bytes long; the limit is 2,048.", len(address))
	}
	return address, fault.WithField(cardImageField, err)
}
