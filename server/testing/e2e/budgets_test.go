package e2e

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func budgetUsed(s *Server, resource string) func() float64 {
	return func() float64 { return s.Metric(`linnet_budget_used{resource="` + resource + `"}`) }
}

func budgetRefusals(s *Server, resource string) float64 {
	return s.Metric(`linnet_budget_refusals_total{resource="` + resource + `"}`)
}

// startRequest sends the head of a POST to /graphql with part of its body, and reads nothing.
func startRequest(t *testing.T, s *Server, token string, length int, part string) net.Conn {
	conn, err := net.Dial("tcp", s.Addr.String())
	Must(t, err)
	t.Cleanup(func() { conn.Close() })
	const head = "POST /graphql HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\n" +
		"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
	_, err = fmt.Fprintf(conn, head, token, length, part)
	Must(t, err)
	return conn
}

// withAliases repeats a field under n names.
func withAliases(n int, field string) string {
	var fields strings.Builder
	for i := range n {
		fmt.Fprintf(&fields, "a%d: %s ", i, field)
	}
	return fields.String()
}

func TestLargeBodiesNeedATokenAndFewValues(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		text := Vars{"unused": strings.Repeat("{,", 2_000_000)}
		for _, signedOut := range []*Client{s.As(""), s.As("expired")} {
			Equal(t, signedOut.Try(`{ __typename }`, text).Code(), "UNAUTHENTICATED")
		}
		Equal(t, owner.Do(`{ __typename }`, text).Str, "Query")
		Equal(t, owner.OverSocket(`{ __typename }`, text).Next().Get("data.__typename").Str, "Query")

		objects := Vars{"unused": make([]struct{}, 200_000)}
		Equal(t, owner.Try(`{ __typename }`, objects).Status, 413)
		Contains(t, owner.OverSocket(`{ __typename }`, objects).Next().Raw, "too many JSON values")
		for _, resource := range []string{"memory", "room_for_uploads", "request_slots"} {
			Eventually(t, budgetUsed(s, resource), 0)
		}
	}, WithMetrics)
}

func TestUnfinishedRequestsHoldOnlyTheirCallersShare(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()}, WithMetrics)
	slow, other := s.SignUp("slow"), s.SignUp("other")
	var conns []net.Conn
	for range 10 {
		conns = append(conns, startRequest(t, s, slow.Token, 4<<20, strings.Repeat(" ", 65<<10)))
	}
	Eventually(t, budgetUsed(s, "room_for_uploads"), 8<<20)
	other.Do(`{ __typename }`, Vars{"unused": strings.Repeat("x", 4_000_000)})

	for budgetRefusals(s, "request_slots") == 0 {
		for range 50 {
			conns = append(conns, startRequest(t, s, "", 64<<10, ""))
		}
	}
	refused := s.As("").Try(`{ __typename }`, Vars{"unused": strings.Repeat("x", 65_400)})
	Equal(t, []any{refused.Status, refused.Code()}, []any{429, "RATE_LIMITED"})
	s.As(other.Token, forwardedFor("203.0.113.1")...).Do(`{ __typename }`)

	for _, conn := range conns {
		conn.Close()
	}
	Eventually(t, budgetUsed(s, "request_slots"), 0)
}

