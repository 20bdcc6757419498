package destination_test

import (
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func newPolicy(t *testing.T, publicURL string, extraSchemes ...string) destination.Policy {
	t.Helper()
	policy, err := destination.NewPolicy(publicURL, extraSchemes)
	if err != nil {
		t.Fatal(err)
	}
	return policy
}

func TestParseChangesOnlyWhatItMust(t *testing.T) {
	policy := newPolicy(t, "https://s.test", "Zoommtg")
	for raw, want := range map[string]string{
		"HTTPS://A.test:443/x/../%7e?b=%2f&a#": "HTTPS://A.test:443/x/../%7e?b=%2f&a#",
		"\ufeff https://a.test/a\tb c\r\n":     "https://a.test/ab%20c",
		"a.test:8080/x":                        "https://a.test:8080/x",
		"localhost:3000":                       "https://localhost:3000",
		"[2001:db8::1]/x":                      "https://[2001:db8::1]/x",
		"https:a.test":                         "https://a.test",
		`http:\\a.test`:                        "http://a.test",
		"https://Bücher.test:8443/é":           "https://xn--bcher-kva.test:8443/%C3%A9",
		"https://a.test/x\u00a0":               "https://a.test/x",
		"\u200b\u202aa.test/x\u202c \u200b":    "https://a.test/x",
		"https://a.test/\u00a0x\u200d":         "https://a.test/%C2%A0x%E2%80%8D",
		"https://_a-.test./https://b..test":    "https://_a-.test./https://b..test",
		"https://a.test?to=https://b.test":     "https://a.test?to=https://b.test",
		"mailto:a@a.test":                      "mailto:a@a.test",
		"zoommtg://join?id=1":                  "zoommtg://join?id=1",
	} {
		if got, err := policy.Parse(raw); got != want {
			t.Errorf("%q: got %q, %v, want %q", raw, got, err, want)
		}
	}
}

func TestParseSaysWhyItRefuses(t *testing.T) {
	policy := newPolicy(t, "https://s.test")
	for raw, message := range map[string]string{
		" \n":                     "empty",
		"https://a.test/\xff":     "UTF-8",
		"menu":                    "not a URL",
		"1.5":                     "not a URL",
		"tel:":                    "nothing after",
		"Java\nScript:void(0)":    "“javascript” is not allowed",
		"zoommtg://join":          "“zoommtg” is not allowed",
		"https://":                "no host name",
		"https://a.test:65536/":   "port",
		"https://a b.test/":       "character",
		"http://.example":         "starts with a dot",
		"https://a..test/":        "two dots",
		"https://a。。test/":        "two dots",
		"https://a,test/":         "“,”",
		"https://https://a.test/": "second scheme",
		"http://https//a.test/":   "second scheme",
		"https://ahttp://a.test":  "second scheme",
		"https://me@a.test/":      "username or password",
		"https://:pw@a.test/":     "username or password",

		"https://a.test/" + strings.Repeat("é", 6000): "36015 bytes", // The limit applies after escaping.
	} {
		_, err := policy.Parse(raw)
		if !fault.Is(err, fault.Invalid) || fault.As(err).Field != "url" || !strings.Contains(err.Error(), message) {
			t.Errorf("%.40q: got %v, want a fault about %q", raw, err, message)
		}
	}
}

func TestOwnShortLinksAreRefused(t *testing.T) {
	for _, c := range []struct {
		publicURL, raw string
		refused        bool
	}{
		{"https://s.test", "https://s.test/menu", true},
		{"https://s.test", "HTTP://S.TEST.:80/menu", true},
		{"https://s.test", "https://s.test/app/../menu", true},
		{"https://s.test", "https://s.test/apple", true},
		{"https://s.test", "https://s.test/", false},
		{"https://s.test", "https://s.test/app", false},
		{"https://s.test", "https://s.test/app/links", false},
		{"https://s.test", "https://s.test:8443/menu", false},
		{"https://s.test", "https://WWW.s.test/menu", true},
		{"https://s.test", "https://www.s.test/", false},
		{"https://s.test", "https://blog.s.test/menu", false},
		{"https://www.s.test", "https://s.test/menu", false},
		{"https://s.test/go", "https://www.s.test/menu", false},
		{"https://s.test/go", "https://s.test/go/menu", true},
		{"https://s.test/go", "https://s.test/gone", false},
		{"https://s.test/go", "https://other.test/menu", true},
		{"https://s.test/go", "https://other.test/", false},
		{"http://localhost:8080", "http://127.0.0.1:8080/menu", true},
		{"http://localhost:8080", "http://[::1]:8080/menu", true},
		{"http://localhost:8080", "http://localhost:3000/menu", false},
	} {
		policy := newPolicy(t, c.publicURL)
		policy.IsDomain = func(host string) bool { return host == "other.test" }
		_, err := policy.Parse(c.raw)
		if (err != nil) != c.refused || c.refused && !strings.Contains(err.Error(), "short links") {
			t.Errorf("%s on %s: got %v", c.raw, c.publicURL, err)
		}
	}
}

func TestCheckScheme(t *testing.T) {
	for scheme, allowed := range map[string]bool{
		"ftp": true, "web+app": true, "Zoommtg": true,
		"": false, "ftp://": false, "ftp:": false, "1a": false,
		"JavaScript": false, "data": false, "vbscript": false, "blob": false, "file": false,
	} {
		if err := destination.CheckScheme(scheme); (err == nil) != allowed {
			t.Errorf("%q: got %v", scheme, err)
		}
	}
}
