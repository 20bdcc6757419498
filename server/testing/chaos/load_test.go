//go:build unix

package chaos

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

var long = flag.Bool("long", false, "send more load, and let each fault last longer")

const (
	links       = 200
	visitors    = 8
	destination = "https://example.com/"
)

// shortOrLong returns its second argument if the tests run with -long, and otherwise its first.
func shortOrLong[T any](short, lengthy T) T {
	if *long {
		return lengthy
	}
	return short
}

// createLinks makes an account with the links that the load visits, and returns its token.
func createLinks(s *Site) string {
	owner := s.SignUp("owner")
	owner.CreateMany(links, func(i int) Vars {
		return Vars{"url": fmt.Sprint(destination, i), "alias": fmt.Sprint("n", i)}
	})
	return owner.Token
}

// load is a group of visitors who follow links until they are stopped.
type load struct {
	t            *testing.T
	sent, failed atomic.Int64
	// unsent counts the failures in which the request was never written, so that no server saw it.
	unsent       atomic.Int64
	firstFailure atomic.Pointer[error]
	stop         func()
}

func startLoad(t *testing.T, urls ...string) *load {
	l := &load{t: t}
	var (
		stopped atomic.Bool
		group   sync.WaitGroup
	)
	for i := range visitors {
		group.Go(func() {
			transport := &http.Transport{ResponseHeaderTimeout: 10 * time.Second}
			defer transport.CloseIdleConnections()
			for n := i; !stopped.Load(); n++ {
				l.visit(transport, urls[i%len(urls)], n%links)
				// The pause leaves the servers some CPU on a small machine.
				time.Sleep(shortOrLong(5*time.Millisecond, time.Millisecond))
			}
		})
	}
	l.stop = func() {
		stopped.Store(true)
		group.Wait()
	}
	t.Cleanup(l.stop)
	return l
}

func (l *load) visit(transport *http.Transport, url string, n int) {
	var written atomic.Bool
	trace := &httptrace.ClientTrace{WroteHeaders: func() { written.Store(true) }}
	ctx := httptrace.WithClientTrace(context.Background(), trace)
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprint(url, "/n", n), nil)
	request.Header.Set("User-Agent", Browser)
	response, err := transport.RoundTrip(request)
	if err == nil {
		_, err = io.Copy(io.Discard, response.Body)
		response.Body.Close()
		if response.StatusCode != http.StatusFound || response.Header.Get("Location") != fmt.Sprint(destination, n) {
			err = fmt.Errorf("/n%d: %s to %q", n, response.Status, response.Header.Get("Location"))
		}
	}
	l.sent.Add(1)
	if err != nil {
		l.failed.Add(1)
		l.firstFailure.CompareAndSwap(nil, &err)
		if !written.Load() {
			l.unsent.Add(1)
		}
	}
}

func (l *load) answered() int64 { return l.sent.Load() - l.failed.Load() }

// awaitMore waits until another batch of redirects has been answered.
func (l *load) awaitMore() {
	l.t.Helper()
	due := l.answered() + shortOrLong[int64](500, 10_000)
	Eventually(l.t, func() bool { return l.answered() >= due }, true)
}

// finish stops the load, waits for the nodes' journals to be stored, prints the
// figures, and returns how many clicks were counted.
func (l *load) finish(token string, nodes ...*Process) (counted int64) {
	l.t.Helper()
	l.stop()
	for _, node := range nodes {
		Eventually(l.t, func() float64 { return node.Metric("linnet_journal_backlog_bytes") }, 0)
	}
	owner := nodes[0].As(token)
	now := time.Now()
	page := owner.Do(`query($n: Int!) { links(first: $n, orderBy: OLDEST) { nodes { clicks } } }`, Vars{"n": links})
	for _, clicks := range page.Get("nodes.#.clicks").Array() {
		counted += clicks.Int()
	}
	fmt.Printf("%-45s sent %7d   failed %5d   counted %7d\n", l.t.Name(), l.sent.Load(), l.failed.Load(), counted)
	analytics := owner.Do(`query($input: AnalyticsInput!) { analytics(input: $input) { clicks } }`,
		Vars{"input": Vars{"from": now.Add(-time.Hour), "to": now.Add(time.Hour)}})
	Equal(l.t, analytics.Get("clicks").Int(), counted)
	return counted
}

// expectNoLoss checks that every request was redirected, and counted once.
func (l *load) expectNoLoss(token string, nodes ...*Process) {
	l.t.Helper()
	counted := l.finish(token, nodes...)
	if err := l.firstFailure.Load(); err != nil {
		l.t.Fatalf("the first failure: %v", *err)
	}
	Equal(l.t, counted, l.sent.Load())
}
