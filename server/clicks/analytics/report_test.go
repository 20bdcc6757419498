package analytics_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/visit"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// The clicks fall into four days around the end of summer time in Europe.
var start = time.Date(2025, 10, 24, 0, 0, 0, 0, time.UTC)

const (
	quarter  = 15 * time.Minute
	quarters = 4 * 96
)

// modelClick is a stored click, with the value that it must have in each dimension.
type modelClick struct {
	counter.Click
	values map[analytics.Dimension]string
}

// model keeps every click in a list, and answers queries by going through it.
type model struct {
	random     *rand.Rand
	codes      []*ent.Code
	owner      *ent.User
	taggedLink int64
	dimensions []analytics.Dimension
	// added has the added axes that the server currently stores.
	added  map[analytics.Dimension]func(counter.Click) string
	clicks []modelClick
}

func pick[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

func newModel(t *testing.T, s *Server) *model {
	owner := s.SignUp("owner")
	tagged := owner.Create(Vars{"url": "https://example.com/a", "tags": []string{"news"}})
	Equal(t, UserError(owner.Change(tagged, "linkChannelsAdd", `channels: ["mail", "print"]`)), "")
	plain := owner.Create(Vars{"url": "https://example.com/b"})
	Equal(t, UserError(owner.Change(plain, "linkAliasAdd", `alias: "second"`)), "")
	s.SignUp("stranger").Create(Vars{"url": "https://example.com/c"})

	m := &model{
		random: rand.New(rand.NewPCG(1, 2)),
		codes:  s.DB.Read.Code.Query().WithLink().Order(entcode.ByID()).AllX(t.Context()),
		dimensions: []analytics.Dimension{
			"LINK", "CODE", "CHANNEL", "BOT", "REFERRER", "COUNTRY", "DEVICE", "BROWSER", "OS", "SITE",
		},
	}
	m.taggedLink = m.codes[0].Edges.Link.ID
	m.owner = s.DB.Read.User.GetX(t.Context(), m.codes[0].Edges.Link.OwnerID)
	return m
}

// storeClicks records random clicks, and waits until they are in the database.
func (m *model) storeClicks(t *testing.T, s *Server, n int) {
	for range n {
		code := pick(m.random, m.codes...)
		// Few different quarter hours, so that batches add to each other's rows.
		at := start.Add(time.Duration(m.random.IntN(quarters/5)*5) * quarter)
		at = at.Add(pick(m.random, 0, time.Second, 2*time.Second, quarter-time.Microsecond))
		click := counter.Click{LinkID: code.Edges.Link.ID, CodeID: code.ID, At: at, Facts: visit.Facts{
			Bot:      pick(m.random, "", "", "", "", "Slackbot", "Prefetch"),
			Referrer: pick(m.random, "", "a.example", "m.a.example", "b.example"),
			Country:  pick(m.random, "", "DE", "JP"),
			Device:   pick(m.random, "", "Mobile", "Desktop"),
			Browser:  pick(m.random, "Firefox", "Safari"),
			OS:       pick(m.random, "Linux", "iOS"),
		}}
		if click.Bot == "" {
			click.Visitor = 1 + m.random.Uint32N(40)
		}
		s.Visitors.Counter.Record(click)
		if code.Edges.Link.OwnerID != m.owner.ID {
			continue
		}
		values := map[analytics.Dimension]string{
			"LINK": strconv.FormatInt(click.LinkID, 10), "CODE": code.Text, "BOT": click.Bot,
			"REFERRER": click.Referrer, "COUNTRY": click.Country,
			"SITE":   strings.TrimPrefix(click.Referrer, "m."),
			"DEVICE": click.Device, "BROWSER": click.Browser, "OS": click.OS,
		}
		if code.Channel != nil {
			values["CHANNEL"] = *code.Channel
		}
		for dimension, value := range m.added {
			values[dimension] = value(click)
		}
		m.clicks = append(m.clicks, modelClick{click, values})
	}
	Eventually(t, s.Visitors.Counter.Backlog, 0)
}

func (m *model) randomQuery() analytics.Query {
	from := start.Add(time.Duration(m.random.IntN(quarters)-96) * quarter)
	q := analytics.Query{
		From:     from,
		To:       from.Add(time.Duration(1+m.random.IntN(quarters+96)) * quarter),
		Interval: pick[analytics.Interval](m.random, "HOUR", "DAY", "WEEK", "MONTH"),
		TimeZone: pick(m.random, "UTC", "Europe/Berlin", "Asia/Kathmandu", "America/St_Johns", "Pacific/Auckland"),
		LinkID:   pick(m.random, nil, nil, new(pick(m.random, m.clicks...).LinkID)),
		Tag:      pick(m.random, nil, nil, nil, nil, new("news"), new("unused")),
	}
	q.Stack = pick(m.random, nil, &analytics.Stack{By: pick(m.random, m.dimensions...), First: 1 + m.random.IntN(4)})
	for _, i := range m.random.Perm(len(m.dimensions))[:m.random.IntN(3)] {
		filter := &analytics.Filter{By: m.dimensions[i]}
		if value := pick(m.random, m.clicks...).values[filter.By]; value != "" {
			filter.Value = &value
		}
		q.Filters = append(q.Filters, filter)
	}
	return q
}

func (m *model) selects(q analytics.Query, click modelClick) bool {
	for _, filter := range q.Filters {
		if click.values[filter.By] != orEmpty(filter.Value) {
			return false
		}
	}
	if q.LinkID != nil && *q.LinkID != click.LinkID {
		return false
	}
	if q.Tag != nil && (*q.Tag != "news" || click.LinkID != m.taggedLink) {
		return false
	}
	return !click.At.Before(q.From) && click.At.Before(q.To)
}

func orEmpty(value *string) string {
	if value == nil {
		return ""
	}
	return *value
}

// summary is a report in a form that can be compared.
type summary struct {
	Clicks, BotClicks int64
	Series            []analytics.Bucket
	Breakdowns        map[string]int64 // By "dimension=value".
}

// count answers a query with the given buckets.
func (m *model) count(q analytics.Query, buckets []*analytics.Bucket) summary {
	want := summary{Breakdowns: map[string]int64{}}
	for _, bucket := range buckets {
		want.Series = append(want.Series, analytics.Bucket{Start: bucket.Start})
	}
	for _, click := range m.clicks {
		if !m.selects(q, click) {
			continue
		}
		i := len(buckets) - 1
		for buckets[i].Start.After(click.At) {
			i--
		}
		if click.Bot != "" {
			want.BotClicks++
			want.Series[i].BotClicks++
			want.Breakdowns["BOT="+click.Bot]++
			continue
		}
		want.Clicks++
		want.Series[i].Clicks++
		for _, dimension := range m.dimensions {
			if dimension != "BOT" {
				want.Breakdowns[string(dimension)+"="+click.values[dimension]]++
			}
		}
	}
	return want
}

func (m *model) summarize(t *testing.T, report *analytics.Report) summary {
	got := summary{Clicks: report.Clicks, BotClicks: report.BotClicks, Breakdowns: map[string]int64{}}
	for _, bucket := range report.Series {
		got.Series = append(got.Series, *bucket)
	}
	for _, dimension := range m.dimensions {
		shares, err := report.Breakdown(t.Context(), dimension, 1000)
		Must(t, err)
		Equal(t, slices.IsSortedFunc(shares, func(a, b *analytics.Share) int { return int(b.Clicks - a.Clicks) }), true)
		for _, share := range shares {
			Equal(t, share.Other, false)
			got.Breakdowns[string(dimension)+"="+orEmpty(share.Value)] = share.Clicks
		}
	}
	return got
}

func (m *model) checkQueries(t *testing.T, s *Server, n int) {
	service := s.Analytics
	withClicks := 0
	for range n {
		q := m.randomQuery()
		report, err := service.Report(t.Context(), account.Operator(m.owner), q)
		Must(t, err)
		got, want := m.summarize(t, report), m.count(q, report.Series)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v\ngot  %+v\nwant %+v", q, got, want)
		}
		m.checkStack(t, q, report)
		m.checkVisitors(t, q, report)
		if want.Clicks > 0 {
			withClicks++
		}
	}
	if withClicks < n/3 {
		t.Errorf("only %d of %d queries found clicks", withClicks, n)
	}
}

