package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const (
	iPhone = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 " +
		"(KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1"
	googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
)

func analytics(c *Client, input Vars, fields string) gjson.Result {
	return c.Do(`query($input: AnalyticsInput!) { analytics(input: $input) { `+fields+` } }`, Vars{"input": input})
}

// aroundNow returns an analytics input for the two days before and after now, plus the fields in more.
func aroundNow(now time.Time, more Vars) Vars {
	input := Vars{"from": now.Add(-48 * time.Hour), "to": now.Add(48 * time.Hour)}
	maps.Copy(input, more)
	return input
}

// visitAt makes a visit with the server's clock set to the given time.
func visitAt(s *Server, at time.Time, path string, headers ...string) {
	by := at.Sub(s.Now())
	s.Advance(by)
	s.Visit(path, headers...)
	s.Advance(-by)
}

func utc(month time.Month, day, hour int) time.Time {
	return time.Date(2025, month, day, hour, 0, 0, 0, time.UTC)
}

func TestBotsAndPeopleAreCountedSeparately(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		bots := [][]string{
			{"Sec-Purpose", "prefetch"},
			{"User-Agent", "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)"},
			{"User-Agent", "http.rb/5.1.1 (Mastodon/4.2.8; +https://social.example/)"},
			{"User-Agent", "facebookexternalhit/1.1 (+http://www.facebook.com/externalhit_uatext.php)"},
		}
		people := [][]string{
			{"User-Agent", "curl/8.5.0", "X-Forwarded-For", "203.0.113.77"},
			{"Referer", "https://example.org/" + strings.Repeat("x", 3000)},
			{"Referer", "https://\xff\xfe.example/\xc3"},
			{"Referer", "http://203.0.113.77/page"},
			{"User-Agent", iPhone + " Instagram 320.0.2.29.83 (iPhone14,5; iOS 17_4; en_US)"},
			{"User-Agent", "Mozilla/5.0 (Linux; Android 10; CUBOT_X30) AppleWebKit/537.36 " +
				"(KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36"},
		}
		Equal(t, s.Send("HEAD", l.Path(), "").Status, 302)
		for _, headers := range slices.Concat(bots, people) {
			Equal(t, s.Visit(l.Path(), headers...).Status, 302)
		}
		owner.AwaitClicks(l, int64(len(people)), int64(len(bots)+1))
		Eventually(t, func() string {
			fields := "botClicks breakdown(by: REFERRER) { value label clicks }"
			return analytics(owner, aroundNow(s.Now(), nil), fields).Raw
		}, `{"botClicks":5,"breakdown":[{"value":null,"label":"Direct","clicks":5},`+
			`{"value":"example.org","label":"example.org","clicks":1}]}`)

		files, err := filepath.Glob(filepath.Join(s.Storage.DataDir, "journal", "*", "*"))
		Must(t, err)
		journal, err := os.ReadFile(files[0])
		Must(t, err)
		Contains(t, string(journal), "example.org")
		for _, private := range []string{"203.0.113.77", "CUBOT_X30"} {
			NotContains(t, string(journal)+s.Log.String(), private)
		}
	})
}

