package link

import (
	"context"
	"slices"
	"strings"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxSearchWords = 16
	maxSearchBytes = 40_000 // Room for the longest destination.
	// few divides the two ways to make a page. So many links can be fetched and
	// sorted outright. If more match, they are dense enough that walking the
	// order's index soon fills a page. No planner can tell in advance which it is.
	few = 1500
)

// Filter chooses links. A link must pass every field that is set.
type Filter struct {
	Search, Domain             string
	Tags                       []string
	Status                     []Status
	CreatedFrom, CreatedBefore *time.Time
}

// found is the links that pass a filter, as conditions.
type found struct {
	db     *database.DB
	caller account.Caller
	where  []predicate.Link
	// narrow is true once where names the few links that can pass.
	narrow bool
	// conditions counts those that a count would have to test row by row, and
	// known is the count if the latest of them is the only one, or else -1.
	conditions, known int
}

func (f *found) query() *ent.LinkQuery {
	return f.db.Read.Link.Query().Where(ownedBy(f.caller)).Where(f.where...)
}

func (f *found) count(ctx context.Context) (int, error) {
	if f.conditions == 1 && f.known >= 0 {
		return f.known, nil
	}
	return f.query().Count(ctx)
}

func (f *found) require(condition predicate.Link) {
	f.where, f.conditions, f.known = append(f.where, condition), f.conditions+1, -1
}

// narrowTo restricts the links to a probe's result if that is complete, and says whether it was.
func (f *found) narrowTo(ids []int64) bool {
	if len(ids) > few {
		return false
	}
	f.require(database.In(entlink.FieldID, ids))
	f.narrow = true
	return true
}

func (s *Service) find(ctx context.Context, caller account.Caller, filter Filter) (*found, error) {
	f := &found{db: s.db, caller: caller}
	if filter.CreatedFrom != nil {
		f.require(entlink.CreatedAtGTE(*filter.CreatedFrom))
	}
	if filter.CreatedBefore != nil {
		f.require(entlink.CreatedAtLT(*filter.CreatedBefore))
	}
	if filter.Domain != "" {
		on, err := s.domains.Find(filter.Domain)
		if err != nil {
			return nil, err
		}
		f.require(entlink.Domain(on.Name))
	}
	if err := s.bySearch(ctx, f, filter.Search); err != nil {
		return nil, err
	}
	if err := f.byTags(ctx, filter.Tags); err != nil {
		return nil, err
	}
	return f, s.byStatus(ctx, f, filter.Status)
}

func searchWords(search string) ([]string, error) {
	words := strings.Fields(search)
	switch {
	case len(words) > maxSearchWords || len(search) > maxSearchBytes:
		return nil, fault.New(fault.BadRequest, "A search can have at most %d words and 40,000 bytes.", maxSearchWords)
	case !text.Storable(search):
		return nil, fault.New(fault.BadRequest, "The search contains a NUL character.")
	default:
		return words, nil
	}
}

func (s *Service) bySearch(ctx context.Context, f *found, search string) error {
	words, err := searchWords(search)
	if err != nil {
		return err
	}
	var folded []string
	for _, word := range words {
		if on, code, ok := s.codeIn(word); ok {
			exact, err := s.ByCode(ctx, f.caller, on.Name, code)
			if err != nil {
				return err
			}
			word = code
			if exact != nil {
				f.narrowTo([]int64{exact.ID})
				continue
			}
		}
		folded = append(folded, text.Fold(word))
	}
	if folded == nil {
		return nil
	}
	m, err := s.texts.search(ctx, f.caller.OwnerID(), folded)
	if !f.narrowTo(m.some) {
		f.require(hasWords(folded, m))
	}
	f.known = m.kept
	return err
}

func (f *found) byTags(ctx context.Context, names []string) error {
	names, err := parseTags("tags", names)
	if err != nil || names == nil {
		return err
	}
	tags, err := tagsOf(f.db.Read, f.caller).Where(database.In(enttag.FieldKey, tagKeys(names))).Order(enttag.ByLinkCount()).All(ctx)
	if err != nil {
		return err
	}
	if len(tags) < len(names) {
		f.narrowTo(nil)
		return nil
	}
	tagged := func(tag *ent.Tag) *entsql.Selector {
		return f.db.Builder().Select(tagging.FieldLinkID).From(entsql.Table(tagging.Table)).Where(entsql.EQ(tagging.FieldTagID, tag.ID))
	}
	for _, tag := range tags {
		f.require(func(links *entsql.Selector) {
			links.Where(entsql.Exists(tagged(tag).Where(entsql.ColumnsEQ(tagging.FieldLinkID, links.C(entlink.FieldID)))))
		})
	}
	f.known = int(tags[0].LinkCount)
	if f.narrow || f.known > few {
		return nil
	}
	statement, args := tagged(tags[0]).Limit(few + 1).Query()
	ids, err := database.ScanColumn[int64](f.db.Read.QueryContext(ctx, statement, args...))
	f.narrowTo(ids)
	return err
}

func (s *Service) byStatus(ctx context.Context, f *found, statuses []Status) error {
	if len(statuses) == 0 {
		f.where = append(f.where, entlink.TrashedAtIsNil())
		return nil
	}
	var conditions []predicate.Link
	for _, status := range slices.Compact(slices.Sorted(slices.Values(statuses))) {
		conditions = append(conditions, s.hasStatus(status, s.now()))
	}
	f.require(entlink.Or(conditions...))
	if f.narrow || slices.Contains(statuses, StatusActive) {
		return nil
	}
	ids, err := f.db.Read.Link.Query().Where(ownedBy(f.caller), entlink.Or(conditions...)).Limit(few + 1).IDs(ctx)
	f.narrowTo(ids)
	return err
}