func TestReportsEqualANaiveCount(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		m := newModel(t, s)
		for range 3 {
			m.storeClicks(t, s, 600)
		}
		m.checkQueries(t, s, 200)
	})
}

// The limit has room for one link's day but not for two, so a report starts again after it has counted some rows. The
// test changes a variable of the package, so it must not run in parallel.
func TestReportsThatAreReadLinkByLinkEqualANaiveCount(t *testing.T) {
	t.Cleanup(analytics.LimitPartialDays(3000))
	t.Run("engines", func(t *testing.T) {
		Run(t, func(t *testing.T, s *Server) {
			m := newModel(t, s)
			m.storeClicks(t, s, 1000)
			m.checkQueries(t, s, 100)
		})
	})
}

// One database is written by nodes from before two axes were added and from after, in turn. The test changes a
// variable of the package, so it must not run in parallel.
func TestAddedAxesWorkWithOlderRowsAndNodes(t *testing.T) {
	added := map[analytics.Dimension]func(counter.Click) string{
		"VARIANT": func(c counter.Click) string { return []string{"", "a", "b"}[c.At.Second()%3] },
		"RULE":    func(c counter.Click) string { return []string{"", "a"}[c.CodeID%2] },
	}
	storage := config.Storage{DataDir: t.TempDir()}
	first := Start(t, storage)
	m := newModel(t, first)
	m.storeClicks(t, first, 400)
	first.Stop()

	baseDimensions := m.dimensions
	for _, knowsAxes := range []bool{true, false, true} {
		t.Run("knows the axes: "+strconv.FormatBool(knowsAxes), func(t *testing.T) {
			m.dimensions = slices.Clone(baseDimensions)
			m.added = nil
			if knowsAxes {
				m.added = added
				for _, dimension := range []analytics.Dimension{"VARIANT", "RULE"} {
					t.Cleanup(analytics.AddAxis(dimension, added[dimension]))
					m.dimensions = append(m.dimensions, dimension)
				}
			}
			s := Start(t, storage)
			m.storeClicks(t, s, 400)
			m.checkQueries(t, s, 100)
		})
	}
}
