package graph

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func get(query string) *http.Request { return httptest.NewRequest("GET", "/graphql?"+query, nil) }

func post(contentType, body string) *http.Request {
	r := httptest.NewRequest("POST", "/graphql", strings.NewReader(body))
	r.Header.Set("Content-Type", contentType)
	return r
}

func serve(r *http.Request, accept string) *httptest.ResponseRecorder {
	r.Header.Set("Accept", accept)
	w := httptest.NewRecorder()
	handlerWithoutServices().ServeHTTP(w, r)
	return w
}

func TestContentNegotiation(t *testing.T) {
	for _, c := range []struct {
		accept, mediaType string
		streams           bool
	}{
		{"", plainJSON, false},
		{"*/*", plainJSON, false},
		{"text/html, ;;", plainJSON, false},
		{"Application/GraphQL-Response+JSON; charset=utf-8", responseJSON, false},
		{responseJSON + ", " + plainJSON, responseJSON, false},
		{plainJSON + ", " + responseJSON, plainJSON, false},
		{eventStream, eventStream, true},
		{eventStream + ", " + plainJSON, plainJSON, true},
		{responseJSON + "," + eventStream, responseJSON, true},
	} {
		r := get("")
		r.Header.Set("Accept", c.accept)
		if mediaType, streams := negotiate(r); mediaType != c.mediaType || streams != c.streams {
			t.Errorf("%q: got %s and %t, want %s and %t", c.accept, mediaType, streams, c.mediaType, c.streams)
		}
	}
}

func TestParametersAreReadFromTheURLOrTheBody(t *testing.T) {
	const vars = `{"n": 9007199254740993}` // A float64 would round it.
	const query = "query A($n: ID!) { link(id: $n) { id } }"
	const body = `{"query": "` + query + `", "operationName": "A", "variables": ` + vars + `}`
	inURL := url.Values{"query": {query}, "variables": {vars}}
	for name, r := range map[string]*http.Request{
		"GET":                          get("operationName=A&extensions=&" + inURL.Encode()),
		"POST":                         post(plainJSON, body),
		"charset":                      post(plainJSON+"; charset=utf-8", body),
		"byte order mark":              post(plainJSON, "\ufeff"+body),
		"largest body without a token": post(plainJSON, body+strings.Repeat(" ", api.SmallBodyBytes-len(body))),
	} {
		var params request
		r = r.WithContext(context.WithValue(t.Context(), clientKey{}, &client{}))
		_, err := handlerWithoutServices().admit(httptest.NewRecorder(), r, &params)
		if err != nil || params.rejection != nil {
			t.Fatalf("%s: %v, %v", name, err, params.rejection)
		}
		exact := fmt.Sprint(params.Variables["n"]) == "9007199254740993"
		if params.RawQuery != query || params.OperationName != "A" || !exact {
			t.Errorf("%s: got %+v", name, params)
		}
	}
}

func TestRejectedRequests(t *testing.T) {
	const subscription = `{"query": "subscription { linkClicks { clicks } }"}`
	for _, c := range []struct {
		name    string
		request *http.Request
		accept  string
		status  int
	}{
		{"PUT", httptest.NewRequest("PUT", "/graphql", nil), "", 405},
		{"mutation by GET", get("query=" + url.QueryEscape("mutation { __typename }")), "", 405},
		{"form", post("application/x-www-form-urlencoded", `{"query": "{a}"}`), "", 415},
		{"plain text", post("text/plain", `{"query": "{a}"}`), "", 415},
		{"too large", post(plainJSON, strings.Repeat(" ", maxBodyBytes+1)), "", 413},
		{"no query", post(plainJSON, `{}`), "", 400},
		{"cut short", post(plainJSON, `{"query": "hunter2`), "", 400},
		{"two values", post(plainJSON, `{"query": "{a}"} {}`), "", 400},
		{"batch", post(plainJSON, `[{"query": "{a}"}]`), "", 400},
		{"not UTF-8", post(plainJSON, "{\"query\": \"\xff\"}"), "", 400},
		{"variables not an object", get("query={a}&variables=hunter2"), "", 400},
		{"variables not UTF-8", get("query={a}&variables={%22a%22:%22%ff%22}"), "", 400},
		{"extensions not an object", get("query={a}&extensions=1"), "", 400},
		{"bad request for a stream", post(plainJSON, `{}`), eventStream, 400},
		{"subscription without a stream", post(plainJSON, subscription), plainJSON, 406},
		{"unknown field, older media type", get("query={a}"), plainJSON, 200},
		{"unknown field, newer media type", get("query={a}"), responseJSON, 400},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := serve(c.request, c.accept)
			body := w.Body.String()
			if w.Code != c.status || !json.Valid(w.Body.Bytes()) || !strings.Contains(body, `"BAD_REQUEST"`) {
				t.Errorf("got %d %s, want %d and BAD_REQUEST", w.Code, body, c.status)
			}
			if strings.Contains(body, `"data"`) || strings.Contains(body, "hunter2") {
				t.Errorf("the response has data, or repeats the request: %s", body)
			}
			if allow := w.Header().Get("Allow"); (allow == "GET, POST") != (c.status == 405) {
				t.Errorf("Allow is %q", allow)
			}
		})
	}
}

func TestOnlyAnOutageWithoutDataIs503(t *testing.T) {
	for _, c := range []struct {
		data   string
		code   fault.Code
		status int
	}{
		{"", fault.Unavailable, 503},
		{"null", fault.Unavailable, 503},
		{`{"viewer":null}`, fault.Unavailable, 200},
		{"null", fault.Forbidden, 200},
	} {
		errs := gqlerror.List{{Extensions: map[string]any{"code": c.code}}}
		if got := statusOf(&graphql.Response{Data: []byte(c.data), Errors: errs}); got != c.status {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
