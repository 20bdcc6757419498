package httpserver_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"runtime/pprof"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// A field about a body has the connection handed over.
var fieldsByServer = map[string][]string{"loop": nil, "handed over": {"Content-Length: 0"}}

func send(t *testing.T, s *Server, request string) *net.TCPConn {
	conn, err := net.Dial("tcp", s.Addr.String())
	Must(t, err)
	t.Cleanup(func() { conn.Close() })
	_, err = io.WriteString(conn, request)
	Must(t, err)
	return conn.(*net.TCPConn)
}

func readStatus(t *testing.T, answers *bufio.Reader) int {
	response, err := http.ReadResponse(answers, nil)
	Must(t, err)
	Must(t, response.Body.Close())
	return response.StatusCode
}

// whileWriterIsHeld keeps visits to capped links waiting.
func whileWriterIsHeld(t *testing.T, s *Server, do func()) {
	Must(t, s.DB.Write(t.Context(), func(*database.Tx) error {
		do()
		return nil
	}))
}

func TestAVisitorWhoHasLeftUsesUpNoCap(t *testing.T) {
	for name, fields := range fieldsByServer {
		t.Run(name, func(t *testing.T) {
			s := start(t, WithMetrics)
			l := s.SignUp("owner").Create(Vars{"url": "https://example.com/", "maxClicks": 1})
			whileWriterIsHeld(t, s, func() {
				conn := send(t, s, get(l.Path(), append(fields, "User-Agent: "+Browser)...))
				Must(t, conn.CloseWrite())
				Equal(t, readStatus(t, bufio.NewReader(conn)), 503)
			})
			Equal(t, s.Metric("linnet_cap_failures_total"), 0) // A timeout would count.
			Equal(t, s.Visit(l.Path()).Status, 302)
		})
	}
}

func TestARequestThatArrivesDuringASlowOneIsAnswered(t *testing.T) {
	s := start(t)
	owner := s.SignUp("owner")
	capped := owner.Create(Vars{"url": "https://example.com/", "maxClicks": 5})
	var conn net.Conn
	whileWriterIsHeld(t, s, func() {
		conn = send(t, s, get(capped.Path(), "User-Agent: "+Browser))
		Eventually(t, isWatchingForLeaving, true)
		_, err := io.WriteString(conn, get("/unknown"))
		Must(t, err)
	})
	answers := bufio.NewReader(conn)
	Equal(t, readStatus(t, answers), 302)
	Equal(t, readStatus(t, answers), 404)
}

func isWatchingForLeaving() bool {
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
	return strings.Contains(stacks.String(), "watchForLeaving")
}
