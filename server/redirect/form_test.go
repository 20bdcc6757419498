package redirect_test

import (
	"html"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const sesame = "open sesame"

var hiddenField = regexp.MustCompile(`type="hidden" name="([^"]+)" value="([^"]*)"`)

// filledIn returns what a browser sends for a page's form, with further pairs of name and value.
func filledIn(shown Answer, fields ...string) string {
	values := url.Values{}
	for _, match := range hiddenField.FindAllStringSubmatch(shown.Body, -1) {
		values.Set(match[1], html.UnescapeString(match[2]))
	}
	for i := 0; i < len(fields); i += 2 {
		values.Set(fields[i], fields[i+1])
	}
	return values.Encode()
}

// submit posts a form, and returns the status and the location.
func submit(s *Server, path, form string, headers ...string) string {
	headers = append([]string{"Content-Type", "application/x-www-form-urlencoded"}, headers...)
	return summary(s.Send("POST", path, form, headers...))
}

func summary(answer Answer) string {
	return strings.TrimSpace(strconv.Itoa(answer.Status) + " " + answer.Location())
}

const arrived = "303 " + destination

// expectCounts checks the totals once every click so far is in them.
func expectCounts(t *testing.T, owner *Client, link Link, want string, nodes ...*Server) {
	t.Helper()
	for _, node := range nodes {
		Eventually(t, node.Visitors.Counter.Backlog, 0)
	}
	Equal(t, owner.Read(link, "clicks botClicks usedClicks").Get("[clicks,botClicks,usedClicks]").Raw, want)
}

func TestAFormSentTwiceCountsOnce(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		for _, c := range []struct {
			input        Vars
			suffix, want string
		}{
			{Vars{"password": sesame, "maxClicks": 1}, "", "[1,0,1]"},
			{Vars{"password": sesame, "maxClicks": 5}, "", "[1,0,1]"},
			{Vars{"password": sesame}, "", "[1,0,0]"},
			{Vars{"maxClicks": 1, "redirectStatus": 307}, "+", "[1,0,1]"},
		} {
			link := create(owner, destination, c.input)
			form := filledIn(s.Visit(link.Path()+c.suffix), "password", sesame)
			answers := Concurrently(3, func(int) string { return submit(s, link.Path(), form) })
			Equal(t, CountEach(append(answers, submit(s, link.Path(), form))), map[string]int{arrived: 4})
			expectCounts(t, owner, link, c.want, s)
		}
	})
}

func TestAFormSentToTwoNodesCountsOnce(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := []*Server{Start(t, storage)}
		if storage.DatabaseURL != "" {
			nodes = append(nodes, Start(t, AnotherNode(t, storage)))
		}
		owner := nodes[0].SignUp("owner")
		for limit := 1; limit <= 6; limit++ {
			link := create(owner, destination, Vars{"maxClicks": limit})
			form := filledIn(nodes[0].Visit(link.Path() + "+"))
			answers := Concurrently(4, func(i int) string { return submit(nodes[i%len(nodes)], link.Path(), form) })
			Equal(t, CountEach(answers), map[string]int{arrived: 4})
			expectCounts(t, owner, link, "[1,0,1]", nodes...)
		}
	})
}

