package visitor

import (
	"strings"
	"testing"
)

func TestReferrerHost(t *testing.T) {
	for referer, want := range map[string]string{
		"https://news.example.com/item?id=1":               "news.example.com",
		"HTTP://WWW.Example.COM.:8080":                     "example.com",
		"https://www.com/":                                 "www.com",
		"https://ann:secret@example.com/":                  "example.com",
		"https://example.com?to=ann@example.org":           "example.com",
		"https://www.Bücher.example/":                      "xn--bcher-kva.example",
		"https://1.2.example.com/":                         "1.2.example.com",
		"http://intranet/":                                 "intranet",
		"android-app://com.google.android.gm/":             "com.google.android.gm",
		"https://example.com/" + strings.Repeat("a", 3000): "example.com",
	} {
		if got := referrerHost(referer); got != want {
			t.Errorf("%.60q: got %q, want %q", referer, got, want)
		}
	}
}

func TestReferrersThatAreDropped(t *testing.T) {
	for _, referer := range []string{
		"", "example.com", "about:blank", "file:///home/ann/a.html", "https://", "https://./", "https://a..example/",
		"https://a b.example/", "https://<b>.example/", "https://example.com:port/",
		"https://\xff.example/", "https://example.com/\xff",
		strings.Repeat("a", 3000), "https://" + strings.Repeat("a.", 1500) + "com",
		"https://" + strings.Repeat("a", 64) + ".com",
		"http://192.0.2.1/", "http://192.0.2.1.:80/", "http://www.192.0.2.1/", "http://3221225985/",
		"http://0xc0000201/",
		"http://１９２.０.２.１/", "http://[2001:db8::1]:80/", "http://fe80::1/", "android-app://192.0.2.1",
		"http://192.0.2.1.example.net/", "http://host-192-0-2-1.example.net/", "http://2001-db8--1.example.net/",
		"http://2001-db8-1-2-a-b-c-d.example.net/",
	} {
		if got := referrerHost(referer); got != "" {
			t.Errorf("%.60q: got %q", referer, got)
		}
	}
}
