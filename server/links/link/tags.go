package link

import (
	"context"
	"slices"
	"strings"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

func tagsOf(client *ent.Client, caller account.Caller) *ent.TagQuery {
	return client.Tag.Query().Where(enttag.OwnerID(caller.OwnerID()))
}

var alphabetical = pagination.Order[ent.Tag]{
	Name: "TAGS", Columns: []string{enttag.FieldKey}, Key: func(t *ent.Tag) []any { return []any{t.Key} },
}

// Tags returns a page of the caller's tags that contain search.
func (s *Service) Tags(
	ctx context.Context, caller account.Caller, search string, request pagination.Request,
) (pagination.Page[ent.Tag], error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return pagination.Page[ent.Tag]{}, err
	}
	search, err := text.SingleLine("search", "search", search, 1000)
	if err != nil {
		return pagination.Page[ent.Tag]{}, err
	}
	all := tagsOf(s.db.Read, caller).Where(database.Contains(enttag.FieldKey, text.Fold(search)))
	p, err := pagination.Read(alphabetical, request, func(window func(*entsql.Selector)) ([]*ent.Tag, error) {
		return all.Clone().Modify(window).All(ctx)
	})
	p.Count = all.Count
	return p, err
}

// Tag returns the caller's tag of that name, or nil.
func (s *Service) Tag(ctx context.Context, caller account.Caller, name string) (*ent.Tag, error) {
	if err := caller.RequireScope(account.Read); err != nil || !text.Storable(name) {
		return nil, err
	}
	tag, err := tagsOf(s.db.Read, caller).Where(enttag.Key(text.Fold(strings.TrimSpace(name)))).Only(ctx)
	return tag, ent.MaskNotFound(err)
}

// Retag takes some tags off links and puts others on.
func (s *Service) Retag(
	ctx context.Context, caller account.Caller, ids []int64, add, remove []string,
) ([]Result, error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return nil, err
	}
	add, err := parseTags("add", add)
	if err != nil {
		return nil, err
	}
	remove, err = parseTags("remove", remove)
	if err != nil {
		return nil, err
	}
	removedKeys := tagKeys(remove)
	return s.editLinks(ctx, caller, ids, Updated, func(u *unitOfWork, l *ent.Link) (err error) {
		kept := slices.DeleteFunc(slices.Clone(l.TagNames), func(name string) bool {
			return slices.Contains(removedKeys, text.Fold(name))
		})
		l.TagNames, err = parseTags("add", append(kept, add...))
		if err != nil {
			return err
		}
		return u.useStoredTagNames(ctx, l)
	})
}

// RenameTag gives a tag a name that no other has.
func (s *Service) RenameTag(ctx context.Context, caller account.Caller, name, newName string) (*ent.Tag, error) {
	tags, err := s.tagsToChange(ctx, caller, "name", []string{name})
	if err != nil {
		return nil, err
	}
	newName, err = parseTag("newName", newName)
	if err != nil {
		return nil, err
	}
	switch other, err := s.Tag(ctx, caller, newName); {
	case err != nil:
		return nil, err
	case other != nil && other.ID != tags[0].ID:
		return nil, fault.At("newName", fault.Taken,
			"There already is a tag “%s”. Merge the two instead.", other.Name)
	case other != nil:
		// Only the letter case changes. The links take their spelling from the tag.
		err := s.write(ctx, caller, func(u *unitOfWork) error {
			return u.tx.Tag.Update().Where(enttag.ID(other.ID)).SetName(newName).Exec(ctx)
		})
		if err != nil {
			return nil, err
		}
	}
	return s.replaceTags(ctx, caller, tags, newName)
}

// MergeTags replaces tags by one, which may be new.
func (s *Service) MergeTags(ctx context.Context, caller account.Caller, names []string, into string) (*ent.Tag, error) {
	tags, err := s.tagsToChange(ctx, caller, "names", names)
	if err != nil {
		return nil, err
	}
	into, err = parseTag("into", into)
	if err != nil {
		return nil, err
	}
	return s.replaceTags(ctx, caller, tags, into)
}

// DeleteTag takes a tag off all its links.
func (s *Service) DeleteTag(ctx context.Context, caller account.Caller, name string) error {
	tags, err := s.tagsToChange(ctx, caller, "name", []string{name})
	if err == nil {
		_, err = s.replaceTags(ctx, caller, tags, "")
	}
	return err
}

func parseTag(field, name string) (string, error) {
	name, err := text.SingleLine(field, "tag", name, MaxTagLength)
	if err == nil && name == "" {
		err = fault.At(field, fault.Invalid, "A tag needs a name.")
	}
	return name, err
}

func (s *Service) tagsToChange(
	ctx context.Context, caller account.Caller, field string, names []string,
) (tags []*ent.Tag, _ error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return nil, err
	}
	if len(names) == 0 || len(names) > MaxTags {
		return nil, fault.At(field, fault.Invalid, "Name 1 to %d tags.", MaxTags)
	}
	for _, name := range names {
		tag, err := s.Tag(ctx, caller, name)
		if err != nil {
			return nil, err
		}
		if tag == nil {
			return nil, fault.At(field, fault.NotFound, "There is no tag “%.64s”.", name)
		}
		tags = append(tags, tag)
	}
	return tags, nil
}

// replaceTags works through the links a batch at a time, so that a large tag does
// not keep other writers out. It goes on if the client leaves.
func (s *Service) replaceTags(
	ctx context.Context, caller account.Caller, tags []*ent.Tag, replacement string,
) (*ent.Tag, error) {
	ctx = context.WithoutCancel(ctx)
	var (
		tagIDs, linkIDs []int64
		names           []string
	)
	for _, tag := range tags {
		tagIDs = append(tagIDs, tag.ID)
		names = append(names, tag.Name)
	}
	err := s.db.Read.Tagging.Query().Where(database.In(tagging.FieldTagID, tagIDs)).
		Select(tagging.FieldLinkID).Scan(ctx, &linkIDs)
	if err != nil {
		return nil, err
	}
	for batch := range slices.Chunk(linkIDs, MaxBatch) {
		if _, err := s.Retag(ctx, caller, batch, []string{replacement}, names); err != nil {
			return nil, err
		}
	}
	return s.Tag(ctx, caller, replacement)
}
