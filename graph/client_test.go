package graph

import (
	"net/http/httptest"
	"testing"
)

func TestOnlyALocalRequestIsPartOfATrial(t *testing.T) {
	for _, c := range []struct {
		host, header, value string
		want                bool
	}{
		{host: "localhost:8080", want: true},
		{host: "127.0.0.1", want: true},
		{host: "[::1]:8080", want: true},
		{"localhost:8080", "Origin", "http://localhost:8080", true},
		{host: "rebound.example:8080"},
		{host: "localhost.example"},
		{host: "192.0.2.1:8080"},
		{"localhost:8080", "Origin", "https://other.example", false},
		{"localhost:8080", "Forwarded", "for=192.0.2.1", false},
		{"localhost:8080", "X-Forwarded-For", "127.0.0.1", false},
		{"localhost:8080", "X-Forwarded-Host", "s.example", false},
		{"localhost:8080", "X-Forwarded-Proto", "https", false},
		{"localhost:8080", "X-Real-IP", "192.0.2.1", false},
		{"localhost:8080", "CF-Connecting-IP", "192.0.2.1", false},
		{"localhost:8080", "True-Client-IP", "192.0.2.1", false},
		{"localhost:8080", "Via", "", false},
	} {
		r := get("")
		r.Host = c.host
		if c.header != "" {
			r.Header.Set(c.header, c.value)
		}
		for _, trial := range []bool{true, false} {
			site := Site{AppOrigin: "http://localhost:8080", Trial: trial}
			if got := newClient(httptest.NewRecorder(), r, site).trial; got != (trial && c.want) {
				t.Errorf("%+v on %+v: got %t", c, site, got)
			}
		}
	}
}

func TestSessionCookieIsSetOnlyForTheApp(t *testing.T) {
	secure := Site{AppOrigin: "https://s.example", AppPath: "/go"}
	plain := Site{AppOrigin: "http://s.example"}
	for _, c := range []struct {
		site         Site
		origin, want string
	}{
		{secure, "https://s.example", "linnet_session=t; Path=/go/; Max-Age=60; HttpOnly; Secure; SameSite=Strict"},
		{plain, "http://s.example", "linnet_session=t; Path=/; Max-Age=60; HttpOnly; SameSite=Strict"},
		{secure, "https://other.example", ""},
	} {
		r := get("")
		r.Header.Set("Origin", c.origin)
		w := httptest.NewRecorder()
		newClient(w, r, c.site).setCookie("t", 60)
		if got := w.Header().Get("Set-Cookie"); got != c.want {
			t.Errorf("from %s: got %q, want %q", c.origin, got, c.want)
		}
	}
}