func TestBucketsFollowTheZone(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		visitAt(s, utc(time.March, 21, 2), l.Path())
		visitAt(s, utc(time.May, 2, 12), l.Path())
		series := func(from, to, interval, zone string) gjson.Result {
			input := Vars{"linkId": l.ID, "from": from, "to": to, "interval": interval, "timeZone": zone}
			return analytics(owner, input, "series { start clicks }").Get("series")
		}
		Eventually(t, func() string {
			return series("2025-05-01T00:00:00Z", "2025-05-08T00:00:00Z", "DAY", "UTC").Get("#.clicks").Raw
		}, "[0,1,0,0,0,0,0]")
		newYork := series("2025-03-19T00:00:00Z", "2025-03-23T00:00:00Z", "DAY", "America/New_York")
		Equal(t, newYork.Get("#(clicks==1).start").Str, "2025-03-20T04:00:00Z")
		springForward := series("2025-03-30T00:00:00+01:00", "2025-03-31T00:00:00+02:00", "HOUR", "Europe/Berlin")
		Equal(t, springForward.Get("#").Int(), 23)
		fallBack := series("2025-10-26T00:00:00+02:00", "2025-10-27T00:00:00+01:00", "HOUR", "Europe/Berlin")
		Equal(t, fallBack.Get("#").Int(), 25)
		kathmandu := series("2025-05-02T00:00:00Z", "2025-05-03T00:00:00Z", "HOUR", "Asia/Kathmandu")
		Equal(t, kathmandu.Get("#(clicks==1).start").Str, "2025-05-02T11:15:00Z")
		weeks := series("2025-05-01T00:00:00Z", "2025-05-06T00:00:00Z", "WEEK", "UTC")
		Equal(t, weeks.Get("#.[start,clicks]").Raw, `[["2025-04-28T00:00:00Z",1],["2025-05-05T00:00:00Z",0]]`)
		Equal(t, series("2025-03-15T00:00:00Z", "2025-06-01T00:00:00Z", "MONTH", "UTC").Get("#.clicks").Raw, "[1,0,1]")
		// In Santiago this day has no midnight.
		santiago := series("2025-09-06T12:00:00Z", "2025-09-07T12:00:00Z", "DAY", "America/Santiago")
		Equal(t, santiago.Get("1.start").Str, "2025-09-07T04:00:00Z")

		for _, bad := range []Vars{
			{"timeZone": "Mars/Olympus"},
			{"timeZone": "Local"},
			{"to": "2001-01-01T00:00:00Z"},
			{"from": "1990-01-01T00:00:00Z"},
			{"from": "2024-01-01T00:00:00Z", "interval": "HOUR"},
			{"linkId": s.SignUp("other").Create(Vars{"url": pageURL}).ID},
		} {
			const query = `query($input: AnalyticsInput!) { analytics(input: $input) { clicks } }`
			Equal(t, owner.Try(query, Vars{"input": aroundNow(s.Now(), bad)}).Code(), "BAD_REQUEST")
		}
	})
}

