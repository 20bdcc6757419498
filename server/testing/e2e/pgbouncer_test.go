package e2e

import (
	"fmt"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestNodesBehindPgBouncer(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, ThroughPgBouncer(t, OnPostgres(t)))
	owner := nodes[0].SignUp("owner")
	program, _ := owner.NewToken("CI", "READ", "WRITE")
	links := Concurrently(20, func(i int) Link {
		c := nodes[i%2].As(program.Token)
		l := c.Create(Vars{"url": fmt.Sprint(pageURL, i), "tags": []string{"pooled"}})
		Equal(t, nodes[(i+1)%2].Visit(l.Path()).Status, 302)
		Equal(t, c.Read(l, "history { totalCount }").Get("history.totalCount").Int(), 1)
		return l
	})
	Eventually(t, func() [2]int64 { return countedClicks(owner) }, [2]int64{20, 20})

	owner.Change(links[0], "linkUpdate", `input: {url: "`+pageURL+`moved", tags: ["other"]}`)
	awaitLocation(t, nodes[1].Site, links[0].Path(), pageURL+"moved")
}
