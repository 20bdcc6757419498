package rule_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/rule"
	"github.com/linnetlinks/linnet/server/platform/fault"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func acceptURL(_, url string) (string, error) { return url, nil }

// decode reads rules from JSON objects separated by commas.
func decode(t *testing.T, objects string) []*schema.Rule {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader("[" + objects + "]"))
	decoder.DisallowUnknownFields()
	var rules []*schema.Rule
	Must(t, decoder.Decode(&rules))
	return rules
}

func check(t *testing.T, rules []*schema.Rule) []*schema.Rule {
	t.Helper()
	checked, err := rule.Check(rules, acceptURL)
	Must(t, err)
	return checked
}

func requireInvalid(t *testing.T, err error, field, message string) {
	t.Helper()
	if !fault.Is(err, fault.Invalid) {
		t.Fatalf("got %v, want a fault in %s", err, field)
	}
	Equal(t, fault.As(err).Field, field)
	Contains(t, err.Error(), message)
}

func TestCheckNormalizesCopies(t *testing.T) {
	for _, c := range []struct{ given, want string }{
		{`{"devices":[" mobile ","tv","MOBILE"]}`, `{"devices":["Mobile","TV"]}`},
		{`{"systems":["IOS","macos"]}`, `{"systems":["iOS","macOS"]}`},
		{`{"languages":["PT-br","de","pt_BR"]}`, `{"languages":["pt-BR","de"]}`},
		{`{"languages":["iw"]}`, `{"languages":["iw"]}`}, // An old tag is kept, as some browsers send it.
		{`{"countries":["de","uk","GB"]}`, `{"countries":["DE","GB"]}`},
		{`{"weekdays":["monday"],"devices":[]}`, `{"weekdays":["MONDAY"]}`},
		{`{"dailyFrom":"9:05","dailyUntil":""}`, `{"dailyFrom":"09:05"}`},
		{`{"from":"2030-01-01T02:00:00+02:00"}`, `{"from":"2030-01-01T00:00:00Z"}`},
		{`{"until":"2030-01-01T02:00:00+02:00"}`, `{"until":"2030-01-01T00:00:00Z"}`},
	} {
		t.Run(c.given, func(t *testing.T) {
			given := decode(t, c.given)
			Equal(t, *check(t, given)[0], *decode(t, c.want)[0])
			Equal(t, given, decode(t, c.given))
		})
	}
}

func TestCheckNamesTheRuleAndFieldAtFault(t *testing.T) {
	for _, c := range []struct{ given, field, message string }{
		{`null`, "rules.1", "needs a condition"},
		{`{"url":"https://a.test/","devices":[],"dailyFrom":""}`, "rules.1", "needs a condition"},
		{`{"timeZone":"Europe/Berlin"}`, "rules.1", "needs a condition"},
		{`{"devices":["Mobile","Watch"]}`, "rules.1.devices", "“Watch” is not one of Desktop"},
		{`{"systems":[""]}`, "rules.1.systems", "is not one of Windows"},
		{`{"languages":["und"]}`, "rules.1.languages", "language tag"},
		{`{"languages":["*"]}`, "rules.1.languages", "language tag"},
		{`{"countries":["Germany"]}`, "rules.1.countries", "two-letter"},
		{`{"weekdays":["MON"]}`, "rules.1.weekdays", "day of the week"},
		{`{"dailyFrom":"24:00"}`, "rules.1.dailyFrom", "time of day"},
		{`{"dailyUntil":"5pm"}`, "rules.1.dailyUntil", "time of day"},
		{`{"dailyFrom":"9:00","dailyUntil":"09:00"}`, "rules.1.dailyUntil", "same time"},
		{`{"dailyFrom":"09:00","timeZone":"Local"}`, "rules.1.timeZone", "no time zone"},
		{`{"dailyFrom":"09:00","timeZone":"Europe/Atlantis"}`, "rules.1.timeZone", "no time zone"},
		{`{"from":"2030-01-01T00:00:00Z","until":"2030-01-01T02:00:00+02:00"}`, "rules.1.until", "end after"},
		{`{"from":"9999-12-31T23:00:00-05:00"}`, "rules.1.from", "years 1 to 9999"},
	} {
		t.Run(c.given, func(t *testing.T) {
			_, err := rule.Check(decode(t, `{"devices":["TV"]},`+c.given), acceptURL)
			requireInvalid(t, err, c.field, c.message)
			Contains(t, err.Error(), "Rule 2: ")
		})
	}
}

func TestCheckParsesEachDestination(t *testing.T) {
	parse := func(field, url string) (string, error) {
		if url == "bad" {
			return "", fault.At(field, fault.Invalid, "Refused.")
		}
		return "https://" + url, nil
	}
	rules := decode(t, `{"url":"a.test","devices":["TV"]},{"url":"bad","devices":["TV"]}`)
	checked, err := rule.Check(rules[:1], parse)
	Must(t, err)
	Equal(t, checked[0].URL, "https://a.test")
	_, err = rule.Check(rules, parse)
	requireInvalid(t, err, "rules.1.url", "Refused.")
}

func TestCheckLimits(t *testing.T) {
	rules := slices.Repeat([]*schema.Rule{{From: new(time.Unix(0, 0))}}, 51)
	Equal(t, len(check(t, rules[:50])), 50)
	_, err := rule.Check(rules, acceptURL)
	requireInvalid(t, err, "rules", "at most 50")

	var tags []string
	for i := range 251 {
		tags = append(tags, fmt.Sprint("en-x-", i))
	}
	Equal(t, len(check(t, []*schema.Rule{{Languages: tags[:250]}})[0].Languages), 250)
	_, err = rule.Check([]*schema.Rule{{Languages: tags}}, acceptURL)
	requireInvalid(t, err, "rules.0.languages", "at most 250")

	long := &schema.Rule{URL: strings.Repeat("a", 32<<10), Devices: []string{"TV"}}
	check(t, []*schema.Rule{long})
	_, err = rule.Check([]*schema.Rule{long, long}, acceptURL)
	requireInvalid(t, err, "rules", "64 KiB")
}
