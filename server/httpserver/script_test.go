package httpserver_test

import (
	"bufio"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"
)

// scriptedConn is a client that sends its chunks, one for each read, and then stays silent. The read that would wait
// for the deadline times out at once.
type scriptedConn struct {
	net.Conn
	chunks []string
	closed chan struct{}

	mu       sync.Mutex
	changed  *sync.Cond
	deadline time.Time
	sent     []string
	received bytes.Buffer
	// waited is how long the server would have waited for more.
	waited time.Duration
}

// play gives a new connection to a server, and returns it once the server has closed it.
func play(server chan net.Conn, chunks []string) *scriptedConn {
	c := &scriptedConn{chunks: append([]string{}, chunks...), closed: make(chan struct{})}
	c.changed = sync.NewCond(&c.mu)
	server <- c
	<-c.closed
	return c
}

// watchesForLeaving finds the functions by which each server reads while a handler runs.
var watchesForLeaving = regexp.MustCompile(`backgroundRead|watchForLeaving`)

func (c *scriptedConn) Read(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if watchesForLeaving.Match(debug.Stack()) {
		for c.deadline.IsZero() || time.Until(c.deadline) > 0 {
			c.changed.Wait()
		}
		return 0, os.ErrDeadlineExceeded
	}
	if len(c.chunks) == 0 {
		c.waited = time.Until(c.deadline).Round(headTimeout)
		return 0, &net.OpError{Op: "read", Err: os.ErrDeadlineExceeded}
	}
	n := copy(p, c.chunks[0])
	c.sent = append(c.sent, c.chunks[0][:n])
	c.chunks[0] = c.chunks[0][n:]
	if c.chunks[0] == "" {
		c.chunks = c.chunks[1:]
	}
	return n, nil
}

const headTimeout = 10 * time.Second

func (c *scriptedConn) SetReadDeadline(t time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deadline = t
	c.changed.Broadcast()
	return nil
}

func (c *scriptedConn) Write(p []byte) (int, error)      { return c.received.Write(p) }
func (c *scriptedConn) SetDeadline(t time.Time) error    { return c.SetReadDeadline(t) }
func (c *scriptedConn) SetWriteDeadline(time.Time) error { return nil }
func (c *scriptedConn) LocalAddr() net.Addr              { return &net.TCPAddr{} }
func (c *scriptedConn) RemoteAddr() net.Addr {
	return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1}
}

// CloseWrite spares the test net/http's wait before it closes.
func (c *scriptedConn) CloseWrite() error { return c.Close() }

func (c *scriptedConn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case <-c.closed:
	default:
		close(c.closed)
	}
	return nil
}

// answer is a response without what differs from one sending to the next.
type answer struct {
	text   string
	closes bool
}

var formToken = regexp.MustCompile(`name="linnet-form" value="[^"]*"`)

func (c *scriptedConn) answers(t *testing.T) (all []answer) {
	t.Helper()
	size := c.received.Len()
	for reader := bufio.NewReaderSize(bytes.NewReader(c.received.Bytes()), size); ; {
		rest, _ := reader.Peek(size)
		if len(rest) == 0 {
			return all
		}
		head, _, _ := strings.Cut(string(rest), "\r\n\r\n")
		response, err := http.ReadResponse(reader, nil)
		if err != nil {
			t.Fatalf("%v in %q", err, &c.received)
		}
		var body []byte
		// Which requests were HEAD is not known here, but no body starts like a response.
		if next, _ := reader.Peek(7); len(next) > 0 && string(next) != "HTTP/1." {
			body, err = io.ReadAll(response.Body)
			if err != nil || response.Body.Close() != nil {
				t.Fatalf("%v in %q", err, &c.received)
			}
		}
		header := response.Header
		_, dateErr := http.ParseTime(header.Get("Date"))
		for _, name := range []string{"Date", "X-Request-Id", "Content-Length"} {
			header.Del(name)
		}
		page := crc32.ChecksumIEEE(formToken.ReplaceAll(body, nil))
		text := fmt.Sprintf("%s %s, dated: %v, %q %x", response.Proto, response.Status, dateErr == nil, header, page)
		all = append(all, answer{text, strings.Contains(head, "\r\nConnection: close")})
	}
}
