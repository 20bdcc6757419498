package redirect_test

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const (
	destination = "https://destination.example/"
	fallback    = "https://fallback.example/"
	forDesktops = "https://desktop.example/"
)

// requestKind is one way of opening a link.
type requestKind struct{ name, method, suffix, userAgent, form string }

var requestKinds = [...]requestKind{
	{"person", "GET", "", Browser, ""},
	{"bot", "GET", "", "Slackbot 1.0", ""},
	{"HEAD", "HEAD", "", Browser, ""},
	{"POST", "POST", "", Browser, "password=open+sesame"},
	{"PUT", "PUT", "", Browser, ""},
	{"preview", "GET", "+", Browser, ""},
}

// outcome is an answer, and what it must add to the link's totals.
type outcome struct {
	status   int
	location string
	// shows is the only destination that the body may contain.
	shows        string
	clicks, bots int64
}

// outcomes has an outcome for each of requestKinds.
type outcomes [len(requestKinds)]outcome

func page(status int) outcome { return outcome{status: status} }

func previewOf(url string) outcome { return outcome{status: 200, shows: url} }

func click(status int, url string) outcome { return outcome{status: status, location: url, clicks: 1} }

func botClick(status int, url string) outcome { return outcome{status: status, location: url, bots: 1} }

func working(status int) outcomes {
	bot := botClick(status, destination)
	other := page(405)
	if status == 307 || status == 308 {
		other = click(status, destination)
	}
	return outcomes{click(status, destination), bot, bot, other, other, previewOf(destination)}
}

func refused(status int) outcomes {
	return outcomes{page(status), page(status), page(status), page(405), page(405), page(status)}
}

type linkState struct {
	name  string
	input Vars
	// mutation, with its arguments, is applied after the link is created.
	mutation, arguments string
	want                outcomes
}

// linkStates are visited two hours after they are created.
func linkStates(s *Server) []linkState {
	past, future := s.In(time.Hour), s.In(3*time.Hour)
	notAllowed := page(405)
	toFallback := outcome{status: 302, location: fallback}
	viaFallback := outcomes{toFallback, toFallback, toFallback, notAllowed, notAllowed, previewOf(fallback)}
	rules := []Vars{{"url": forDesktops, "devices": []string{"Desktop"}}}
	return []linkState{
		{name: "plain", want: working(302)},
		{name: "permanent", input: Vars{"redirectStatus": 308}, want: working(308)},
		{name: "not yet expired", input: Vars{"expiresAt": future, "fallbackUrl": fallback}, want: working(302)},
		{name: "started", input: Vars{"startsAt": past, "redirectStatus": 301}, want: working(302)},
		{name: "expired", input: Vars{"expiresAt": past}, want: refused(410)},
		{name: "expires this instant", input: Vars{"expiresAt": s.In(2 * time.Hour)}, want: refused(410)},
		{name: "scheduled", input: Vars{"startsAt": future}, want: refused(404)},
		{name: "expired with a fallback", input: Vars{"expiresAt": past, "fallbackUrl": fallback}, want: viaFallback},
		{name: "scheduled with a fallback", input: Vars{"startsAt": future, "fallbackUrl": fallback},
			want: viaFallback},
		{name: "switched off", input: Vars{"fallbackUrl": fallback},
			mutation: "linkSetEnabled", arguments: "enabled: false", want: refused(404)},
		{name: "trashed", mutation: "linkTrash", want: refused(404)},
		{name: "blocked", input: Vars{"fallbackUrl": fallback},
			mutation: "linkBlock", arguments: `reason: "spam"`, want: refused(403)},
		{name: "password", input: Vars{"password": "open sesame", "redirectStatus": 307}, want: outcomes{
			page(200), page(200), page(200), click(303, destination), notAllowed, page(200),
		}},
		{name: "another password", input: Vars{"password": "something else"}, want: outcomes{
			page(200), page(200), page(200), page(403), notAllowed, page(200),
		}},
		{name: "password and expired", input: Vars{"password": "open sesame", "expiresAt": past}, want: outcomes{
			page(410), page(410), page(410), page(410), notAllowed, page(410),
		}},
		{name: "capped", input: Vars{"maxClicks": 2}, want: outcomes{
			click(302, destination), botClick(200, ""), botClick(200, ""), notAllowed, notAllowed, page(200),
		}},
		{name: "used up by the first visitor", input: Vars{"maxClicks": 1}, want: outcomes{
			click(302, destination), page(410), page(410), notAllowed, notAllowed, page(410),
		}},
		{name: "rule", input: Vars{"rules": rules, "redirectStatus": 308}, want: outcomes{
			click(307, forDesktops), botClick(307, destination), botClick(307, destination),
			click(307, forDesktops), click(307, forDesktops), previewOf(forDesktops),
		}},
		{name: "same method", input: Vars{"redirectStatus": 307}, want: working(307)},
		{name: "same method, switched off", input: Vars{"redirectStatus": 307},
			mutation: "linkSetEnabled", arguments: "enabled: false", want: refused(404)},
		{name: "same method, blocked", input: Vars{"redirectStatus": 307},
			mutation: "linkBlock", arguments: `reason: "spam"`, want: outcomes{
				page(403), page(403), page(403), page(403), page(403), page(403),
			}},
		{name: "same method, used up by a POST",
			input: Vars{"redirectStatus": 308, "maxClicks": 2, "fallbackUrl": fallback}, want: outcomes{
				click(307, destination), botClick(200, ""), botClick(200, ""),
				click(307, destination), {status: 307, location: fallback}, previewOf(fallback),
			}},
	}
}

