//go:build unix

package chaos

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// nodeSlot is the address and data folder of a node, which stay the same when it restarts.
type nodeSlot struct {
	address string
	storage config.Storage
}

func newNodeSlot(t *testing.T, storage config.Storage) nodeSlot {
	return nodeSlot{FreeAddress(t), AnotherNode(t, storage)}
}

func (s nodeSlot) serve(t *testing.T) *Process {
	return Serve(t, s.storage, "--listen="+s.address, "--stop-delay=2s", WithMetrics)
}

// create makes a link on a connection of its own. nginx never sends a POST twice.
func create(url, token string) error {
	request, _ := http.NewRequest(http.MethodPost, url+"/api/links", strings.NewReader(`{"url": "`+destination+`"}`))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return err
	}
	response.Body.Close()
	if response.StatusCode >= 300 {
		return fmt.Errorf("POST /api/links: %s", response.Status)
	}
	return nil
}

// keepCreating creates links until stop is called. stop returns the result of each request.
func keepCreating(t *testing.T, url, token string) (stop func() []error) {
	var done atomic.Bool
	t.Cleanup(func() { done.Store(true) })
	finished := make(chan []error, 1)
	go func() {
		var results []error
		for ; !done.Load(); time.Sleep(20 * time.Millisecond) {
			results = append(results, create(url, token))
		}
		finished <- results
	}()
	return func() []error {
		done.Store(true)
		return <-finished
	}
}

// rollingRestart restarts the nodes in turn, and calls unready when one's readiness has dropped.
func (c *cluster) rollingRestart(load *load, unready func(node int)) {
	for turn := range shortOrLong(2, 6) {
		load.awaitMore()
		i := turn % 2
		Must(c.t, c.nodes[i].Cmd.Process.Signal(syscall.SIGTERM))
		Eventually(c.t, func() int { return c.nodes[i].Visit("/-/ready").Status }, 503)
		unready(i)
		Must(c.t, c.nodes[i].Cmd.Wait())
		c.nodes[i] = c.slots[i].serve(c.t)
	}
	load.awaitMore()
}

func TestRollingRestart(t *testing.T) {
	t.Run("nginx is not told", func(t *testing.T) {
		c := startCluster(t)
		load := startLoad(t, "http://"+c.address)
		c.rollingRestart(load, func(int) {})
		load.expectNoLoss(c.token, c.nodes[:]...)
	})
	t.Run("nginx follows readiness", func(t *testing.T) {
		c := startCluster(t)
		load := startLoad(t, "http://"+c.address)
		stop := keepCreating(t, "http://"+c.address, c.token)
		c.rollingRestart(load, func(node int) {
			c.configure(node)
			Must(t, c.nginx.Cmd.Process.Signal(syscall.SIGHUP))
		})
		results := stop()
		load.expectNoLoss(c.token, c.nodes[:]...)
		fmt.Printf("    POST requests: sent %d, failed %d\n", len(results), len(results)-CountEach(results)[nil])
		Must(t, errors.Join(results...))
	})
}

func TestSIGKILL(t *testing.T) {
	_, storage := startPostgres(t)
	slot := newNodeSlot(t, storage)
	node := slot.serve(t)
	token := createLinks(node.Site)
	load := startLoad(t, node.URL)
	kills := shortOrLong[int64](2, 5)
	for range kills {
		load.awaitMore()
		_ = node.Stop(os.Kill) // Its exit status is the signal.
		node = slot.serve(t)
	}
	load.awaitMore()

	// A request that a kill cut off may have been counted, although it was not answered.
	counted := load.finish(token, node)
	cutOff := load.failed.Load() - load.unsent.Load()
	fmt.Printf("    %d kills; of the failed, %d were cut off and the rest found no server\n", kills, cutOff)
	if extra := counted - load.answered(); extra < 0 || extra > cutOff {
		t.Fatalf("%d redirects were answered and %d cut off, but %d counted", load.answered(), cutOff, counted)
	}
}
