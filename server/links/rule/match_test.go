package rule_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/rule"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestTheFirstRuleWhoseConditionsAllHoldWins(t *testing.T) {
	rules := check(t, decode(t, `
		{"devices":["Mobile"],"systems":["iOS"]},
		{"devices":["Mobile","Tablet"]},
		{"countries":["DE","AT"]}`))
	for visitor, want := range map[rule.Visitor]int{
		{Device: "Mobile", System: "iOS", Country: "DE"}: 0,
		{Device: "Mobile", System: "Android"}:            1,
		{Device: "Tablet", System: "iOS"}:                1,
		{Device: "Desktop", Country: "at"}:               2,
		{System: "iOS", Country: "CH"}:                   -1,
		{}:                                               -1,
	} {
		if got := rule.FirstMatch(rules, visitor); got != want {
			t.Errorf("%+v: got rule %d, want %d", visitor, got, want)
		}
	}
}

func TestOnlyThePreferredLanguageCounts(t *testing.T) {
	const english, brazilian, german, none = 0, 1, 2, -1
	rules := check(t, decode(t, `{"languages":["en"]},{"languages":["pt-BR"]},{"languages":["de"]}`))
	for header, want := range map[string]int{
		"de":                      german,
		"DE-at":                   german,
		"de,en":                   german,
		"de-DE,de;q=0.9,en;q=0.8": german,
		"en;q=0.5, de; q=0.9":     german,
		"de;q=0.5,en;q=0.5":       german,
		"en;q=high,de;q=0.1":      german,
		"de;q=0.999,en":           english,
		"pt-br":                   brazilian,
		"pt":                      none,
		"pt-PT,pt-BR;q=0.9":       none,
		"fr,en;q=0.9":             none,
		"den":                     none,
		"de;q=0":                  none,
		"*":                       none,
		"":                        none,

		"de;q=0.1" + strings.Repeat(",x;q=0.0", 40) + ",en": german, // Only the start of a long header is read.
	} {
		if got := rule.FirstMatch(rules, rule.Visitor{AcceptLanguage: header}); got != want {
			t.Errorf("%q: got rule %d, want %d", header, got, want)
		}
	}
}

func TestTimeConditions(t *testing.T) {
	// 1 March 2024 is a Friday. Berlin changed its clocks at 01:00 UTC on 31 March and 27 October.
	for _, c := range []struct {
		name, rule      string
		inside, outside []string // In UTC, in 2024.
	}{
		{
			"a period includes its start only", `{"from":"2024-03-01T10:00:00Z","until":"2024-03-02T10:00:00Z"}`,
			[]string{"03-01 10:00:00", "03-02 09:59:59"}, []string{"03-01 09:59:59", "03-02 10:00:00"},
		},
		{
			"hours include their start only", `{"dailyFrom":"9:00","dailyUntil":"17:00"}`,
			[]string{"03-01 09:00:00", "03-01 16:59:59"}, []string{"03-01 08:59:59", "03-01 17:00:00"},
		},
		{
			"no end is midnight", `{"dailyFrom":"18:00"}`,
			[]string{"03-01 18:00:00", "03-01 23:59:59"}, []string{"03-02 00:00:00"},
		},
		{
			"no start is midnight", `{"dailyUntil":"06:00"}`,
			[]string{"03-01 00:00:00"}, []string{"03-01 06:00:00", "03-01 23:59:59"},
		},
		{
			"over midnight", `{"dailyFrom":"22:00","dailyUntil":"06:00"}`,
			[]string{"03-01 22:00:00", "03-02 00:00:00", "03-02 05:59:59"},
			[]string{"03-01 21:59:59", "03-02 06:00:00", "03-02 12:00:00"},
		},
		{
			"over midnight, the weekday is that of the visit",
			`{"weekdays":["FRIDAY"],"dailyFrom":"22:00","dailyUntil":"06:00"}`,
			[]string{"03-01 01:00:00", "03-01 23:00:00"}, []string{"03-02 01:00:00"},
		},
		{
			"the weekday is local", `{"weekdays":["SATURDAY"],"timeZone":"Asia/Tokyo"}`,
			[]string{"03-01 15:00:00", "03-02 14:59:59"}, []string{"03-01 14:59:59", "03-02 15:00:00"},
		},
		{
			"hours follow summer time", `{"dailyFrom":"09:00","dailyUntil":"10:00","timeZone":"Europe/Berlin"}`,
			[]string{"03-30 08:30:00", "03-31 07:30:00"}, []string{"03-30 07:30:00", "03-31 08:30:00"},
		},
		{
			"an hour is skipped, or repeated", `{"dailyFrom":"02:00","dailyUntil":"03:00","timeZone":"Europe/Berlin"}`,
			[]string{"10-27 00:30:00", "10-27 01:30:00"},
			[]string{"03-31 00:59:59", "03-31 01:00:00", "10-27 02:00:00"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			rules := check(t, decode(t, c.rule))
			for _, instant := range slices.Concat(c.inside, c.outside) {
				at, err := time.Parse(time.DateTime, "2024-"+instant)
				Must(t, err)
				at = at.In(time.FixedZone("the server's zone", -7*3600))
				matched := rule.FirstMatch(rules, rule.Visitor{At: at}) == 0
				if matched != slices.Contains(c.inside, instant) {
					t.Errorf("%s: matched is %v", instant, matched)
				}
			}
		})
	}
}

