package link

import (
	"context"
	"maps"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// How many tags a link can have, and how many characters each.
const (
	MaxTags      = 50
	MaxTagLength = 64
)

// parseTags returns the names sorted, without blanks and repeats.
func parseTags(field string, names []string) ([]string, error) {
	byKey := map[string]string{}
	for _, name := range names {
		name, err := text.SingleLine(field, "tag", name, MaxTagLength)
		if err != nil {
			return nil, err
		}
		if key := text.Fold(name); key != "" && byKey[key] == "" {
			byKey[key] = name
		}
		if len(byKey) > MaxTags {
			return nil, fault.At(field, fault.Invalid, "A link can have at most %d tags.", MaxTags)
		}
	}
	var sorted []string
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		sorted = append(sorted, byKey[key])
	}
	return sorted, nil
}

func tagKeys(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = text.Fold(name)
	}
	return keys
}

// readTags fills u.tags, with nil for those that do not exist.
func (u *unitOfWork) readTags(ctx context.Context, names []string) error {
	var keys []string
	for _, key := range tagKeys(names) {
		if _, seen := u.tags[key]; !seen {
			keys = append(keys, key)
			u.tags[key] = nil
		}
	}
	if keys == nil {
		return nil
	}
	found, err := tagsOf(u.tx.Client, u.caller).Where(database.In(enttag.FieldKey, keys)).All(ctx)
	for _, tag := range found {
		u.tags[tag.Key] = tag
	}
	return err
}

// useStoredTagNames gives a link's tags the letter case with which their owner first wrote them.
func (u *unitOfWork) useStoredTagNames(ctx context.Context, l *ent.Link) error {
	if err := u.readTags(ctx, l.TagNames); err != nil {
		return err
	}
	l.TagNames = slices.Clone(l.TagNames)
	for i, key := range tagKeys(l.TagNames) {
		if u.tags[key] == nil {
			u.tags[key] = &ent.Tag{Key: key, Name: l.TagNames[i]}
		}
		l.TagNames[i] = u.tags[key].Name
	}
	return nil
}

// tagChange is what a unit of work does to one tag.
type tagChange struct {
	added, removed []int64
	counts         tagCounts
}

// tagCounts is how many links outside the trash have a tag, and how many of those are archived.
type tagCounts struct{ links, archived int64 }

func (c *tagCounts) add(l *ent.Link, amount int64) {
	if isTrashed(l) {
		return
	}
	c.links += amount
	if l.Archived {
		c.archived += amount
	}
}

func (u *unitOfWork) tagChanges() map[string]tagChange {
	changes := map[string]tagChange{}
	for _, p := range u.pending {
		var before []string
		if p.before != nil {
			before = tagKeys(p.before.TagNames)
		}
		after := tagKeys(p.link.TagNames)
		for _, key := range before {
			change := changes[key]
			if !slices.Contains(after, key) {
				change.removed = append(change.removed, p.link.ID)
			}
			change.counts.add(p.before, -1)
			changes[key] = change
		}
		for _, key := range after {
			change := changes[key]
			if !slices.Contains(before, key) {
				change.added = append(change.added, p.link.ID)
			}
			change.counts.add(p.link, 1)
			changes[key] = change
		}
	}
	maps.DeleteFunc(changes, func(_ string, c tagChange) bool {
		return c.added == nil && c.removed == nil && c.counts == tagCounts{}
	})
	return changes
}

func (u *unitOfWork) storeTags(ctx context.Context) error {
	changes := u.tagChanges()
	keys := slices.Sorted(maps.Keys(changes))
	if err := u.readTags(ctx, keys); err != nil {
		return err
	}
	if err := u.insertNewTags(ctx, keys); err != nil {
		return err
	}
	if err := u.storeLinkCounts(ctx, changes); err != nil {
		return err
	}
	var (
		taggings []database.Row
		shrunk   []string
	)
	for _, key := range keys {
		change, id := changes[key], u.tags[key].ID
		for _, linkID := range change.added {
			taggings = append(taggings, database.Row{tagging.FieldTagID: id, tagging.FieldLinkID: linkID})
		}
		if change.removed != nil {
			shrunk = append(shrunk, key)
			removed := tagging.And(tagging.TagID(id), database.In(tagging.FieldLinkID, change.removed))
			if _, err := u.tx.Tagging.Delete().Where(removed).Exec(ctx); err != nil {
				return err
			}
		}
	}
	if err := u.tx.Insert(ctx, tagging.Table, taggings); err != nil {
		return err
	}
	return u.dropUnusedTags(ctx, shrunk)
}

// insertNewTags stores those of the tags that exist only in memory, and gives them their ids.
func (u *unitOfWork) insertNewTags(ctx context.Context, keys []string) error {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return u.tags[key].ID != 0 })
	if len(keys) == 0 {
		return nil
	}
	ids, err := u.tx.NextIDs(ctx, enttag.Table, len(keys))
	if err != nil {
		return err
	}
	rows := make([]database.Row, len(keys))
	for i, key := range keys {
		u.tags[key].ID = ids[i]
		rows[i] = database.Row{
			enttag.FieldID:      ids[i],
			enttag.FieldOwnerID: u.caller.OwnerID(),
			enttag.FieldKey:     key,
			enttag.FieldName:    u.tags[key].Name,
			enttag.FieldColor:   u.tags[key].Color,
		}
	}
	return u.tx.Insert(ctx, enttag.Table, rows)
}

// storeLinkCounts takes one statement for all the tags whose counts change by the same amounts.
func (u *unitOfWork) storeLinkCounts(ctx context.Context, changes map[string]tagChange) error {
	byAmount := map[tagCounts][]int64{}
	for key, change := range changes {
		if change.counts != (tagCounts{}) {
			byAmount[change.counts] = append(byAmount[change.counts], u.tags[key].ID)
		}
	}
	for amount, ids := range byAmount {
		update := u.tx.Tag.Update().Where(database.In(enttag.FieldID, ids))
		if err := update.AddLinkCount(amount.links).AddArchivedCount(amount.archived).Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (u *unitOfWork) dropUnusedTags(ctx context.Context, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	_, err := u.tx.Tag.Delete().
		Where(enttag.OwnerID(u.caller.OwnerID()), database.In(enttag.FieldKey, keys)).
		Where(enttag.Not(enttag.HasTaggings())).
		Exec(ctx)
	return err
}
