package e2e

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestFirstMatchingRuleWins(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": "to.example/rest", "redirectStatus": 301, "rules": []Vars{
			{"url": "to.example/later", "from": s.In(time.Hour)},
			{"url": "to.example/german-iphone", "systems": []string{"ios"}, "countries": []string{"de", "AT"}},
			{"url": "to.example/phone", "devices": []string{"Mobile"}},
			{"url": "to.example/french", "languages": []string{"FR", "pt-br"}},
		}})
		destination := func(headers ...string) string {
			answer := s.Visit(l.Path(), headers...)
			Equal(t, answer.Status, 302)
			return strings.TrimPrefix(answer.Location(), "https://to.example/")
		}
		Equal(t, destination("User-Agent", iPhone, "X-Country", "DE"), "german-iphone")
		Equal(t, destination("User-Agent", iPhone, "Accept-Language", "fr"), "phone")
		for header, want := range map[string]string{
			"fr-CH, en;q=0.9": "french",
			"en;q=0.5, pt-BR": "french",
			"en, fr;q=0.9":    "rest",
			"pt":              "rest",
			"fry":             "rest",
			"":                "rest",
		} {
			Equal(t, header+destination("Accept-Language", header), header+want)
		}
		s.Advance(time.Hour)
		Equal(t, destination(), "later")

		created := owner.Read(l, "history { nodes { id } }").Get("history.nodes.0.id").Str
		owner.Change(l, "linkUpdate", `input: {rules: null}`)
		Equal(t, s.Visit(l.Path()).Status, 301)
		owner.Change(l, "linkRevert", `eventId: "`+created+`"`)
		Equal(t, destination(), "later")
		mutate(owner, `hostBlock(host: "evil.example")`)
		blocked := owner.Change(l, "linkUpdate", `input: {rules: [{url: "evil.example", devices: ["TV"]}]}`)
		Equal(t, UserError(blocked), "BLOCKED rules.0.url")
	}, "--country-header=X-Country")
}

func TestTryingRules(t *testing.T) {
	t.Parallel()
	owner := Start(t, config.Storage{DataDir: t.TempDir()}).SignUp("owner")
	try := func(rule, visitor string) string {
		arguments := `rules: [{url: "example.com", ` + rule + `}], visitor: {` + visitor + `}`
		answer := owner.Do(`{ rulesTry(` + arguments + `) { index userErrors { code field } } }`)
		return cmp.Or(UserError(answer), answer.Get("index").Raw)
	}
	Equal(t, try(`systems: ["iOS"], countries: ["uk"]`, `system: "iOS", country: "GB"`), "0")
	const nights = `weekdays: [SATURDAY], dailyFrom: "22:00", dailyUntil: "6:00", timeZone: "Europe/Berlin"`
	for at, want := range map[string]string{
		"07-04T20:00": "0",
		"07-04T19:59": "null",
		"07-03T22:00": "0",
		"07-04T04:00": "null",
		"07-04T22:00": "null",
		"01-03T20:00": "null",
	} {
		Equal(t, at+try(nights, `at: "2026-`+at+`:00Z"`), at+want)
	}
	for rule, field := range map[string]string{
		`devices: []`:                          "",
		`devices: ["Watch"]`:                   ".devices",
		`countries: ["Germany"]`:               ".countries",
		`languages: ["deutsch!"]`:              ".languages",
		`dailyFrom: "25:00"`:                   ".dailyFrom",
		`dailyFrom: "09:00", timeZone: "Mars"`: ".timeZone",
	} {
		Equal(t, try(rule, ""), "INVALID rules.0"+field)
	}
}

func TestReplacePreviewApplyAndUndo(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner, other := s.SignUp("owner"), s.SignUp("other")
		ids := owner.CreateMany(1100, func(i int) Vars {
			return Vars{"url": fmt.Sprint("https://old.example/", i), "tags": []string{"site"}}
		})
		withRules := owner.Create(Vars{
			"url":   pageURL,
			"tags":  []string{"site"},
			"rules": []Vars{{"url": "old.example/app", "systems": []string{"iOS"}}},
		})
		long := owner.Create(Vars{"url": "https://old.example/" + strings.Repeat("x", 32748), "tags": []string{"site"}})
		untagged := owner.Create(Vars{"url": "old.example/kept"})
		theirs := other.Create(Vars{"url": "old.example/kept", "tags": []string{"site"}})
		urlOf := func(id string) string { return owner.Read(Link{ID: id}, "url").Get("url").Str }

		const input = `(input: {find: "old.example", replace: "www.new.example", filter: {tags: ["site"]}})`
		preview := owner.Do(`{ linksReplacePreview` + input + ` { changed skipped samples { after problem } } }`)
		Equal(t, preview.Get("[changed,skipped,samples.#]").Raw, "[1101,1,51]")
		Contains(t, preview.Get("samples.50.problem").Str, "32,768")
		Equal(t, urlOf(ids[0]), "https://old.example/0")

		done := owner.Do(`mutation { linksReplace` + input + ` { replacementId changed skipped } }`)
		Equal(t, done.Get("[changed,skipped]").Raw, "[1101,1]")
		Equal(t, s.Visit(withRules.Path(), "User-Agent", iPhone).Location(), "https://www.new.example/app")
		for _, l := range []Link{long, untagged, theirs} {
			Contains(t, s.Visit(l.Path()).Location(), "old.example")
		}
		owner.Change(Link{ID: ids[0]}, "linkUpdate", `input: {url: "www.new.example/edited"}`)
		owner.Change(Link{ID: ids[1]}, "linkUpdate", `input: {title: "kept"}`)

		undo := `linksReplaceUndo(replacementId: "` + done.Get("replacementId").Str + `")`
		Equal(t, mutate(other, undo), "NOT_FOUND replacementId")
		Equal(t, owner.Do(`mutation { `+undo+` { changed skipped } }`).Raw, `{"changed":1100,"skipped":1}`)
		Equal(t, urlOf(ids[0]), "https://www.new.example/edited")
		Equal(t, owner.Read(Link{ID: ids[1]}, "url title").Raw, `{"url":"https://old.example/1","title":"kept"}`)
		Equal(t, s.Visit(withRules.Path(), "User-Agent", iPhone).Location(), "https://old.example/app")
		foreign := owner.Create(Vars{"url": "https://bücher.example/über"})
		mutate(owner, `linksReplace(input: {find: "bücher.example/ü", replace: "läden.example/o"})`)
		Equal(t, urlOf(foreign.ID), "https://xn--lden-loa.example/ober")
		both := `["` + untagged.ID + `", "` + theirs.ID + `"]`
		byID := owner.Do(`mutation { linksReplace(input: {find: "old", replace: "x", ids: ` + both + `}) { changed } }`)
		Equal(t, byID.Get("changed").Int(), 1)
	})
}
