package e2e

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const everyField = `{ links(orderBy: OLDEST, filter: {status: [ACTIVE, EXPIRED, DISABLED, TRASHED]}) { nodes {
	url code title tags redirectStatus enabled status expiresAt trashedAt resetAt createdAt updatedAt
	clicks botClicks lastClickedAt
	startsAt fallbackUrl maxClicks usedClicks forwardQuery rules { url countries until weekdays dailyFrom timeZone }
	codes { code channel utmSource clicks lastClickedAt } } } }`

func TestExportImportsAgainWithEveryFieldEqual(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{
			"url":            pageURL + "?a=1,2",
			"alias":          "-Sale",
			"title":          `=HYPERLINK("x"), ‘é’`,
			"tags":           []string{"a, b", "@c|d"},
			"redirectStatus": 307,
			"expiresAt":      s.In(time.Hour),
			"startsAt":       s.In(-time.Hour),
			"fallbackUrl":    "example.org",
			"maxClicks":      3,
			"forwardQuery":   true,
			"rules": []Vars{
				{
					"url":       "example.org/de",
					"countries": []string{"DE"},
					"until":     s.In(time.Hour),
					"weekdays":  []string{"MONDAY"},
					"dailyFrom": "09:00",
					"timeZone":  "Asia/Tokyo",
				},
			},
		})
		owner.Change(l, "linkChannelsAdd", `channels: ["mail"], utmSource: true`)
		owner.Change(l, "linkStatsReset", "")
		s.Visit(l.Path())
		s.Visit("/" + owner.Read(l, "codes { code }").Get("codes.1.code").Str)
		s.Send("HEAD", l.Path(), "")
		owner.AwaitClicks(l, 2, 1)
		off := owner.Create(Vars{"url": "mailto:a@example.com"})
		owner.Change(off, "linkAliasAdd", `alias: "renamed"`)
		owner.Change(off, "linkSetEnabled", "enabled: false")
		owner.Change(off, "linkTrash", "")
		s.SignUp("other").Create(Vars{"url": pageURL + "private"})

		for _, format := range []string{"csv", "jsonl"} {
			file := owner.Export("format=" + format)
			Contains(t, file.Header.Get("Content-Disposition"), "."+format)
			NotContains(t, file.Body, "private")
			fresh := Start(t, config.Storage{DataDir: t.TempDir()})
			again := fresh.SignUp("owner")
			Equal(t, outcomes(again.Import(file.Body, "")), "new new")
			Equal(t, again.Do(everyField).Raw, owner.Do(everyField).Raw)
			Equal(t, []int{fresh.Visit("/-sale").Status, fresh.Visit("/-sale").Status}, []int{307, 302})
			Equal(t, outcomes(owner.Import(file.Body, "")), "existing existing")
		}
		cells, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(owner.Export("").Body, "\ufeff"))).ReadAll()
		Must(t, err)
		for _, cell := range slices.Concat(cells...) {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("a spreadsheet would run %q", cell)
			}
		}
	})
}

func TestExportIsFilteredAndWhole(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		owner.CreateMany(2100, func(i int) Vars {
			return Vars{"url": fmt.Sprint(pageURL, i), "tags": []string{fmt.Sprint("t", i%3)}}
		})
		urls := func(file string) int { return len(CountEach(Strings(gjson.Get(file, "..#.url")))) }
		Equal(t, urls(owner.Export("format=jsonl").Body), 2100)
		Equal(t, urls(owner.Export("format=jsonl&tag=t1&status=ACTIVE").Body), 700)
		nothing := owner.Export("format=jsonl&search=zeppelin")
		Equal(t, []any{nothing.Status, nothing.Body}, []any{200, ""})
		out, err := Command(t, s.Storage, "export", "--user=owner", "--format=jsonl", "--tag=t2").Output()
		Must(t, err)
		Equal(t, urls(string(out)), 700)

		creator, _ := owner.NewToken("script", "CREATE")
		Equal(t, creator.Export("").Status, 403)
		Equal(t, s.As("").Export("").Status, 401)
		Contains(t, owner.Export("format=pdf").Body, "jsonl")
		Contains(t, owner.Export("status=active").Body, "ACTIVE")
	})
}
