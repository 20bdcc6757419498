package link

import (
	"context"
	"slices"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// maxProbeIDs divides the two ways to make a page. Up to this many links can be fetched by id and sorted. If more
// match, they are so common that walking the index of the list's order soon fills a page. No planner can tell in
// advance which is the case, so each filter first probes for its ids.
const maxProbeIDs = 1500

// Filter chooses links. A link must pass every field that is set.
type Filter struct {
	Search, Domain             string
	Tags                       []string
	Status                     []Status
	CreatedFrom, CreatedBefore *time.Time
	Archived                   *bool
	// MinClicks and MaxClicks are inclusive.
	MinClicks, MaxClicks *int64
	CreatorID            *int64
	// A request key's fingerprint hashes this JSON, so a field that a release has added is left out unless it is set.
	Broken *bool `json:",omitzero"`
}

// selection is the caller's links that pass a filter, as conditions.
type selection struct {
	db     *database.DB
	caller account.Caller
	where  []predicate.Link
	// archived is the filter's. It is not counted among the conditions, since known counts take it into account.
	archived *bool
	// restricted is true once a condition lists the ids of the few links that can pass.
	restricted bool
	// conditions counts those that a count would have to test row by row.
	conditions int
	// knownCount is how many links pass the latest condition, or -1 if that is not known.
	knownCount int
}

// selectAll starts a selection with the links in the caller's reach. A token's limits are added like a filter's
// conditions. That way they are probed, and the token is never given a stored count of the whole workspace.
func (s *Service) selectAll(ctx context.Context, caller account.Caller, archived *bool) (*selection, error) {
	sel := &selection{db: s.db, caller: caller, archived: archived}
	reach := caller.Reach()
	if reach.Tag != "" {
		if err := sel.filterByTags(ctx, []string{reach.Tag}); err != nil {
			return nil, err
		}
	}
	if reach.OneDomain {
		return sel, sel.filterByDomain(ctx, reach.Domain)
	}
	return sel, nil
}

func (sel *selection) filterByDomain(ctx context.Context, name string) error {
	sel.add(onDomain(name))
	if name == "" || sel.restricted {
		return nil // No index has the default domain's links.
	}
	ids, err := sel.db.Read.Link.Query().Where(inWorkspaceOf(sel.caller), onDomain(name)).
		Limit(maxProbeIDs + 1).IDs(ctx)
	sel.restrictToIDs(ids)
	return err
}

func (sel *selection) query() *ent.LinkQuery {
	query := sel.db.Read.Link.Query().Where(inWorkspaceOf(sel.caller)).Where(sel.where...)
	if sel.archived != nil {
		query.Where(isArchived(*sel.archived))
	}
	return query
}

func (sel *selection) count(ctx context.Context) (int, error) {
	if sel.conditions == 1 && sel.knownCount >= 0 {
		return sel.knownCount, nil
	}
	return sel.query().Count(ctx)
}

func (sel *selection) add(condition predicate.Link) {
	sel.where = append(sel.where, condition)
	sel.conditions++
	sel.knownCount = -1
}

// setKnownCount takes how many links outside the trash pass the latest condition, and how many of them are archived.
func (sel *selection) setKnownCount(all, archived int) {
	switch {
	case sel.archived == nil:
		sel.knownCount = all
	case *sel.archived:
		sel.knownCount = archived
	default:
		sel.knownCount = all - archived
	}
}

// probe restricts the selection to the links that pass a condition, if they are few. The condition needs an index.
func (sel *selection) probe(ctx context.Context, condition predicate.Link) error {
	if sel.restricted {
		return nil
	}
	ids, err := sel.db.Read.Link.Query().Where(ownedBy(sel.caller), condition).Limit(maxProbeIDs + 1).IDs(ctx)
	sel.restrictToIDs(ids)
	return err
}

// restrictToIDs adds a probe's result as a condition, unless the probe found too many. It reports whether it did.
func (sel *selection) restrictToIDs(ids []int64) bool {
	if len(ids) > maxProbeIDs {
		return false
	}
	sel.add(database.In(entlink.FieldID, ids))
	sel.restricted = true
	return true
}

func (s *Service) selectLinks(ctx context.Context, caller account.Caller, filter Filter) (*selection, error) {
	sel, err := s.selectAll(ctx, caller, filter.Archived)
	if err != nil {
		return nil, err
	}
	if filter.CreatedFrom != nil {
		sel.add(entlink.CreatedAtGTE(*filter.CreatedFrom))
	}
	if filter.CreatedBefore != nil {
		sel.add(entlink.CreatedAtLT(*filter.CreatedBefore))
	}
	if filter.Domain != "" {
		d, err := s.domains.Find(filter.Domain)
		if err != nil {
			return nil, err
		}
		if err := sel.filterByDomain(ctx, d.Name); err != nil {
			return nil, err
		}
	}
	if err := s.filterBySearch(ctx, sel, filter.Search); err != nil {
		return nil, err
	}
	if err := sel.filterByTags(ctx, filter.Tags); err != nil {
		return nil, err
	}
	if err := sel.filterByClicks(ctx, filter.MinClicks, filter.MaxClicks); err != nil {
		return nil, err
	}
	if err := sel.filterByCreator(ctx, filter.CreatorID); err != nil {
		return nil, err
	}
	if err := sel.filterByBroken(ctx, filter.Broken); err != nil {
		return nil, err
	}
	return sel, s.filterByStatus(ctx, sel, filter.Status)
}

// isArchived compares with a value. ent would write "NOT archived", for which SQLite uses no index.
func isArchived(archived bool) predicate.Link {
	return func(links *entsql.Selector) {
		links.Where(entsql.P(func(b *entsql.Builder) {
			b.Ident(links.C(entlink.FieldArchived)).WriteOp(entsql.OpEQ).Arg(archived)
		}))
	}
}

func (sel *selection) filterByBroken(ctx context.Context, broken *bool) error {
	if broken == nil {
		return nil
	}
	sel.add(entlink.Broken(*broken))
	if !*broken {
		return nil // Only the broken ones have an index.
	}
	return sel.probe(ctx, entlink.Broken(true))
}

func (sel *selection) filterByClicks(ctx context.Context, least, most *int64) error {
	var bounds []predicate.Link
	if least != nil {
		bounds = append(bounds, entlink.ClicksGTE(*least))
	}
	if most != nil {
		bounds = append(bounds, entlink.ClicksLTE(*most))
	}
	if bounds == nil {
		return nil
	}
	if err := sel.probe(ctx, entlink.And(bounds...)); err != nil {
		return err
	}
	if len(bounds) == 2 && !sel.db.Postgres() {
		// SQLite takes any range with two ends to be short, and would sort all of it. "+" hides one end from indexes.
		bounds[0] = func(links *entsql.Selector) {
			links.Where(entsql.ExprP("+"+links.C(entlink.FieldClicks)+" >= ?", *least))
		}
	}
	sel.add(entlink.And(bounds...))
	return nil
}

// filterBySearch adds the condition for a search. A word that is the short URL of one of the caller's links selects
// that link. For any other short URL, the code is searched for. A path, or a short URL after "www.", may also be part
// of a destination, so it finds both the links at that address and those that contain it.
func (s *Service) filterBySearch(ctx context.Context, sel *selection, typed string) error {
	typedWords, err := search.Words(typed)
	if err != nil {
		return err
	}
	var words []string
	for _, word := range typedWords {
		short := s.parseShortURL(word)
		if short == nil || short.afterWWW {
			words = append(words, word)
			continue
		}
		switch l, err := s.ByCode(ctx, sel.caller, short.domainName, short.address); {
		case err != nil:
			return err
		case l != nil:
			sel.restrictToIDs([]int64{l.ID})
		default:
			words = append(words, short.address)
		}
	}
	if words == nil {
		return nil
	}
	result, err := s.searchIndex.Search(ctx, sel.caller.OwnerID(), words, maxProbeIDs)
	if err != nil {
		return err
	}
	byAddress, err := s.searchByAddress(ctx, sel.caller.OwnerID(), words)
	if err != nil {
		return err
	}
	if len(byAddress) > 0 {
		if !sel.restrictToIDs(append(byAddress, result.IDs...)) {
			sel.add(entlink.Or(database.In(entlink.FieldID, byAddress), search.HasWords(words...)))
		}
		return nil
	}
	if !sel.restrictToIDs(result.IDs) {
		sel.add(result.Condition())
	}
	sel.setKnownCount(result.Count, result.ArchivedCount)
	return nil
}

func (sel *selection) filterByTags(ctx context.Context, names []string) error {
	names, err := parseTags("tags", names)
	if err != nil || names == nil {
		return err
	}
	tags, err := tagsOf(sel.db.Read, sel.caller).
		Where(database.In(enttag.FieldKey, tagKeys(names))).Order(enttag.ByLinkCount()).All(ctx)
	if err != nil {
		return err
	}
	if len(tags) < len(names) {
		sel.restrictToIDs(nil)
		return nil
	}
	linkIDsWith := func(tag *ent.Tag) *entsql.Selector {
		return sel.db.Builder().Select(tagging.FieldLinkID).From(entsql.Table(tagging.Table)).
			Where(entsql.EQ(tagging.FieldTagID, tag.ID))
	}
	for _, tag := range tags {
		sel.add(func(links *entsql.Selector) {
			sameLink := entsql.ColumnsEQ(tagging.FieldLinkID, links.C(entlink.FieldID))
			links.Where(entsql.Exists(linkIDsWith(tag).Where(sameLink)))
		})
	}
	rarest := tags[0]
	sel.setKnownCount(int(rarest.LinkCount), int(rarest.ArchivedCount))
	if sel.restricted || rarest.LinkCount > maxProbeIDs {
		return nil
	}
	statement, args := linkIDsWith(rarest).Limit(maxProbeIDs + 1).Query()
	ids, err := database.QueryColumn[int64](ctx, sel.db, statement, args...)
	sel.restrictToIDs(ids)
	return err
}

func (s *Service) filterByStatus(ctx context.Context, sel *selection, statuses []Status) error {
	if len(statuses) == 0 {
		// This is not counted as a condition, since known counts leave out the trash already.
		sel.where = append(sel.where, entlink.TrashedAtIsNil())
		return nil
	}
	var conditions []predicate.Link
	for _, status := range slices.Compact(slices.Sorted(slices.Values(statuses))) {
		conditions = append(conditions, s.hasStatus(status, s.now()))
	}
	anyStatus := entlink.Or(conditions...)
	sel.add(anyStatus)
	if slices.Contains(statuses, StatusActive) {
		return nil
	}
	return sel.probe(ctx, anyStatus)
}
