package link

import (
	"context"
	"fmt"

	"github.com/linnetlinks/linnet/ent"
)

// externalKey is the fingerprint of an external id that a link has.
func externalKey(externalID string) int64 { return hashText("external id " + externalID) }

// externalCodeKey is the fingerprint of an external id and a code that one link has.
func externalCodeKey(externalID string, code *ent.Code) int64 {
	return hashText(fmt.Sprintf("code %d of %s", exactCodeKey(code), externalID))
}

func (f fingerprints) addExternalID(l *ent.Link) {
	if l.ExternalID == "" {
		return
	}
	urlHash := hashText(l.URL)
	f[externalKey(l.ExternalID)] = urlHash
	for _, code := range l.Edges.Codes {
		f[externalCodeKey(l.ExternalID, code)] = urlHash
	}
}

// readHolders reads the stored links that have the rows' external ids.
func (b *importBatch) readHolders(ctx context.Context, rows []*ImportRow) error {
	links := make([]*ent.Link, len(rows))
	for i, row := range rows {
		links[i] = row.Link
	}
	return b.readExternalIDs(ctx, links...)
}

// holderDestination returns the hash of the destination of the link that has the external id.
func (b *importBatch) holderDestination(externalID string) (urlHash int64, taken bool) {
	if holder := b.externalIDs[externalID]; holder != nil {
		return holder.URLHash, true
	}
	return b.lookUp(externalKey(externalID))
}

// holderHasCode reports whether the link with the external id has exactly this code.
func (b *importBatch) holderHasCode(externalID string, code *ent.Code) bool {
	if own := b.ownLinkWith(code); own != nil {
		return own.ExternalID == externalID
	}
	_, found := b.lookUp(externalCodeKey(externalID, code))
	return found
}

// classifyExternal is classify for a link with an external id. Like a code, the id names one link and its destination.
func (b *importBatch) classifyExternal(l *ent.Link) (Outcome, string) {
	codes, urlHash := l.Edges.Codes, hashText(l.URL)
	heldHash, taken := b.holderDestination(l.ExternalID)
	switch {
	case taken && heldHash != urlHash:
		return Conflict, fmt.Sprintf("The external id “%s” %s.", l.ExternalID, conflictDestination)
	case taken && len(codes) == 0:
		return Existing, ""
	case taken && !b.holderHasCode(l.ExternalID, codes[0]):
		return Conflict, fmt.Sprintf("The external id “%s” is yours already, on a link without the code “%s”.",
			l.ExternalID, codes[0].Text)
	case len(codes) == 0:
		return New, ""
	}
	outcome, reason := b.classifyCodes(codes, urlHash)
	if outcome == Existing && !taken {
		return Conflict, fmt.Sprintf("You have this link, but without the external id “%s”. "+
			"An import changes no link, so set the id yourself.", l.ExternalID)
	}
	return outcome, reason
}