func TestAnswersAreChargedUntilTheyAreWritten(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		var ids []string
		for batch := range 10 {
			ids = append(ids, owner.CreateMany(100, func(i int) Vars {
				return Vars{"url": fmt.Sprint(pageURL, batch, "/", i, strings.Repeat("x", 32_000))}
			})...)
		}
		const page = `{ links(first: 200) { nodes { id url shortUrl tags codes { code } } } }`
		Equal(t, owner.Do(page).Get("nodes.#").Int(), 200)

		body := `{"query": "{ links(first: 200) { nodes { a: url b: url c: url d: url } } }"}`
		slowReader := startRequest(t, s, owner.Token, len(body), body)
		_, err := slowReader.Read(make([]byte, 1))
		Must(t, err)
		Equal(t, budgetUsed(s, "memory")() > 4*200*32_000, true)
		slowReader.Close()
		Eventually(t, budgetUsed(s, "memory"), 0)

		for name, query := range map[string]string{
			"long texts":   `{ links(first: 200) { nodes { ` + withAliases(20, "url") + `} } }`,
			"a long alias": `{ links(first: 200) { nodes { ` + strings.Repeat("a", 1<<20) + `: __typename } } }`,
			"introspection": `{ __schema { types { ` + withAliases(100, "fields { ...f }") + `} } }
				fragment f on __Field { ` + withAliases(100, "__typename") + `}`,
		} {
			response := owner.Try(query)
			if response.Get("errors.#").Int() != 1 || !strings.Contains(response.Body, "Ask for less") {
				t.Errorf("%s: got %.200s", name, response.Body)
			}
			Eventually(t, budgetUsed(s, "memory"), 0)
		}

		const trash = `mutation($ids: [ID!]!) { linksTrash(ids: $ids) { results { link { id url } } } }`
		Equal(t, owner.Do(trash, Vars{"ids": ids}).Get("results.#.link.id|#").Int(), 1000)
	}, WithMetrics)
}

func TestErrorsAndDeferredFieldsStayInOneBoundedAnswer(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		owner.Create(Vars{"url": pageURL, "title": "Menu"})
		Equal(t, owner.Do(`{ links { nodes { ... @defer { title } } } }`).Get("nodes.0.title").Str, "Menu")

		owner.CreateMany(20, func(i int) Vars { return Vars{"url": fmt.Sprint(pageURL, i)} })
		failing := owner.Try(`{ links { nodes { ` + withAliases(100, "history(first: -1) { totalCount }") + `} } }`)
		Equal(t, []any{failing.Code(), failing.Get("errors.#").Int()}, []any{"BAD_REQUEST", int64(1)})
	})
}

func TestSubscriptionsHoldASteadyShareUntilTheyEnd(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		const query = `subscription($ids: [ID!]) { linkClicks(linkIds: $ids) { clicks %s: __typename } }`
		large := fmt.Sprintf(query, strings.Repeat("a", 100_000))
		var streams []*Stream
		for _, open := range Transports {
			streams = append(streams, open(owner, large, Vars{"ids": []string{l.ID}}))
		}
		var held []float64
		for clicks := range int64(4) {
			for _, stream := range streams {
				Equal(t, stream.Next().Get("data.linkClicks.0.clicks").Int(), clicks)
			}
			held = append(held, budgetUsed(s, "memory_for_streams")())
			Equal(t, budgetUsed(s, "memory")(), 0)
			s.Visit(l.Path())
		}
		Equal(t, held[0] > 0 && held[3] == held[0], true)
		owner.Do(`mutation { signOut { __typename } }`)
		Eventually(t, budgetUsed(s, "memory_for_streams"), 0)
		Eventually(t, budgetUsed(s, "connections_for_streams"), 0)
	}, WithMetrics)
}

func TestAnAccountsStreamsAreBoundedAcrossItsTokens(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()}, WithMetrics)
	owner := s.SignUp("owner")
	large := Vars{"ids": []string{}, "unused": make([]struct{}, 24_000)} // Seventeen fit in the account's share.
	for i := range 18 {
		token, _ := owner.NewToken(fmt.Sprint(i), "READ")
		Equal(t, token.OverSSE(linkClicks, large).Next().Get("errors.0.extensions.code").Str == "RATE_LIMITED", i == 17)
	}
	Equal(t, budgetRefusals(s, "memory_for_streams"), 1)

	// Its streams leave it room for ordinary requests, but not for a large one, which another account can still send.
	const query = `{ links { totalCount } }`
	larger := Vars{"unused": make([]struct{}, 100_000)}
	owner.Do(query)
	Equal(t, owner.Try(query, larger).Code(), "RATE_LIMITED")
	Equal(t, budgetRefusals(s, "memory_for_requests_and_streams"), 1)
	s.SignUp("third").Do(query, larger)
	Equal(t, s.SignUp("other").OverSocket(linkClicks, Vars{"ids": []string{}}).Next().Get("data.linkClicks").Raw, "[]")
}
