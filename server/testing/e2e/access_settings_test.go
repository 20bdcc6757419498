package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const secretPage = "https://example.com/secret"

func statusOf(c *Client, l Link) string {
	status := c.Read(l, "status").Get("status").Str
	// The filter must agree with the field.
	listed := c.Do(`{ links(filter: {status: [` + status + `]}) { nodes { id } } }`)
	if !slices.Contains(Strings(listed.Get("nodes.#.id")), l.ID) {
		return status + ", but not in that filter"
	}
	return status
}

func TestStartAndFallback(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		input := Vars{
			"url":            secretPage,
			"startsAt":       s.In(time.Hour),
			"expiresAt":      s.In(2 * time.Hour),
			"redirectStatus": 308,
		}
		l := owner.Create(input)
		Equal(t, owner.Create(input), l)
		Equal(t, statusOf(owner, l), "SCHEDULED")
		Equal(t, s.Visit(l.Path()).Status, 404)
		NotContains(t, s.Visit(l.Path()+"+").Body, "secret")
		startsTooLate := owner.Change(l, "linkUpdate", `input: {startsAt: "`+s.In(3*time.Hour)+`"}`)
		Equal(t, UserError(startsTooLate), "INVALID startsAt")
		scriptFallback := owner.Change(l, "linkUpdate", `input: {fallbackUrl: "javascript:1"}`)
		Equal(t, UserError(scriptFallback), "INVALID fallbackUrl")
		owner.Change(l, "linkUpdate", `input: {fallbackUrl: "example.org/soon"}`)
		Equal(t, s.Visit(l.Path()).Location(), "https://example.org/soon")

		s.Advance(time.Hour)
		answer := s.Visit(l.Path())
		Equal(t, []any{statusOf(owner, l), answer.Status, answer.Location(), answer.Header.Get("Cache-Control")},
			[]any{"ACTIVE", 307, secretPage, "no-store"})
		s.Advance(time.Hour)
		Equal(t, statusOf(owner, l), "EXPIRED")
		Equal(t, s.Visit(l.Path()).Location(), "https://example.org/soon")
		owner.AwaitClicks(l, 1, 0)

		mutate(owner, `hostBlock(host: "example.org")`)
		Equal(t, s.Visit(l.Path()).Status, 403)
	})
}

func TestBotsNeitherUseNorBypassTheClickLimit(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		Equal(t, UserError(owner.TryCreate(Vars{"url": secretPage, "maxClicks": 0})), "INVALID maxClicks")
		l := owner.Create(Vars{"url": secretPage, "maxClicks": 1, "redirectStatus": 301})
		for _, answer := range []Answer{
			s.Send("HEAD", l.Path(), ""),
			s.Visit(l.Path(), "User-Agent", "Slackbot-LinkExpanding 1.0"),
			s.Visit(l.Path(), "Sec-Purpose", "prefetch"),
			s.Visit(l.Path() + "+"),
		} {
			Equal(t, []any{answer.Status, answer.Header.Get("Cache-Control")}, []any{200, "no-store"})
			NotContains(t, fmt.Sprint(answer), "example.com")
		}
		person := s.Visit(l.Path())
		Equal(t, []any{person.Status, person.Location()}, []any{302, secretPage})
		Equal(t, []any{s.Visit(l.Path()).Status, statusOf(owner, l)}, []any{404, "EXPIRED"})
		owner.AwaitClicks(l, 1, 3)

		owner.Change(l, "linkStatsReset", "")
		Equal(t, s.Visit(l.Path()).Status, 404)
		owner.Change(l, "linkUpdate", `input: {maxClicks: 2}`)
		Equal(t, []int{s.Visit(l.Path()).Status, s.Visit(l.Path()).Status}, []int{302, 404})
		owner.Change(l, "linkUpdate", `input: {maxClicks: null}`)
		Equal(t, []any{s.Visit(l.Path()).Status, owner.Read(l, "usedClicks").Raw}, []any{301, `{"usedClicks":2}`})
	})
}

func TestClickLimitIsExactAcrossNodes(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := []*Server{Start(t, storage)}
		if storage.DatabaseURL != "" {
			nodes = append(nodes, Start(t, AnotherNode(t, storage)))
		}
		owner := nodes[0].SignUp("owner")
		l := owner.Create(Vars{"url": secretPage, "maxClicks": 17})
		statuses := Concurrently(40, func(i int) int { return nodes[i%len(nodes)].Visit(l.Path()).Status })
		Equal(t, CountEach(statuses), map[int]int{302: 17, 404: 23})
		owner.AwaitClicks(l, 17, 0)
	})
}

