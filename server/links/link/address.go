package link

import (
	"context"
	"net/url"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// linkAt returns the id of anybody's link at the address, or 0. As for a visitor, a trailing plus asks for a preview
// unless it is part of a code.
func (s *Service) linkAt(ctx context.Context, domainName, address string) (int64, error) {
	code, err := s.findCode(ctx, domainName, address)
	if previewed, hasPlus := strings.CutSuffix(address, "+"); hasPlus && code == nil && err == nil {
		code, err = s.findCode(ctx, domainName, previewed)
	}
	if code == nil {
		return 0, err
	}
	return code.LinkID, nil
}

// findCode returns the code or tombstone that an address reaches, or nil.
func (s *Service) findCode(ctx context.Context, domainName, address string) (*ent.Code, error) {
	for _, tried := range append([]string{address}, shortcode.Alternatives(address)...) {
		if !shortcode.CouldBeCode(tried) {
			continue
		}
		related, err := s.db.Read.Code.Query().Where(relatedTo(codeAt(domainName, tried))).All(ctx)
		if code := matchCode(tried, codesInGroup(domainName, tried, related)); code != nil || err != nil {
			return code, err
		}
	}
	return nil, nil
}

// addressIn returns the address in what follows the first slash of a short URL, or "" if that is badly escaped.
func addressIn(path string) string {
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	address, _ := url.PathUnescape(strings.TrimPrefix(path, "l/"))
	return address
}

// linksAtPath returns the ids of anybody's links, on any domain, whose code a word of a search names as a path or a
// preview, such as /sale or sale+. Like the rest of a search, it ignores letter case.
func (s *Service) linksAtPath(ctx context.Context, word string) (ids []int64, _ error) {
	if !strings.HasPrefix(word, "/") && !strings.HasSuffix(word, "+") {
		return nil, nil
	}
	address := addressIn(strings.TrimPrefix(domain.TrimBasePath(s.domains.ForHost("").Path, word), "/"))
	if !shortcode.CouldBeCode(address) {
		return nil, nil
	}
	families := append(s.FamiliesOf(address), s.FamiliesOf(strings.TrimSuffix(address, "+"))...)
	err := s.db.Read.Code.Query().Where(database.In(entcode.FieldFamily, families), entcode.LinkIDNotNil()).
		Select(entcode.FieldLinkID).Scan(ctx, &ids)
	return ids, err
}

// hasWordOrID is the condition for a word of a search, given the result of linksAtPath.
func hasWordOrID(word string, ids []int64) predicate.Link {
	if len(ids) == 0 {
		return search.HasWords(word)
	}
	return entlink.Or(database.In(entlink.FieldID, ids), search.HasWords(word))
}

// searchByPaths returns the owner's links that one of the words names as a path, and that match all the others too.
func (s *Service) searchByPaths(ctx context.Context, ownerID int64, words []string) ([]int64, error) {
	var named []int64
	links := s.db.Read.Link.Query().Where(entlink.OwnerID(ownerID))
	for _, word := range words {
		ids, err := s.linksAtPath(ctx, word)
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