// freezeOnASecond stops the clock at a time that Server.In can express exactly.
func freezeOnASecond(s *Server) {
	s.Freeze()
	s.Advance(-time.Duration(s.Now().Nanosecond()))
}

func create(owner *Client, url string, input Vars) Link {
	all := Vars{"url": url}
	maps.Copy(all, input)
	return owner.Create(all)
}

func TestAnswersByLinkStateAndRequest(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		freezeOnASecond(s)
		owner := s.SignUp("owner")
		states := linkStates(s)
		links := make([]Link, len(states))
		for i, state := range states {
			input := Vars{"alias": "state" + strconv.Itoa(i)}
			maps.Copy(input, state.input)
			links[i] = create(owner, destination, input)
			if state.mutation != "" {
				mutation := `mutation { %s(id: %q %s) { userErrors { code } } }`
				Equal(t, UserError(owner.Do(fmt.Sprintf(mutation, state.mutation, links[i].ID, state.arguments))), "")
			}
		}
		s.Advance(2 * time.Hour)

		for i, state := range states {
			for k, kind := range requestKinds {
				answer := s.Send(kind.method, links[i].Path()+kind.suffix, kind.form,
					"User-Agent", kind.userAgent, "Content-Type", "application/x-www-form-urlencoded")
				want := state.want[k]
				got := outcome{answer.Status, answer.Location(), shownIn(answer.Body), want.clicks, want.bots}
				if got != want {
					t.Errorf("%s, %s: got %+v, want %+v", state.name, kind.name, got, want)
				}
			}
		}

		Eventually(t, s.Visitors.Counter.Backlog, 0)
		for i, state := range states {
			var clicks, bots int64
			for _, want := range state.want {
				clicks += want.clicks
				bots += want.bots
			}
			got := owner.Read(links[i], "clicks botClicks")
			if got.Get("clicks").Int() != clicks || got.Get("botClicks").Int() != bots {
				t.Errorf("%s: got %s, want %d clicks and %d by bots", state.name, got, clicks, bots)
			}
		}
	}, "--expired-status=410")
}

// shownIn returns the destinations that a page gives away.
func shownIn(body string) (shown string) {
	for _, url := range []string{destination, fallback, forDesktops} {
		if strings.Contains(body, strings.Trim(strings.TrimPrefix(url, "https:"), "/")) {
			shown += url
		}
	}
	return shown
}

func TestBrowsersMayCacheOnlyPermanentAnswers(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		freezeOnASecond(s)
		owner := s.SignUp("owner")
		for i, c := range []struct {
			input  Vars
			maxAge string // Empty for an answer that must not be stored.
		}{
			{Vars{"redirectStatus": 302}, ""},
			{Vars{"redirectStatus": 307}, ""},
			{Vars{"redirectStatus": 301}, "3600"},
			{Vars{"redirectStatus": 308}, "3600"},
			{Vars{"redirectStatus": 301, "forwardQuery": true}, "3600"},
			{Vars{"redirectStatus": 301, "expiresAt": s.In(2 * time.Hour)}, "3600"},
			{Vars{"redirectStatus": 301, "expiresAt": s.In(90 * time.Second)}, "90"},
			{Vars{"redirectStatus": 301, "maxClicks": 5}, ""},
			{Vars{"redirectStatus": 301, "password": "open sesame"}, ""},
			{Vars{"redirectStatus": 301, "startsAt": s.In(time.Hour), "fallbackUrl": fallback}, ""},
		} {
			want := "no-store"
			if c.maxAge != "" {
				want = "private, max-age=" + c.maxAge
			}
			link := create(owner, destination+strconv.Itoa(i), c.input)
			if got := s.Visit(link.Path()).Header.Get("Cache-Control"); got != want {
				t.Errorf("%v: got %q, want %q", c.input, got, want)
			}
			Equal(t, s.Visit(link.Path()+"+").Header.Get("Cache-Control"), "no-store")
		}
	})
}

func TestCapIsUsedOnlyByAdmittedVisitors(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		link := create(owner, destination, Vars{"maxClicks": 2, "password": "open sesame", "fallbackUrl": fallback})
		post := func(password string) string {
			form := "password=" + password
			answer := s.Send("POST", link.Path(), form, "Content-Type", "application/x-www-form-urlencoded")
			return cmp.Or(answer.Location(), strconv.Itoa(answer.Status))
		}
		Equal(t, []any{s.Visit(link.Path()).Status, post("wrong")}, []any{200, "403"})
		Equal(t, owner.Read(link, "usedClicks").Get("usedClicks").Int(), 0)

		answers := Concurrently(3, func(int) string { return post("open+sesame") })
		Equal(t, CountEach(answers), map[string]int{destination: 2, fallback: 1})
		owner.AwaitClicks(link, 2, 0)

		// A cap that is used up is known to the cache, and needs no further write.
		Eventually(t, func() bool {
			target, _ := s.Resolver.Cached("", link.Code)
			return target != nil && target.Controls.UsedUp
		}, true)
	})
}
