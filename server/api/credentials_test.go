package api

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func requestWithCookie() *http.Request {
	r := httptest.NewRequest("POST", "/graphql", nil)
	r.Host = "node.example"
	r.AddCookie(&http.Cookie{Name: CookieName, Value: "session"})
	return r
}

func TestCookieCountsOnlyFromOwnPages(t *testing.T) {
	const secure, plain = "https://app.example", "http://app.example"
	for _, c := range []struct {
		name, app, origin, fetchSite string
		counts                       bool
	}{
		{"no page", secure, "", "", true},
		{"address bar", secure, "", "none", true},
		{"download from the app", secure, "", "same-origin", true},
		{"the app", secure, secure, "same-origin", true},
		{"the app, calling another host", secure, secure, "cross-site", true},
		{"the request's own host", secure, "https://node.example", "", true},
		{"own host over HTTP, app on HTTP", plain, "http://node.example", "", true},
		{"own host over HTTP, app on HTTPS", secure, "http://node.example", "", false},
		{"the app's host over HTTP", secure, plain, "", false},
		{"another port", secure, "https://node.example:8443", "", false},
		{"another site", secure, "https://other.example", "", false},
		{"a longer name", secure, secure + ".other.example", "", false},
		{"link on another site", secure, "", "cross-site", false},
		{"link on a sibling domain", secure, "", "same-site", false},
		{"sandboxed page", secure, "null", "", false},
		{"malformed origin", secure, "://", "", false},
	} {
		r := requestWithCookie()
		r.Header.Set("Origin", c.origin)
		r.Header.Set("Sec-Fetch-Site", c.fetchSite)
		if token, fromCookie := RequestToken(r, c.app); fromCookie != c.counts || (token != "") != c.counts {
			t.Errorf("%s: got %q, %t", c.name, token, fromCookie)
		}
	}
}

func TestBearerTokenWinsOverTheCookie(t *testing.T) {
	for authorization, want := range map[string]string{
		"Bearer abc":    "abc",
		"bearer   abc ": "abc",
		"Bearer ":       "session",
		"Bearerabc":     "session",
		"Basic abc":     "session",
		"abc":           "session",
	} {
		r := requestWithCookie()
		r.Header.Set("Authorization", authorization)
		token, fromCookie := RequestToken(r, "https://app.example")
		if token != want || fromCookie != (want == "session") {
			t.Errorf("%q: got %q, %t, want %q", authorization, token, fromCookie, want)
		}
	}
}

func TestIsLoopback(t *testing.T) {
	for _, host := range []string{"localhost", "LocalHost", "127.0.0.1", "127.9.9.9", "::1", "[::1]"} {
		if !IsLoopback(host) {
			t.Errorf("%q is loopback", host)
		}
	}
	for _, host := range []string{"", "0.0.0.0", "::", "10.0.0.1", "localhost.example", "127.0.0.1.example"} {
		if IsLoopback(host) {
			t.Errorf("%q is not loopback", host)
		}
	}
}