var (
	devices   = []string{"Desktop", "Mobile", "TV"}
	countries = []string{"DE", "BR", "JP"}
	languages = []string{"de", "de-AT", "pt", "pt-BR"}
	weekdays  = []schema.Weekday{"monday", "Friday", "SATURDAY", "sunday"}
	zones     = []string{"UTC", "Europe/Berlin", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe"}
)

func pick[T any](random *rand.Rand, values []T) T { return values[random.IntN(len(values))] }

// pickSome returns none, one or two of the values, perhaps the same one twice.
func pickSome[T any](random *rand.Rand, values []T) []T {
	return []T{pick(random, values), pick(random, values)}[:max(0, random.IntN(5)-2)]
}

// randomTime returns a whole hour of 2024, so that visits often fall on the edge of a rule's hours.
func randomTime(random *rand.Rand) time.Time {
	return time.Date(2024, time.January, 1, random.IntN(366*24), 0, 0, 0, time.UTC)
}

func randomRule(random *rand.Rand) *schema.Rule {
	r := &schema.Rule{
		Devices: pickSome(random, devices), Countries: pickSome(random, countries),
		Languages: pickSome(random, languages), Weekdays: pickSome(random, weekdays),
		TimeZone: new(pick(random, zones)), Until: new(randomTime(random).AddDate(0, 6, 0)),
	}
	start := random.IntN(24)
	if random.IntN(3) > 0 {
		r.DailyFrom = new(fmt.Sprintf("%d:00", start))
	}
	if random.IntN(3) > 0 {
		r.DailyUntil = new(fmt.Sprintf("%d:00", (start+1+random.IntN(23))%24))
	}
	return r
}

// modelMatches is a slow, direct reading of an unchecked rule from randomRule.
func modelMatches(t *testing.T, r *schema.Rule, v rule.Visitor) bool {
	zone, err := time.LoadLocation(*r.TimeZone)
	Must(t, err)
	local := v.At.In(zone)
	hourOf := func(timeOfDay *string, fallback int) int {
		if timeOfDay == nil {
			return fallback
		}
		parsed, err := time.Parse("15:04", *timeOfDay)
		Must(t, err)
		return parsed.Hour()
	}
	end := hourOf(r.DailyUntil, 24)
	start := hourOf(r.DailyFrom, 0)
	if end < start {
		end += 24
	}
	var hours []int
	for hour := start; hour < end; hour++ {
		hours = append(hours, hour%24)
	}
	allows := func(list []string, value string) bool { return len(list) == 0 || slices.Contains(list, value) }
	baseLanguage, _, _ := strings.Cut(v.AcceptLanguage, "-")
	isToday := func(day schema.Weekday) bool { return strings.EqualFold(string(day), local.Weekday().String()) }
	return allows(r.Devices, v.Device) && allows(r.Countries, v.Country) &&
		(allows(r.Languages, v.AcceptLanguage) || allows(r.Languages, baseLanguage)) &&
		(len(r.Weekdays) == 0 || slices.ContainsFunc(r.Weekdays, isToday)) &&
		slices.Contains(hours, local.Hour()) && v.At.Before(*r.Until)
}

func TestStoredRulesMatchAsTheModelDoes(t *testing.T) {
	outcomes := map[int]int{}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		given := []*schema.Rule{randomRule(random), randomRule(random), randomRule(random)}
		checked := check(t, given)
		encoded, err := json.Marshal(checked)
		Must(t, err)
		var stored []*schema.Rule
		Must(t, json.Unmarshal(encoded, &stored))
		Equal(t, stored, checked)
		Equal(t, check(t, stored), checked) // Check is idempotent.

		for range 25 {
			v := rule.Visitor{
				Device: pick(random, devices), Country: pick(random, countries),
				AcceptLanguage: pick(random, languages), At: randomTime(random),
			}
			want := slices.IndexFunc(given, func(r *schema.Rule) bool { return modelMatches(t, r, v) })
			if got := rule.FirstMatch(stored, v); got != want {
				t.Fatalf("seed %d: %+v matches rule %d of %s, want %d", seed, v, got, encoded, want)
			}
			outcomes[want]++
		}
	}
	Equal(t, len(outcomes), 4) // Each rule has won, and so has none.
}
