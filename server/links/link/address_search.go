package link

import (
	"context"
	"strings"

	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// linksNamedBy returns the ids of anybody's links whose address is a word of a search: a short URL, a path such as
// /sale, or a preview such as sale+. The last two mean any domain and, like the rest of a search, any letter case.
func (s *Service) linksNamedBy(ctx context.Context, word string) (ids []int64, _ error) {
	if short := s.parseShortURL(word); short != nil {
		id, err := s.linkAt(ctx, short.domainName, short.address)
		if id == 0 {
			return nil, err
		}
		return []int64{id}, nil
	}
	if !strings.HasPrefix(word, "/") && !strings.HasSuffix(word, "+") {
		return nil, nil
	}
	address := addressIn(strings.TrimPrefix(domain.TrimBasePath(s.domains.ForHost("").Path, word), "/"))
	if !shortcode.CouldBeCode(address) {
		return nil, nil
	}
	var families []string
	for _, family := range append(s.FamiliesOf(address), s.FamiliesOf(strings.TrimSuffix(address, "+"))...) {
		families = append(families, shortcode.FamiliesIn(shortcode.Group(family))...)
	}
	err := s.db.Read.Code.Query().Where(database.In(entcode.FieldFamily, families), entcode.LinkIDNotNil()).
		Select(entcode.FieldLinkID).Scan(ctx, &ids)
	return ids, err
}

// hasWordOrID is the condition for a word of a search, given the result of linksNamedBy.
func hasWordOrID(word string, ids []int64) predicate.Link {
	if len(ids) == 0 {
		return search.HasWords(word)
	}
	return entlink.Or(database.In(entlink.FieldID, ids), search.HasWords(word))
}

// searchByAddress returns the owner's links that one of the words names, and that match all the others too.
func (s *Service) searchByAddress(ctx context.Context, ownerID int64, words []string) ([]int64, error) {
	var named []int64
	links := s.db.Read.Link.Query().Where(entlink.OwnerID(ownerID))
	for _, word := range words {
		ids, err := s.linksNamedBy(ctx, word)
		if err != nil {
			return nil, err
		}
		named = append(named, ids...)
		links.Where(hasWordOrID(word, ids))
	}
	if named == nil {
		return nil, nil
	}
	return links.Where(database.In(entlink.FieldID, named)).IDs(ctx)
}
