package httpserver

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
)

const plainStart = "GET /a HTTP/1.1\r\nHost: h\r\n"

var heads = map[string]bool{
	plainStart + "\r\n":          true,
	plainStart + "\r\nGET /next": true,
	"HEAD /%E8%8F%9C/é?%zz#x HTTP/1.1\r\nhost:\th:1 \r\n\r\n":                           true,
	"GET //a HTTP/1.1\r\nHost:\r\n\r\n":                                                 true,
	plainStart + "Connection: Close\r\n\r\n":                                            true,
	plainStart + "Connection: keep-alive\r\n\r\n":                                       true,
	plainStart + "X-Forwarded-For: a\r\nx-forwarded-for:\r\nX-FORWARDED-FOR: b\r\n\r\n": true,

	"":                                     false,
	plainStart:                             false,
	plainStart + "\r":                      false,
	plainStart + "\n":                      false,
	"\r\n" + plainStart + "\r\n":           false,
	"GET /a HTTP/1.1\nHost: h\r\n\r\n":     false,
	"GET /a HTTP/1.1\r\n\r\n":              false,
	"GET /a HTTP/1.0\r\nHost: h\r\n\r\n":   false,
	"get /a HTTP/1.1\r\nHost: h\r\n\r\n":   false,
	"POST /a HTTP/1.1\r\nHost: h\r\n\r\n":  false,
	"GET  /a HTTP/1.1\r\nHost: h\r\n\r\n":  false,
	"GET /%z HTTP/1.1\r\nHost: h\r\n\r\n":  false,
	"GET /?\t HTTP/1.1\r\nHost: h\r\n\r\n": false,
	"GET /a HTTP/1.1\r\nHost: h/\r\n\r\n":  false,

	"GET http://g/a HTTP/1.1\r\nHost: h\r\n\r\n":                     false,
	plainStart + "Host: h\r\n\r\n":                                   false,
	plainStart + "content-length: 0\r\n\r\n":                         false,
	plainStart + "Content-Length : 5\r\n\r\n":                        false,
	plainStart + "Transfer-Encoding: chunked\r\n\r\n":                false,
	plainStart + "Expect: 100-continue\r\n\r\n":                      false,
	plainStart + "Upgrade: h2c\r\n\r\n":                              false,
	plainStart + "Connection: TE, close\r\n\r\n":                     false,
	plainStart + "A: b\r\n folded: c\r\n\r\n":                        false,
	plainStart + "A: b\rContent-Length: 5\r\n\r\n":                   false,
	plainStart + "A: \x00\r\n\r\n":                                   false,
	plainStart + "No colon\r\n\r\n":                                  false,
	plainStart + strings.Repeat("A: b\r\n", maxPlainFields) + "\r\n": false,
}

func TestOnlyPlainHeadsAreParsed(t *testing.T) {
	for input, want := range heads {
		if got := new(plainHead).parse(input); got != want {
			t.Errorf("%q: got %v, want %v", input, got, want)
		}
	}
}

// FuzzPlainHead checks that net/http reads every plain head as we do, and finds its end at the same byte.
func FuzzPlainHead(f *testing.F) {
	for input := range heads {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var head plainHead
		if !head.parse(input) {
			return
		}
		source := strings.NewReader(input)
		reader := bufio.NewReader(source)
		r, err := http.ReadRequest(reader)
		if err != nil {
			t.Fatal(err)
		}
		size := len(input) - source.Len() - reader.Buffered()
		if size != len(head.text) || r.Body != http.NoBody || r.Close != head.closes ||
			r.Host != head.host || r.URL.Path != head.path || (r.Method == http.MethodHead) != head.isHead {
			t.Fatalf("we read %+v, and net/http %d bytes as %+v", head, size, r)
		}
		if r.Header.Get("Pragma") != "" {
			r.Header.Del("Cache-Control") // net/http may have added it.
		}
		for name, values := range r.Header {
			if head.Last(name) != values[len(values)-1] || head.Joined(name) != strings.Join(values, ",") {
				t.Errorf("%s is %q, but we read %q", name, values, head.Joined(name))
			}
		}
	})
}
