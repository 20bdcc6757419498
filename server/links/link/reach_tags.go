package link

import (
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/credential"
	entlink "github.com/linnetlinks/linnet/ent/link"
	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// changeTags completes the refusal of a limited token that renames, merges, colours or deletes a tag.
const changeTags = "change a tag for the whole workspace. It can add tags to its links, and take them off"

// visibleTags selects the tags of the links that the caller reaches. Their counts need countInReach.
func (s *Service) visibleTags(caller account.Caller) *ent.TagQuery {
	tags := tagsOf(s.db.Read, caller)
	if !caller.Reach().Limited() {
		return tags
	}
	return tags.Where(func(tags *entsql.Selector) {
		used := s.db.Builder().Select(tagging.FieldTagID).From(entsql.Table(tagging.Table)).
			Where(entsql.In(tagging.FieldLinkID, IDsInReach(caller, tags.Dialect())))
		tags.Where(entsql.In(tags.C(enttag.FieldID), used))
	})
}

// countInReach replaces the tags' stored counts, which are the workspace's, by those of the caller's links.
func (s *Service) countInReach(ctx context.Context, caller account.Caller, tags []*ent.Tag) error {
	reach := caller.Reach()
	if !reach.Limited() {
		return nil
	}
	byID := map[int64]*ent.Tag{}
	var ids []int64
	for _, tag := range tags {
		if reach.OneDomain || !reach.IsTag(tag.Name) {
			tag.LinkCount, tag.ArchivedCount = 0, 0
			byID[tag.ID], ids = tag, append(ids, tag.ID)
		}
	}
	if ids == nil {
		return nil
	}
	var groups []struct {
		TagID    int64 `json:"tag_id"`
		Archived bool  `json:"archived"`
		Count    int64 `json:"count"`
	}
	err := s.db.Read.Tagging.Query().
		Modify(func(taggings *entsql.Selector) {
			database.In(database.Unindexed(taggings, tagging.FieldTagID), ids)(taggings)
			links := entsql.Table(entlink.Table).As("tagged")
			linkID := taggings.C(tagging.FieldLinkID)
			columns := []string{taggings.C(tagging.FieldTagID), links.C(entlink.FieldArchived)}
			taggings.Join(links).On(linkID, links.C(entlink.FieldID)).
				Where(entsql.In(linkID, IDsInReach(caller, taggings.Dialect()))).
				Where(entsql.IsNull(links.C(entlink.FieldTrashedAt))).
				Select(columns...).AppendSelectExprAs(entsql.Raw("count(*)"), "count").GroupBy(columns...)
		}).Scan(ctx, &groups)
	for _, group := range groups {
		byID[group.TagID].LinkCount += group.Count
		if group.Archived {
			byID[group.TagID].ArchivedCount += group.Count
		}
	}
	return err
}

// retagTokens prepares the workspace's limited tokens for a job that replaces the tags with fromKeys by into. If a tag
// is only renamed, its tokens get the new name. merges says that into will have the links of several tags. A token of
// one of those would gain links, so that is refused: whoever tidies up tags may not know of the token.
func (u *unitOfWork) retagTokens(ctx context.Context, field string, fromKeys []string, into string, merges bool) error {
	if into == "" || fromKeys == nil {
		return nil
	}
	tokens, err := u.tx.Credential.Query().Where(account.TokensIn(u.caller), credential.OnlyTagNotNil()).
		Where(credential.Or(credential.ExpiresAtIsNil(), credential.ExpiresAtGT(u.startedAt))).
		Select(credential.FieldOnlyTag).All(ctx)
	if err != nil {
		return err
	}
	var renamed []string
	for _, token := range tokens {
		key := text.Fold(*token.OnlyTag)
		replaced := slices.Contains(fromKeys, key)
		switch {
		case replaced && !merges:
			renamed = append(renamed, token.ID)
		case replaced || key == text.Fold(into):
			return fault.At(field, fault.Invalid, "An API token is limited to the tag “%s”, and this would give it "+
				"more links. Revoke the token first, or add the tag to the links that it should reach.", *token.OnlyTag)
		}
	}
	return account.RenameTokensTag(ctx, u.tx, renamed, into)
}