func TestClickLimitNeedsTheDatabase(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		capped := owner.Create(Vars{"url": secretPage, "maxClicks": 5})
		free := owner.Create(Vars{"url": secretPage})
		Must(t, s.DB.Write(t.Context(), func(tx *database.Tx) error {
			_, err := tx.SQL.ExecContext(t.Context(), `UPDATE links SET title = 'held'`)
			Equal(t, []int{s.Visit(capped.Path()).Status, s.Visit(free.Path()).Status}, []int{503, 302})
			return err
		}))
		Equal(t, s.Visit(capped.Path()).Status, 302)
	})
}

func TestPassword(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		s.Freeze()
		owner := s.SignUp("owner")
		input := Vars{"url": secretPage, "password": "sésame", "forwardQuery": true, "redirectStatus": 308}
		l := owner.Create(input)
		Equal(t, owner.TryCreate(input).Get("created").Bool(), true)
		for _, answer := range []Answer{
			s.Visit(l.Path()),
			s.Send("HEAD", l.Path(), ""),
			s.Visit(l.Path() + "+"),
			postForm(s.Site, l.Path(), "password=wrong"),
		} {
			NotContains(t, fmt.Sprint(answer), "example.com")
			Equal(t, answer.Header.Get("Cache-Control"), "no-store")
		}
		Contains(t, s.Visit(l.Path()).Body, `type="password"`)
		right := postForm(s.Site, l.Path()+"?a=1", "password=se%CC%81same")
		Equal(t, []any{right.Status, right.Location(), right.Header.Get("Cache-Control")},
			[]any{303, secretPage + "?a=1", "no-store"})
		owner.AwaitClicks(l, 1, 0)

		for range 9 {
			Equal(t, postForm(s.Site, l.Path(), "password=wrong").Status, 403)
		}
		Equal(t, postForm(s.Site, l.Path(), "password=s%C3%A9same").Status, 429)
		Equal(t, postForm(s.Site, l.Path(), "password=s%C3%A9same", forwardedFor("192.0.2.1")...).Status, 303)

		token, _ := owner.NewToken("script", "WRITE")
		Contains(t, owner.Export("format=jsonl").Body, "argon2id")
		history := owner.Read(l, "history { nodes { changes { field after } } }").Raw
		Contains(t, history, `{"field":"password","after":"set"}`)
		exports := token.Export("format=jsonl").Body + owner.Export("format=csv").Body
		NotContains(t, exports+history+s.Log.String(), "argon2id")
		for file, status := range map[string]int{
			owner.Export("format=jsonl").Body: 303,
			token.Export("format=jsonl").Body: 405,
		} {
			fresh := Start(t, config.Storage{DataDir: t.TempDir()})
			fresh.SignUp("owner").Import(file, "")
			Equal(t, postForm(fresh.Site, l.Path(), "password=s%C3%A9same").Status, status)
			Equal(t, fresh.Visit(l.Path()).Location(), "")
		}

		owner.Change(l, "linkUpdate", `input: {password: null}`)
		Equal(t, s.Visit(l.Path()).Status, 308)
	})
}

func TestForwardingTheQuery(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		const page = "https://example.com/p"
		l := owner.Create(Vars{"url": page + "?x=1#top"})
		Equal(t, s.Visit(l.Path()+"?t=1").Location(), page+"?x=1#top")
		owner.Change(l, "linkUpdate", `input: {forwardQuery: true}`)
		for query, want := range map[string]string{
			"Sales%20Area=N&t=1&t=2": "?x=1&Sales%20Area=N&t=1&t=2#top",
			"x=2&%78=3&y":            "?x=1&y#top",
			"x":                      "?x=1#top",
			"a=%zz+;b&&c=%0d%0A":     "?x=1&a=%zz+;b&&c=%0d%0A#top",
		} {
			Equal(t, s.Visit(l.Path()+"?"+query).Location(), page+want)
		}
		Equal(t, s.Visit(l.Path()+"?"+strings.Repeat("a", 9000)).Status, 414)
		mail := owner.Create(Vars{"url": "mailto:a@example.com", "forwardQuery": true})
		Equal(t, s.Visit(mail.Path()+"?bcc=b@example.com").Location(), "mailto:a@example.com")
	})
}
