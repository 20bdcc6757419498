package link

import (
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

func (s *Service) selectForRange(ctx context.Context, caller account.Caller, q RangeQuery) (*selection, error) {
	if len(q.AnyTags) == 1 { // The filter knows how many links have one tag.
		q.Tags, q.AnyTags = slices.Concat(q.Tags, q.AnyTags), nil
	}
	sel, err := s.selectLinks(ctx, caller, q.Filter)
	if err != nil {
		return nil, err
	}
	if q.WithoutUsedUp {
		sel.add(belowCap)
	}
	if q.WithoutExpired {
		sel.add(beforeExpiry(s.now()))
	}
	if err := sel.keepAnyTags(ctx, q.AnyTags); err != nil {
		return nil, err
	}
	if err := sel.dropAnyTags(ctx, q.WithoutAnyTags); err != nil {
		return nil, err
	}
	return sel, sel.dropAllTags(ctx, q.WithoutAllTags)
}

func (sel *selection) keepAnyTags(ctx context.Context, names []string) error {
	ids, named, err := sel.tagIDs(ctx, names)
	if err != nil || named == 0 {
		return err
	}
	sel.add(sel.hasAnyTag(ids...))
	if sel.restricted {
		return nil
	}
	statement, args := sel.taggingsOf(ids).Limit(maxProbeIDs + 1).Query()
	linkIDs, err := database.QueryColumn[int64](ctx, sel.db, statement, args...)
	sel.restrictToIDs(linkIDs)
	return err
}

func (sel *selection) dropAnyTags(ctx context.Context, names []string) error {
	ids, _, err := sel.tagIDs(ctx, names)
	if len(ids) > 0 {
		sel.add(entlink.Not(sel.hasAnyTag(ids...)))
	}
	return err
}

func (sel *selection) dropAllTags(ctx context.Context, names []string) error {
	ids, named, err := sel.tagIDs(ctx, names)
	if len(ids) == 0 || len(ids) < named { // No link has a tag that does not exist.
		return err
	}
	var hasEach []predicate.Link
	for _, id := range ids {
		hasEach = append(hasEach, sel.hasAnyTag(id))
	}
	sel.add(entlink.Not(entlink.And(hasEach...)))
	return nil
}

// tagIDs returns the ids of those tags that exist, and how many different ones were named.
func (sel *selection) tagIDs(ctx context.Context, names []string) (ids []int64, named int, _ error) {
	names, err := parseTags("tags", names)
	if err != nil || names == nil {
		return nil, 0, err
	}
	ids, err = tagsOf(sel.db.Read, sel.caller).Where(database.In(enttag.FieldKey, tagKeys(names))).IDs(ctx)
	return ids, len(names), err
}

func (sel *selection) taggingsOf(tagIDs []int64) *entsql.Selector {
	taggings := sel.db.Builder().Select(tagging.FieldLinkID).From(entsql.Table(tagging.Table))
	database.In(tagging.FieldTagID, tagIDs)(taggings)
	return taggings
}

func (sel *selection) hasAnyTag(tagIDs ...int64) predicate.Link {
	return func(links *entsql.Selector) {
		sameLink := entsql.ColumnsEQ(tagging.FieldLinkID, links.C(entlink.FieldID))
		links.Where(entsql.Exists(sel.taggingsOf(tagIDs).Where(sameLink)))
	}
}
