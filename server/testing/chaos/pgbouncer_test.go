//go:build unix

package chaos

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestPostgresFrozenBehindPgBouncer(t *testing.T) {
	server, storage := startPostgres(t)
	node := Serve(t, AnotherNode(t, ThroughPgBouncer(t, storage)), WithMetrics)
	owner := node.SignUp("owner")
	visitUnknown := func(prefix string) map[int]int {
		return CountEach(Concurrently(4, func(i int) int { return node.Visit(fmt.Sprint("/", prefix, i)).Status }))
	}
	Equal(t, visitUnknown("before"), map[int]int{404: 4})

	Must(t, server.Freeze())
	thawAt := time.Now().Add(5 * time.Second) // Longer than the node waits for a cancellation.
	// These lookups time out, so the node asks PgBouncer to cancel them.
	Equal(t, visitUnknown("during"), map[int]int{503: 4})
	Eventually(t, func() float64 { return node.Metric("linnet_database_up") }, 0)
	Equal(t, owner.Try(`{ links { totalCount } }`).Status, 503)
	time.Sleep(time.Until(thawAt))
	Must(t, server.Thaw())

	Eventually(t, func() map[int]int { return visitUnknown("after") }, map[int]int{404: 4})
	Equal(t, node.Visit(owner.Create(Vars{"url": destination}).Path()).Status, 302)
}

func TestPgBouncerWithOneConnection(t *testing.T) {
	storage := ThroughPgBouncer(t, OnPostgres(t), "default_pool_size = 1", "ignore_startup_parameters = keepalives")
	storage.DatabaseURL += "&keepalives=1"
	node := Serve(t, storage)
	Contains(t, node.Log.String(), "parameter=keepalives")
	Equal(t, node.Visit(node.SignUp("owner").Create(Vars{"url": destination}).Path()).Status, 302)

	storage = AnotherNode(t, storage)
	storage.DatabaseURL = strings.Replace(storage.DatabaseURL, "keepalives=1", "channel_binding=require", 1)
	out, err := Command(t, storage, "serve").CombinedOutput()
	Equal(t, err != nil, true)
	Contains(t, string(out), "remove channel_binding from")
}
