package e2e

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestVisitorsOnlyListenerServesNothingElse(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()}, WithVisitorListener, WithMetrics)
	owner := s.SignUp("owner")
	public := NewSite(t, s.VisitorURL)
	for _, path := range []string{"/", "/app/", "/graphql?query={__typename}", "/api/export", "/-/metrics"} {
		Equal(t, fmt.Sprint(path, public.Visit(path, "Authorization", "Bearer "+owner.Token).Status), path+"404")
	}
	Equal(t, public.As("").Try(signIn, Vars{"u": "owner", "p": Password}).Status, 405)
	for _, path := range []string{"/-/ready", "/-/healthy", "/robots.txt"} {
		Equal(t, public.Visit(path).Status, 200)
	}
	Equal(t, public.Visit("/a", "X-Padding", strings.Repeat("x", 80<<10)).Status, 431)
	Equal(t, s.Metric(`linnet_answers_total{status="404"}`), 5)
}

// discardWriter is a ResponseWriter that allocates nothing itself.
type discardWriter struct{ header http.Header }

func (s discardWriter) Header() http.Header       { return s.header }
func (discardWriter) WriteHeader(int)             {}
func (discardWriter) Write(p []byte) (int, error) { return len(p), nil }

// It is not parallel, because allocations are counted for the whole process.
func TestCachedRedirectAllocatesNothing(t *testing.T) {
	s := Start(t, config.Storage{DataDir: t.TempDir()}, WithMetrics, WithVisitorListener, "--country-header=X-Country")
	owner := s.SignUp("owner")
	mutate(owner, `hostBlock(host: "evil.example")`)
	mutate(owner, `domainAdd(host: "go.example")`)
	l := owner.Create(Vars{"url": pageURL, "domain": "go.example"})
	head := "GET " + l.Path() + "?a=1 HTTP/1.1\r\nHost: go.example\r\nUser-Agent: " + Browser +
		"\r\nReferer: https://example.org/\r\nX-Country: DE\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n"
	r, err := http.ReadRequest(bufio.NewReader(strings.NewReader(head)))
	Must(t, err)
	r.RemoteAddr = "127.0.0.1:1"
	const runs = 10_000
	sink := discardWriter{http.Header{}}
	Equal(t, testing.AllocsPerRun(runs, func() { s.Visitors.ServeHTTP(sink, r) }), 0)

	conn, err := net.Dial("tcp", s.VisitorAddr.String())
	Must(t, err)
	defer conn.Close()
	request, answer := []byte(head), make([]byte, 1024)
	Equal(t, testing.AllocsPerRun(runs, func() {
		_, _ = conn.Write(request) // The count of clicks shows a failure.
		_, _ = conn.Read(answer)
	}), 0)
	owner.AwaitClicks(l, 2*(runs+1), 0)
}