func TestARepeatIsNoWayRoundTheCap(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		s.Freeze()
		owner := s.SignUp("owner")
		rules := []Vars{{"url": forDesktops, "languages": []string{"de"}}}
		link := create(owner, destination, Vars{"password": sesame, "maxClicks": 1, "rules": rules})
		path := link.Path()
		shown, shownToAnother := s.Visit(path), s.Visit(path)
		form := filledIn(shown, "password", sesame)
		Equal(t, submit(s, path, form), arrived)

		Equal(t, submit(s, path, filledIn(shownToAnother, "password", sesame)), "404")
		Equal(t, submit(s, path, form, "X-Forwarded-For", "192.0.2.1"), "404")
		Equal(t, submit(s, path, form, "Accept-Language", "de"), "404")
		Equal(t, submit(s, path, filledIn(shown, "password", "wrong")), "303 ?linnet-retry=")
		answers := Concurrently(6, func(int) string { return submit(s, path, form) })
		Equal(t, CountEach(answers), map[string]int{arrived: 4, "404": 2})
		expectCounts(t, owner, link, "[1,0,1]", s)

		other := create(owner, destination, Vars{"maxClicks": 1})
		Equal(t, submit(s, other.Path(), form), arrived)
		s.Advance(29 * time.Second)
		Equal(t, submit(s, other.Path(), form), arrived)
		s.Advance(time.Second)
		Equal(t, submit(s, other.Path(), form), "404")
		expectCounts(t, owner, other, "[1,0,1]", s)
	})
}

func TestAWrongPasswordKeepsTheQueryAndTheReferrer(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		link := create(owner, destination, Vars{"password": sesame, "forwardQuery": true})
		const query, retry = "?a=%zz;b", "?a=%zz;b&linnet-retry=news.example.org"
		shown := s.Visit(link.Path()+query, "Referer", "https://news.example.org/story")
		NotContains(t, shown.Body, "not the password")
		for _, from := range []string{query, retry} {
			Equal(t, submit(s, link.Path()+from, filledIn(shown, "password", "wrong")), "303 "+retry)
			shown = s.Visit(link.Path()+retry, "Referer", "https://short.example/")
			Contains(t, shown.Body, "not the password")
		}
		form := filledIn(shown, "password", sesame)
		Equal(t, submit(s, link.Path()+retry, form, "Referer", "https://short.example/"), arrived+query)
		const referrers = `query($from: Time!, $to: Time!) {
			analytics(input: {from: $from, to: $to}) { breakdown(by: REFERRER) { value } } }`
		Eventually(t, func() string {
			return owner.Do(referrers, Vars{"from": s.In(-time.Hour), "to": s.In(time.Hour)}).Get("breakdown").Raw
		}, `[{"value":"news.example.org"}]`)
	})
}

func TestAPasswordIsNeverSentOn(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		for _, status := range []int{302, 307, 308} {
			link := create(owner, destination, Vars{"password": sesame, "redirectStatus": status})
			form := filledIn(s.Visit(link.Path()), "password", sesame)
			Equal(t, s.Send("PUT", link.Path(), form).Header.Get("Allow"), "GET, HEAD, POST")
			owner.Change(link, "linkUpdate", `input: {password: null}`)
			Equal(t, submit(s, link.Path(), form), arrived)
		}
	})
}

func TestAPersonTakenForABotGetsThrough(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		mistaken := []string{"User-Agent", Browser + " SpellChecker/1.0"}
		rules := []Vars{{"url": forDesktops, "devices": []string{"Desktop"}}}
		for password, want := range map[any]string{nil: "[1,1,1]", sesame: "[1,0,1]"} {
			link := create(owner, destination, Vars{"maxClicks": 1, "password": password, "rules": rules})
			shown := s.Visit(link.Path(), mistaken...)
			Equal(t, shownIn(shown.Body), "")
			Equal(t, submit(s, link.Path(), filledIn(shown, "password", sesame), mistaken...), "303 "+forDesktops)
			expectCounts(t, owner, link, want, s)
		}
	})
}

func TestAReportIsSentOnce(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		preview := create(s.SignUp("owner"), destination, nil).Path() + "+"
		shown := s.Visit(preview)
		for range 2 {
			Equal(t, submit(s, preview, filledIn(shown)), "400")
			Equal(t, submit(s, preview, filledIn(shown, "reason", "spam")), "303 ?linnet-reported")
			Contains(t, s.Visit(preview+"?linnet-reported").Body, "Thank you")
		}
		Equal(t, s.Rows("reports"), 1)
		submit(s, preview, filledIn(s.Visit(preview), "reason", "spam"))
		Equal(t, s.Rows("reports"), 2)
	})
}