func TestAnalyticsAgreeWithAModel(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		s.Visit(s.SignUp("other").Create(Vars{"url": pageURL}).Path())
		tagged := owner.Create(Vars{"url": pageURL, "tags": []string{"shop"}})
		plain := owner.Create(Vars{"url": pageURL + "2"})
		owner.Change(tagged, "linkChannelsAdd", `channels: ["mail"]`)
		mailCode := owner.Read(tagged, "codes { code }").Get("codes.1.code").Str
		type values = map[string]string
		choices := [][]values{
			{
				{"LINK": tagged.ID, "CODE": tagged.Code}, {"LINK": plain.ID, "CODE": plain.Code},
				{"LINK": tagged.ID, "CODE": mailCode, "CHANNEL": "mail"},
			},
			{
				{"agent": Browser, "DEVICE": "Desktop", "BROWSER": "Firefox", "OS": "Linux"},
				{"agent": iPhone, "DEVICE": "Mobile", "BROWSER": "Safari", "OS": "iOS"},
				{"agent": googlebot, "BOT": "Googlebot"},
			},
			{{}, {"REFERRER": "a.example"}, {"REFERRER": "b.example"}},
			{{}, {"COUNTRY": "DE"}, {"COUNTRY": "JP"}},
		}
		random := rand.New(rand.NewPCG(7, 8))
		start := utc(time.June, 1, 0)
		quarter := func(n int) time.Time { return start.Add(time.Duration(n) * 15 * time.Minute) }
		const quarters, visits = 5 * 96, 400
		clicks, times := make([]values, visits), make([]int, visits)
		for i := range clicks {
			clicks[i], times[i] = values{}, random.IntN(quarters)
			for _, choice := range choices {
				maps.Copy(clicks[i], choice[random.IntN(3)])
			}
			c := clicks[i]
			visitAt(s, quarter(times[i]).Add(time.Minute), "/"+c["CODE"],
				"User-Agent", c["agent"], "Referer", "https://"+c["REFERRER"], "X-Country", c["COUNTRY"])
		}
		Eventually(t, func() int64 {
			all := analytics(owner, Vars{"from": start, "to": quarter(quarters)}, "clicks botClicks")
			return all.Get("clicks").Int() + all.Get("botClicks").Int()
		}, visits)

		dimensions := []string{"LINK", "CODE", "CHANNEL", "REFERRER", "COUNTRY", "DEVICE", "BROWSER", "OS", "BOT"}
		fields := "clicks botClicks series { clicks botClicks }"
		for _, by := range dimensions {
			fields += fmt.Sprintf(" %s: breakdown(by: %[1]s) { value clicks }", by)
		}
		for range 60 {
			from, to := random.IntN(200), quarters-random.IntN(200)
			required := values{}
			input := Vars{
				"from":     quarter(from).Add(14 * time.Minute),
				"to":       quarter(to).Add(-14 * time.Minute),
				"timeZone": "Asia/Kolkata",
			}
			var filters []Vars
			for _, d := range random.Perm(len(dimensions))[:random.IntN(3)] {
				by := dimensions[d]
				sample := clicks[random.IntN(visits)]
				filter := Vars{"by": by}
				required[by] = sample[by]
				if sample[by] != "" {
					filter["value"] = sample[by]
				}
				filters = append(filters, filter)
			}
			input["filters"] = filters
			if required["LINK"] == "" && random.IntN(2) == 0 {
				maps.Copy(input, []Vars{{"tag": "SHOP"}, {"linkId": tagged.ID}}[random.IntN(2)])
				required["LINK"] = tagged.ID
			}

			want, got := map[string]int64{}, map[string]int64{}
			for i, c := range clicks {
				differs := func(by string) bool {
					value, filtered := required[by]
					return filtered && c[by] != value
				}
				if times[i] < from || times[i] >= to || slices.ContainsFunc(dimensions, differs) {
					continue
				}
				total, breakdowns := "clicks", dimensions[:8]
				if c["BOT"] != "" {
					total, breakdowns = "botClicks", dimensions[8:]
				}
				want[total]++
				want["series "+total]++
				for _, by := range breakdowns {
					want[by+" "+c[by]]++
				}
			}
			answer := analytics(owner, input, fields)
			for _, total := range []string{"clicks", "botClicks"} {
				got[total] = answer.Get(total).Int()
				for _, n := range answer.Get("series.#." + total).Array() {
					got["series "+total] += n.Int()
				}
			}
			for _, by := range dimensions {
				for _, share := range answer.Get(by).Array() {
					got[by+" "+share.Get("value").Str] = share.Get("clicks").Int()
				}
			}
			maps.DeleteFunc(got, func(_ string, n int64) bool { return n == 0 })
			if !maps.Equal(got, want) {
				t.Fatalf("%v\ngot  %v\nwant %v", input, got, want)
			}
		}
	}, "--country-header=X-Country")
}

func TestMadeUpReferrersAreBounded(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL, "title": "Sale"})
		noon := utc(time.June, 1, 12)
		for i := range 400 {
			visitAt(s, noon, l.Path(), "Referer", fmt.Sprintf("https://spam%03d.example/", i), "X-Country", "DE")
		}
		Eventually(t, func() int64 { return analytics(owner, aroundNow(noon, nil), "clicks").Get("clicks").Int() }, 400)
		answer := analytics(owner, aroundNow(noon, nil), `all: breakdown(by: REFERRER, first: 1000) { other clicks }
			top: breakdown(by: REFERRER, first: 1) { value other clicks }
			LINK: breakdown(by: LINK) { label } COUNTRY: breakdown(by: COUNTRY) { label }`)
		Equal(t, answer.Get("[all.#,all.250,LINK.0.label,COUNTRY.0.label]").Raw,
			`[251,{"other":true,"clicks":150},"Sale","Germany"]`)
		Equal(t, answer.Get("top").Raw,
			`[{"value":"spam000.example","other":false,"clicks":1},{"value":null,"other":true,"clicks":399}]`)
	}, "--country-header=X-Country")
}
