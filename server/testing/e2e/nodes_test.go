package e2e

import (
	"database/sql"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// startNodes starts n processes at the same moment.
func startNodes(t *testing.T, n int, storage config.Storage) []*Process {
	nodes := Concurrently(n, func(int) *Process { return Serve(t, AnotherNode(t, storage)) })
	if t.Failed() {
		t.FailNow()
	}
	return nodes
}

func openPostgres(t *testing.T, storage config.Storage) *sql.DB {
	db, err := sql.Open("postgres", storage.DatabaseURL)
	Must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func setDestination(t *testing.T, c *Client, l Link, url string) {
	t.Helper()
	Equal(t, UserError(c.Change(l, "linkUpdate", `input: {url: "`+url+`"}`)), "")
}

// awaitLocation waits until a path leads to url, or nowhere for "".
func awaitLocation(t *testing.T, s *Site, path, url string) {
	t.Helper()
	Eventually(t, func() string { return s.Visit(path).Location() }, url)
}

func TestNodesStartedTogetherShareOneInstance(t *testing.T) {
	t.Parallel()
	storage := OnPostgres(t)
	nodes := startNodes(t, 3, storage)
	var instances, repeated int
	Must(t, openPostgres(t, storage).QueryRow(
		`SELECT (SELECT count(*) FROM instances), count(*) - count(DISTINCT version_id) FROM migrations`,
	).Scan(&instances, &repeated))
	Equal(t, []int{instances, repeated}, []int{1, 0})

	program, _ := nodes[0].SignUp("owner").NewToken("CI", "READ", "WRITE")
	client := func(i int) *Client { return nodes[i%len(nodes)].As(program.Token) }

	generated := Concurrently(60, func(i int) string {
		return client(i).Create(Vars{"url": fmt.Sprint(pageURL, i)}).Code
	})
	Equal(t, len(CountEach(generated)), 60)

	reused := Concurrently(24, func(i int) Link { return client(i).Create(Vars{"url": pageURL}) })
	Equal(t, len(CountEach(reused)), 1)

	// Two owners and two spellings, so that neither an owner's lock nor a unique index can decide.
	tokens := []string{program.Token, nodes[1].SignUp("rival").Token}
	claims := Concurrently(24, func(i int) string {
		input := Vars{"url": fmt.Sprint(pageURL, "claim", i), "alias": []string{"prize", "Prize"}[i%2]}
		return UserError(nodes[i%len(nodes)].As(tokens[i%2]).TryCreate(input))
	})
	Equal(t, CountEach(claims), map[string]int{"": 1, "TAKEN alias": 23})
}

func TestChangesReachOtherNodes(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, OnPostgres(t))
	owner := nodes[0].SignUp("owner")
	other := nodes[1].Site

	Equal(t, other.Visit("/soon").Status, 404)
	l := owner.Create(Vars{"url": pageURL, "alias": "soon"})
	awaitLocation(t, other, "/soon", pageURL)
	setDestination(t, owner, l, pageURL+"moved")
	awaitLocation(t, other, "/soon", pageURL+"moved")
	owner.Change(l, "linkSetEnabled", "enabled: false")
	awaitLocation(t, other, "/soon", "")
	owner.Change(l, "linkSetEnabled", "enabled: true")
	awaitLocation(t, other, "/soon", pageURL+"moved")

	for _, ban := range [][2]string{
		{`linkBlock(id: "` + l.ID + `", reason: "Spam")`, `linkUnblock(id: "` + l.ID + `")`},
		{`hostBlock(host: "example.com")`, `hostUnblock(host: "example.com")`},
	} {
		mutate(owner, ban[0])
		awaitLocation(t, other, "/soon", "")
		mutate(owner, ban[1])
		awaitLocation(t, other, "/soon", pageURL+"moved")
	}

	program, id := owner.NewToken("CI", "READ")
	socket := other.As(program.Token).OverSocket(linkClicks, Vars{"ids": []string{}})
	socket.Next()
	owner.Do(`mutation($id: ID!) { apiTokenRevoke(id: $id) { apiToken { name } } }`, Vars{"id": id})
	Equal(t, other.As(program.Token).Try(`{ links { totalCount } }`).Code(), "UNAUTHENTICATED")
	Equal(t, socket.Next().Get("end").Str, "4403")
}

func TestSubscriberSeesTheClicksOfAllNodes(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3, OnPostgres(t))
	owner := nodes[0].SignUp("owner")
	l := owner.Create(Vars{"url": pageURL})
	// This node has no visitors of its own.
	stream := nodes[2].As(owner.Token).OverSocket(linkClicks, Vars{"ids": []string{l.ID}})
	seen := stream.Next().Get("data.linkClicks.0.clicks").Int()
	for round := range int64(3) {
		Concurrently(40, func(i int) int { return nodes[i%2].Visit(l.Path()).Status })
		for want := 40 * (round + 1); seen != want; {
			clicks := stream.Next().Get("data.linkClicks.0.clicks").Int()
			if clicks < seen || clicks > want {
				t.Fatalf("the total went from %d to %d, after %d visits", seen, clicks, want)
			}
			seen = clicks
		}
	}
}

// A busy machine can hold up any one change, so it is the median that must be in time.
func TestChangesReachOtherNodesWithinASecond(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, OnPostgres(t))
	owner := nodes[0].SignUp("owner")
	l := owner.Create(Vars{"url": pageURL})
	awaitLocation(t, nodes[1].Site, l.Path(), pageURL)
	took := make([]time.Duration, 11)
	for i := range took {
		setDestination(t, owner, l, fmt.Sprint(pageURL, i))
		start := time.Now()
		awaitLocation(t, nodes[1].Site, l.Path(), fmt.Sprint(pageURL, i))
		took[i] = time.Since(start)
	}
	slices.Sort(took)
	t.Log(took)
	if took[len(took)/2] > time.Second {
		t.Fatal("most edits took over a second to reach the other node")
	}
}
