package analytics

import (
	"context"
	"strconv"
	"strings"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Dimension is what clicks are divided or filtered by.
type Dimension string

// The dimensions that are not simply an axis.
const (
	byLink    Dimension = "LINK"
	byCode    Dimension = "CODE"
	byChannel Dimension = "CHANNEL"
)

var axes = map[Dimension]axis{
	byCode: axisCode, byChannel: axisCode, "BOT": axisBot, "REFERRER": axisReferrer,
	"COUNTRY": axisCountry, "DEVICE": axisDevice, "BROWSER": axisBrowser, "OS": axisOS,
}

// Query chooses clicks, and how to divide them in time.
type Query struct {
	LinkID   *int64
	Tag      *string
	From, To time.Time
	Interval Interval
	TimeZone string
	Filters  []*Filter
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
}

// Report reads the clicks once, and from that gives totals, series and every
// breakdown, which therefore agree.
func (s *Service) Report(ctx context.Context, caller account.Caller, q Query) (*Report, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	t, err := newTimeline(q)
	if err != nil {
		return nil, err
	}
	rows, err := s.scope(ctx, caller, q)
	if err != nil {
		return nil, err
	}
	f := newFold(t)
	seen := map[Dimension]bool{}
	for _, filter := range q.Filters {
		if seen[filter.By] {
			return nil, fault.New(fault.BadRequest, "There are two filters by %s.", filter.By)
		}
		seen[filter.By] = true
		if err := s.addFilter(ctx, caller, *filter, f, rows); err != nil {
			return nil, err
		}
	}
	f.restrict(rows)
	if err := eachRow(ctx, s.DB.Read, rows.OrderBy("slot"), f.add); err != nil {
		return nil, err
	}
	return f.report(s.DB), nil
}

// scope selects the rows of the links that the query is about.
func (s *Service) scope(ctx context.Context, caller account.Caller, q Query) (*entsql.Selector, error) {
	rows := s.DB.Builder().Select("link_id", "slot", "data").From(entsql.Table(table))
	if q.LinkID == nil {
		rows.Where(entsql.EQ("owner_id", caller.OwnerID()))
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
	return rows.Where(entsql.Exists(s.DB.Builder().Select(tagging.FieldTagID).From(taggings).
		Where(entsql.EQ(tagging.FieldTagID, tag.ID)).
		Where(entsql.ColumnsEQ(taggings.C(tagging.FieldLinkID), rows.C("link_id"))))), nil
}

func (s *Service) addFilter(ctx context.Context, caller account.Caller, filter Filter, f *fold, rows *entsql.Selector) error {
	want := ""
	if filter.Value != nil {
		want = *filter.Value
	}
	if !text.Storable(want) {
		return fault.New(fault.BadRequest, "The filter by %s contains a NUL character.", filter.By)
	}
	codes := s.DB.Read.Code.Query().Where(entcode.HasLinkWith(entlink.OwnerID(caller.OwnerID())))
	listed := true // Whether the codes that are found are those to keep.
	switch {
	case filter.By == byLink:
		id, _ := strconv.ParseInt(want, 10, 64) // Anything else is the id of no link.
		rows.Where(entsql.EQ("link_id", id))
		return nil
	case filter.By == byCode:
		codes.Where(database.In(entcode.FieldFamily, s.Links.Families(want)), entcode.Text(want))
	case filter.By == byChannel && want != "":
		codes.Where(entcode.Channel(strings.ToLower(want)))
	case filter.By == byChannel:
		codes.Where(entcode.ChannelNotNil())
		listed = false
	default:
		f.tests = append(f.tests, test{axes[filter.By], func(value []byte) bool { return string(value) == want }})
		return nil
	}
	ids, err := codes.IDs(ctx)
	found := make(map[string]bool, len(ids))
	for _, id := range ids {
		found[strconv.FormatInt(id, 10)] = true
	}
	f.tests = append(f.tests, test{axisCode, func(value []byte) bool { return found[string(value)] == listed }})
	return err
}

// eachRow runs a selection of link_id, slot and data.
func eachRow(ctx context.Context, client *ent.Client, selector *entsql.Selector, each func(place, []byte) error) error {
	statement, args := selector.Query()
	rows, err := client.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var (
			at   place
			data []byte
		)
		if err := rows.Scan(&at.link, &at.slot, &data); err != nil {
			return err
		}
		if err := each(at, data); err != nil {
			return err
		}
	}
	return rows.Err()
}
