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

// seat is a place for a node: a new one there has the same address and data folder.
type seat struct {
	address string
	storage config.Storage
}

func newSeat(t *testing.T, storage config.Storage) seat {
	return seat{FreeAddress(t), AnotherNode(t, storage)}
}

func (s seat) serve(t *testing.T) *Process {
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

// keepCreating makes links until what it returns is called, which gives each request's result.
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

// roll restarts the nodes in turn, and calls unready when one's readiness has dropped.
func (b *balanced) roll(load *load, unready func(node int)) {
	for turn := range byForm(2, 6) {
		load.run()
		i := turn % 2
		Must(b.t, b.nodes[i].Cmd.Process.Signal(syscall.SIGTERM))
		Eventually(b.t, func() int { return b.nodes[i].Visit("/-/ready").Status }, 503)
		unready(i)
		Must(b.t, b.nodes[i].Cmd.Wait())
		b.nodes[i] = b.seats[i].serve(b.t)
	}
	load.run()
}

func TestRollingRestart(t *testing.T) {
	t.Run("nginx is not told", func(t *testing.T) {
		b := startBalanced(t)
		load := startLoad(t, "http://"+b.address)
		b.roll(load, func(int) {})
		load.expectFlawless(b.token, b.nodes[:]...)
	})
	t.Run("nginx follows readiness", func(t *testing.T) {
		b := startBalanced(t)
		load, stop := startLoad(t, "http://"+b.address), keepCreating(t, "http://"+b.address, b.token)
		b.roll(load, func(node int) {
			b.configure(node)
			Must(t, b.nginx.Cmd.Process.Signal(syscall.SIGHUP))
		})
		results := stop()
		load.expectFlawless(b.token, b.nodes[:]...)
		fmt.Printf("    POST requests: sent %d, failed %d\n", len(results), len(results)-CountEach(results)[nil])
		Must(t, errors.Join(results...))
	})
}

func TestSIGKILL(t *testing.T) {
	_, storage := startPostgres(t)
	place := newSeat(t, storage)
	node := place.serve(t)
	token := publish(node.Site)
	load := startLoad(t, node.URL)
	kills := byForm[int64](2, 5)
	for range kills {
		load.run()
		_ = node.Stop(os.Kill) // Its exit status is the signal.
		node = place.serve(t)
	}
	load.run()

	// A request that a kill cut off may have been counted, although it was not answered.
	counted, cutOff := load.settle(token, node), load.failed.Load()-load.unheard.Load()
	fmt.Printf("    %d kills; of the failed, %d were cut off and the rest found no server\n", kills, cutOff)
	if extra := counted - load.answered(); extra < 0 || extra > cutOff {
		t.Fatalf("%d redirects were answered and %d cut off, but %d counted", load.answered(), cutOff, counted)
	}
}
