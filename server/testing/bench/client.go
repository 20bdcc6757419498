package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// client calls Linnet from one loopback address, and counts what it is answered instead of insisting on success.
type client struct {
	url, token string
	dialer     *net.Dialer
	http       *http.Transport
	outcomes   *outcomes
	open       *openConnections
}

// openConnections holds what a load leaves open until its scene ends.
type openConnections struct {
	mu    sync.Mutex
	conns []io.Closer
}

func newClient(url, address string) *client {
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}, Timeout: 5 * time.Second}
	return &client{
		url: url, dialer: dialer, outcomes: &outcomes{}, open: &openConnections{},
		http: &http.Transport{DialContext: dialer.DialContext, MaxIdleConnsPerHost: 100},
	}
}

// signUp returns a client for a new account, which shares c's address and outcomes.
func (c *client) signUp(username string) *client {
	account := *c
	account.token = c.graphQL(`mutation($input: SignUpInput!) { signUp(input: $input) { token } }`,
		vars{"input": vars{"username": username, "password": "benchmark"}}).Get("token").Str
	return &account
}

// send counts the status and any error's code, and returns the body. Headers are written as "Name: value".
func (c *client) send(method, path, contentType string, body []byte, headers ...string) []byte {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	request := must(http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body)))
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Accept-Encoding", "gzip") // Set by hand, so that no time goes into unpacking.
	request.Header.Set("Authorization", "Bearer "+c.token)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	response, err := c.http.RoundTrip(request)
	if err != nil {
		c.outcomes.add("no answer")
		return nil
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	outcome := strconv.Itoa(response.StatusCode)
	if code := errorCode.FindSubmatch(answer); code != nil {
		outcome = string(code[1])
	} else if err != nil {
		outcome = "cut off"
	}
	c.outcomes.add(outcome)
	return answer
}

var errorCode = regexp.MustCompile(`"code":"([A-Z_]+)"`)

// graphQL returns the operation's first field.
func (c *client) graphQL(query string, variables vars) gjson.Result {
	body := must(json.Marshal(vars{"query": query, "variables": variables}))
	return gjson.GetBytes(c.send(http.MethodPost, "/graphql", "application/json", body), "data.*")
}

func (c *client) visit(code string) { c.send(http.MethodGet, "/"+code, "", nil) }

func (c *client) importFile(file []byte) { c.send(http.MethodPost, "/api/import", "", file) }

// create makes n links in calls of perCall, and returns the ids of those that were made.
func (c *client) create(n, perCall int, input func(i int) vars) (ids []string) {
	for start := 0; start < n; start += perCall {
		var inputs []vars
		for i := start; i < min(n, start+perCall); i++ {
			inputs = append(inputs, input(i))
		}
		const create = `mutation($inputs: [LinkCreateInput!]!) {
			linksCreate(inputs: $inputs) { results { link { id } userErrors { code } } } }`
		for _, id := range c.graphQL(create, vars{"inputs": inputs}).Get("results.#.link.id").Array() {
			ids = append(ids, id.Str)
		}
	}
	return ids
}

// holdOpen makes n connections to an address, sends each the same bytes, and reads nothing.
func (c *client) holdOpen(n int, url, sent string) {
	for range n {
		conn, err := c.dialer.Dial("tcp", strings.TrimPrefix(url, "http://"))
		if err != nil {
			c.outcomes.add("no connection")
			return
		}
		c.open.mu.Lock()
		c.open.conns = append(c.open.conns, conn)
		c.open.mu.Unlock()
		check(conn.SetWriteDeadline(time.Now().Add(100 * time.Millisecond)))
		_, _ = io.WriteString(conn, sent) // A server that does not read has refused it.
		c.outcomes.add("connected")
	}
	time.Sleep(3 * time.Second) // The connections are the load, so they stay for a while.
}

// rawRequest returns an HTTP request with the client's token, for holdOpen.
func (c *client) rawRequest(requestLine, body string, headers ...string) string {
	lines := append([]string{
		requestLine + " HTTP/1.1", "Host: localhost", "Authorization: Bearer " + c.token,
		"Content-Type: application/json", fmt.Sprint("Content-Length: ", len(body)),
	}, headers...)
	return strings.Join(lines, "\r\n") + "\r\n\r\n" + body
}

func (c *client) closeAll() {
	c.http.CloseIdleConnections()
	for _, conn := range c.open.conns {
		conn.Close()
	}
}

// outcomes counts answers by their status or error code.
type outcomes struct {
	mu     sync.Mutex
	counts map[string]int
}

func (o *outcomes) add(outcome string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.counts == nil {
		o.counts = map[string]int{}
	}
	o.counts[outcome]++
}

func (o *outcomes) reset() { o.counts = nil }

// failures counts the answers other than success, a redirect, and the page for an unknown code.
func (o *outcomes) failures() (n int) {
	for outcome, count := range o.counts {
		if !slices.Contains([]string{"200", "302", "404"}, outcome) {
			n += count
		}
	}
	return n
}

func (o *outcomes) String() string {
	var parts []string
	for _, outcome := range slices.Sorted(maps.Keys(o.counts)) {
		parts = append(parts, fmt.Sprintf("%d × %s", o.counts[outcome], outcome))
	}
	return strings.Join(parts, ", ")
}

// atOnce calls do n times concurrently.
func atOnce(n int, do func(i int)) {
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { do(i) })
	}
	group.Wait()
}
