package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/split"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/watch"
	"github.com/linnetlinks/linnet/server/watch/page"
)

// maxNamedLength is how many characters of a variant's destination a reason quotes.
const maxNamedLength = 100

// worstFirst orders the kinds. A split gets the worst of its variants'.
var worstFirst = []kind{gone, failing, slow, unfinished, unknown, works}

func (k kind) isFailure() bool { return k == gone || k == failing || k == slow }

// fetchLink looks at where a link sends its visitors. Variants are fetched together, within the one timeout. The page
// is always that of the link's own URL.
func (s *Service) fetchLink(ctx context.Context, f fetch) (outcome, *page.Page, error) {
	f.url = f.link.URL
	if len(f.link.Variants) == 0 {
		seen, read, err := s.fetch(ctx, f)
		seen.url = f.url
		return seen, read, err
	}
	active := split.ActiveURLs(f.link.Variants)
	urls := active
	if f.readPage && !slices.Contains(urls, f.url) {
		urls = append(slices.Clip(urls), f.url)
	}
	var (
		fetches sync.WaitGroup
		read    *page.Page
	)
	outcomes, errs := make([]outcome, len(urls)), make([]error, len(urls))
	for i, url := range urls {
		if !watch.IsWebAddress(url) {
			outcomes[i].kind = works // As far as anybody can tell.
			continue
		}
		one := f
		one.url, one.readPage = url, f.readPage && url == f.url
		fetches.Go(func() {
			var found *page.Page
			outcomes[i], found, errs[i] = s.fetch(ctx, one)
			if one.readPage {
				read = found
			}
		})
	}
	fetches.Wait()
	if !slices.ContainsFunc(active, watch.IsWebAddress) {
		return outcome{reason: "None of its variants is an http or https address.", url: f.url}, read, cmp.Or(errs...)
	}
	return combine(active, outcomes[:len(active)]), read, cmp.Or(errs...)
}

// combine returns the worst of the variants' outcomes, with a reason that names each one that does not work. It has no
// movedTo, which is an offer to change the link's own URL.
func combine(urls []string, outcomes []outcome) outcome {
	all := outcome{kind: works, url: urls[0]}
	var reasons []string
	mayBeOurs := true
	for i, seen := range outcomes {
		worse := slices.Index(worstFirst, seen.kind) < slices.Index(worstFirst, all.kind)
		if worse || all.kind == works && all.status == 0 {
			all.kind, all.status, all.url = seen.kind, seen.status, urls[i]
		}
		all.retryAfter = max(all.retryAfter, seen.retryAfter)
		if seen.kind.isFailure() {
			all.failing = all.failing.With(i)
			mayBeOurs = mayBeOurs && seen.mayBeOurs
		}
		if seen.kind != works {
			named := fmt.Sprintf("%.*s", maxNamedLength, urls[i])
			if named != urls[i] {
				named += "…"
			}
			reasons = append(reasons, fmt.Sprintf("Variant %s: %s", named, seen.reason))
		}
	}
	all.reason, all.mayBeOurs = strings.Join(reasons, " "), mayBeOurs && all.failing != 0
	return all
}

// FailingVariants returns the destinations of the link's variants that failed the last check.
func (h Health) FailingVariants(l *ent.Link) (urls []string) {
	for i, url := range split.ActiveURLs(l.Variants) {
		if h.failing.Has(i) {
			urls = append(urls, url)
		}
	}
	return urls
}

// listedURL returns the destination under whose host a link is scheduled and listed: the first that fails, if any does.
func (h Health) listedURL(l *ent.Link) string {
	return slices.Concat(h.FailingVariants(l), link.UsualDestinations(l))[0]
}

// readFailing returns the failing variants of those links that are split, by id. They hold only while the link's row in
// link_checks has a failure, because an edit of the split deletes only that row.
func readFailing[Rows entsql.ColumnScanner](
	ctx context.Context, postgres bool, query func(context.Context, string, ...any) (Rows, error), links []*ent.Link,
) (map[int64]split.Set, error) {
	var ids []int64
	for _, l := range links {
		if len(l.Variants) > 0 {
			ids = append(ids, l.ID)
		}
	}
	if ids == nil {
		return nil, nil
	}
	ofLinks, argument := database.OneOf(postgres, "link_id", "$1", ids)
	rows, err := query(ctx, `SELECT link_id, positions FROM failing_variants WHERE `+ofLinks, argument)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	byLink := map[int64]split.Set{}
	for rows.Next() {
		var id, positions int64
		if err := rows.Scan(&id, &positions); err != nil {
			return nil, err
		}
		byLink[id] = split.Set(positions)
	}
	return byLink, rows.Err()
}

// storeFailing stores the sets that have changed, by link, and tells the caches.
func storeFailing(ctx context.Context, tx *database.Tx, changed map[int64]split.Set) error {
	if len(changed) == 0 {
		return nil
	}
	var (
		ids  []int64
		rows []database.Row
	)
	for id, failing := range changed {
		ids, rows = append(ids, id), append(rows, database.Row{"link_id": id, "positions": int64(failing)})
	}
	families, err := tx.Code.Query().Where(database.In(entcode.FieldLinkID, ids)).
		Select(entcode.FieldFamily).Strings(ctx)
	if err != nil {
		return err
	}
	tx.Publish(database.Codes, families...)
	return tx.Upsert(ctx, "failing_variants", []string{"link_id"}, rows)
}
