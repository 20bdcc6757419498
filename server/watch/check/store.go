package check

import (
	"context"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/linkcheck"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/split"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/watch"
	"github.com/linnetlinks/linnet/server/watch/page"
)

// stoppedInterval is how often a link that a blocklist or a retired domain stops is looked at.
const stoppedInterval = 6 * time.Hour

// result is a fetch that is yet to be stored, for links of one owner with the same destination.
type result struct {
	linkIDs   []int64
	urlHash   int64
	startedAt time.Time
	askedFor  bool
	// seen is nil if the fetch says nothing about the destination. The links are then due again after delay.
	seen  *outcome
	delay time.Duration
	page  *page.Page
	// fetched has the destinations that were looked at, if any were.
	fetched []string
}

// store saves results, except for links that have since changed their destination or owner.
func (s *Service) store(ctx context.Context, ownerID int64, results []*result) error {
	s.storing.RLock()
	defer s.storing.RUnlock()
	if on, err := s.Switch.On(ctx); err != nil || !on {
		return err
	}
	var ids []int64
	byLink := map[int64][]*result{}
	for _, r := range results {
		ids = append(ids, r.linkIDs...)
		for _, id := range r.linkIDs {
			byLink[id] = append(byLink[id], r)
		}
	}
	return s.update(ctx, ownerID, ids, func(l *ent.Link, r *record) {
		for _, result := range byLink[l.ID] {
			sameSplit := result.fetched == nil || slices.Equal(result.fetched, link.UsualDestinations(l))
			if result.urlHash == link.URLHash(l) && sameSplit {
				s.apply(result, l, r)
			}
		}
	})
}

func (s *Service) apply(result *result, l *ent.Link, r *record) {
	now := s.now()
	switch {
	case s.whyNotChecked(l) != "":
		r.dueAt = new(now.Add(stoppedInterval))
	case result.seen == nil:
		r.dueAt = new(now.Add(result.delay))
	case !result.askedFor && r.CheckedAt != nil && r.CheckedAt.After(result.startedAt) && !r.CheckedAt.After(now):
		// Somebody has asked for a check meanwhile, which knows better.
	default:
		r.Health = judge(r.Health, *result.seen, now, result.askedFor)
		r.dueAt = new(now.Add(nextCheck(l, r.Health, result.seen.retryAfter, now)))
		if result.page != nil {
			r.page, r.pageReadAt = result.page, &now
			if result.page.IconUnknown() { // Backdated, so that it is read again after iconRetryInterval.
				r.pageReadAt = new(now.Add(iconRetryInterval - pageInterval))
			}
		}
	}
}

// record is a link's row while it is being changed.
type record struct {
	Health
	dueAt, pageReadAt *time.Time
	// page is set to replace the stored one.
	page *page.Page
}

// update is the one way in which verdicts are written. It calls change for each of the links that is still the owner's,
// and keeps the row, links.broken and the feed in step. A link without a row of its destination gets one that is due.
func (s *Service) update(ctx context.Context, ownerID int64, ids []int64, change func(*ent.Link, *record)) error {
	return s.Links.WithLocked(ctx, ownerID, ids, func(tx *database.Tx, links []*ent.Link) error {
		if err := lockRows(ctx, tx, links); err != nil {
			return err
		}
		stored, err := readRows(ctx, tx.Client, links)
		if err != nil {
			return err
		}
		failing, err := readFailing(ctx, tx.Postgres(), tx.QueryContext, links)
		if err != nil {
			return err
		}
		changedFailing := map[int64]split.Set{}
		now := s.now()
		rows := make([]database.Row, len(links))
		pages, broken := map[int64]*page.Page{}, map[int64]bool{}
		for i, l := range links {
			r := newRecord(l, stored[l.ID], now)
			r.Health = r.withFailing(failing[l.ID])
			change(l, r)
			if watch.WhyNotFetched(l) != "" {
				r.Health = healthOf(nil)
			}
			if !isScheduled(l) {
				r.dueAt = nil
			}
			if r.failing != failing[l.ID] {
				changedFailing[l.ID] = r.failing
			}
			rows[i], pages[l.ID], broken[l.ID] = r.row(l), r.page, r.State == schema.HealthBroken
		}
		if err := tx.Upsert(ctx, linkcheck.Table, []string{linkcheck.FieldLinkID}, rows); err != nil {
			return err
		}
		if err := storeFailing(ctx, tx, changedFailing); err != nil {
			return err
		}
		for _, l := range links {
			if read := pages[l.ID]; read != nil {
				if err := s.Pages.Store(ctx, tx, l, *read); err != nil {
					return err
				}
			}
		}
		return s.Links.SetBroken(ctx, tx, links, broken)
	})
}

// lockRows keeps claims, which take no owner's lock, off the links' rows. Otherwise update could put a due time back
// that another node has just moved, and the link would be fetched twice. SQLite has only one writer.
func lockRows(ctx context.Context, tx *database.Tx, links []*ent.Link) error {
	if !tx.Postgres() {
		return nil
	}
	ids := make([]int64, len(links))
	for i, l := range links {
		ids[i] = l.ID
	}
	ofLinks, argument := database.OneOf(true, "link_id", "$1", ids)
	_, err := tx.SQL.ExecContext(ctx, `SELECT FROM link_checks WHERE `+ofLinks+` FOR UPDATE`, argument)
	return err
}

func newRecord(l *ent.Link, row *ent.LinkCheck, now time.Time) *record {
	r := &record{Health: healthOf(row), dueAt: &now}
	if row == nil && (l.PageTitle != "" || l.PageIcon != "") {
		r.page = &page.Page{} // A node of an earlier release has changed the destination, and left the old title.
	}
	if row != nil {
		r.pageReadAt = row.PageReadAt
		if row.DueAt != nil {
			r.dueAt = row.DueAt
		}
	}
	return r
}

func (r *record) row(l *ent.Link) database.Row {
	var status *int
	if r.HTTPStatus != 0 {
		status = &r.HTTPStatus
	}
	return database.Row{
		linkcheck.FieldLinkID:       l.ID,
		linkcheck.FieldURLHash:      link.URLHash(l),
		linkcheck.FieldHost:         blocklist.HostOf(r.listedURL(l)),
		linkcheck.FieldDueAt:        r.dueAt,
		linkcheck.FieldState:        string(r.State),
		linkcheck.FieldHTTPStatus:   status,
		linkcheck.FieldReason:       r.Reason,
		linkcheck.FieldCheckedAt:    r.CheckedAt,
		linkcheck.FieldFailures:     r.failures,
		linkcheck.FieldFailingSince: r.FailingSince,
		linkcheck.FieldMovedTo:      r.MovedTo,
		linkcheck.FieldPageReadAt:   r.pageReadAt,
	}
}
