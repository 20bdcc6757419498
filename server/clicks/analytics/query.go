package analytics

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/clicks/privacy"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Query chooses clicks, and how to divide them in time.
type Query struct {
	LinkID   *int64
	Tag      *string
	From, To time.Time
	Interval Interval
	TimeZone string
	Filters  []*Filter
	Stack    *Stack
}

// Filter keeps the clicks with one value. Nil stands for unknown.
type Filter struct {
	By    Dimension
	Value *string
}

// Service answers questions about stored clicks.
type Service struct {
	DB    *database.DB
	Links *link.Service
	// VisitorCounting decides whether reports tell their visitors.
	VisitorCounting *privacy.Setting
}

// Report answers a query. Totals, series, stack and breakdowns all come from one read, so they agree.
func (s *Service) Report(ctx context.Context, caller account.Caller, q Query) (*Report, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	if q.Stack != nil {
		return s.stackedReport(ctx, caller, q)
	}
	return s.read(ctx, caller, q, nil)
}

// read goes through the query's rows, and also hands them to the stacker, if there is one.
func (s *Service) read(ctx context.Context, caller account.Caller, q Query, stack *stacker) (*Report, error) {
	t, err := newTimeline(q)
	if err != nil {
		return nil, err
	}
	rows, err := s.selectLinks(ctx, caller, q, selectRows(s.DB.Builder()))
	if err != nil {
		return nil, err
	}
	if err := s.skipResetRows(ctx, caller, rows); err != nil {
		return nil, err
	}
	keptFrom, err := s.skipExpiredRows(ctx, rows)
	if err != nil {
		return nil, err
	}
	totals := newAggregator(t)
	totals.stack = stack
	seen := map[Dimension]bool{}
	for _, filter := range q.Filters {
		if seen[filter.By] {
			return nil, fault.New(fault.BadRequest, "There are two filters by %s.", filter.By)
		}
		seen[filter.By] = true
		if err := s.addFilter(ctx, caller, *filter, totals, rows); err != nil {
			return nil, err
		}
	}
	visitors := &visitorQuery{
		setting: s.VisitorCounting, rows: rows.Clone(), from: t.from, to: t.to, isFiltered: totals.filters != nil,
	}
	totals.selectSlots(rows)
	if err := totals.chargeMemory(ctx); err != nil { // It holds the timeline while it waits for a connection.
		return nil, err
	}
	add := func(key rowKey, data []byte) error {
		if err := totals.addRow(key, data); err != nil {
			return err
		}
		return totals.chargeMemory(ctx)
	}
	statement, args := rows.Query()
	// An index has the rows by slot. The database must sort them by link, so that is only for when memory requires it.
	err = eachRow(ctx, s.DB.Query, statement+` ORDER BY slot`, args, add)
	if errors.Is(err, errTooManyPartialDays) {
		totals.restartByLink()
		err = eachRow(ctx, s.DB.Query, statement+` ORDER BY link_id, slot`, args, add)
	}
	if err != nil {
		return nil, err
	}
	report, err := totals.report(ctx, s.DB, caller.OwnerID())
	if err != nil {
		return nil, err
	}
	report.visitors, report.KeptFrom = visitors, keptFrom
	return report, nil
}

// selectLinks narrows rows, which have a link_id and an owner_id, to the links that the query is about.
func (s *Service) selectLinks(
	ctx context.Context, caller account.Caller, q Query, rows *entsql.Selector,
) (*entsql.Selector, error) {
	if q.LinkID == nil {
		rows.Where(entsql.EQ("owner_id", caller.OwnerID()))
		if caller.Reach().Limited() {
			rows.Where(entsql.In(database.Unindexed(rows, "link_id"), link.IDsInReach(caller, rows.Dialect())))
		}
	} else {
		l, err := s.Links.Get(ctx, caller, *q.LinkID)
		if err != nil {
			return nil, err
		}
		if l == nil {
			return nil, fault.New(fault.NotFound, "There is no such link.")
		}
		rows.Where(entsql.EQ("link_id", l.ID))
	}
	if q.Tag == nil {
		return rows, nil
	}
	tag, err := s.Links.Tag(ctx, caller, *q.Tag)
	if tag == nil {
		return rows.Where(entsql.False()), err
	}
	taggings := entsql.Table(tagging.Table)
	tagged := s.DB.Builder().Select(tagging.FieldTagID).From(taggings).
		Where(entsql.EQ(tagging.FieldTagID, tag.ID)).
		Where(entsql.ColumnsEQ(taggings.C(tagging.FieldLinkID), rows.C("link_id")))
	return rows.Where(entsql.Exists(tagged)), nil
}

// skipResetRows leaves out the rows that resets have yet to delete.
func (s *Service) skipResetRows(ctx context.Context, caller account.Caller, rows *entsql.Selector) error {
	firstSlots, err := s.Links.UnfinishedResets(ctx, caller)
	for linkID, slot := range firstSlots {
		rows.Where(entsql.Or(entsql.NEQ("link_id", linkID), entsql.GTE("slot", slot)))
	}
	return err
}

// addFilter applies a filter by link to the selection of rows, and any other to the aggregator.
func (s *Service) addFilter(
	ctx context.Context, caller account.Caller, filter Filter, totals *aggregator, rows *entsql.Selector,
) error {
	want := ""
	if filter.Value != nil {
		want = *filter.Value
	}
	if !text.Storable(want) {
		return fault.New(fault.BadRequest, "The filter by %s contains a NUL character.", filter.By)
	}
	codes := s.DB.Read.Code.Query().Where(entcode.HasLinkWith(entlink.OwnerID(caller.OwnerID())))
	keepFound := true // False keeps every code except those that the query finds.
	switch {
	case filter.By == byLink:
		id, _ := strconv.ParseInt(want, 10, 64) // Anything else is the id of no link.
		rows.Where(entsql.EQ("link_id", id))
		return nil
	case filter.By == byCode:
		codes.Where(database.In(entcode.FieldFamily, s.Links.FamiliesOf(want)), entcode.Text(want))
	case filter.By == byChannel && want != "":
		codes.Where(entcode.Channel(strings.ToLower(want)))
	case filter.By == byChannel:
		codes.Where(entcode.ChannelNotNil())
		keepFound = false
	default:
		want = filter.By.stored(want)
		matches := func(value []byte) bool { return string(value) == want }
		if filter.By == bySite {
			matches = func(host []byte) bool { return SiteOf(string(host)) == want }
		}
		totals.filters = append(totals.filters, axisFilter{axis: axisOf(filter.By), matches: matches})
		return nil
	}
	ids, err := codes.IDs(ctx)
	if err != nil {
		return err
	}
	slices.Sort(ids)
	matches := func(value []byte) bool {
		id, _ := strconv.ParseInt(string(value), 10, 64) // The overflow is the id of no code.
		_, found := slices.BinarySearch(ids, id)
		return found == keepFound
	}
	totals.filters = append(totals.filters, axisFilter{axis: axisCode, matches: matches})
	return nil
}
