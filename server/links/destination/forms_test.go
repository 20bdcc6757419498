package destination_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/links/destination"
)

func TestWithQuery(t *testing.T) {
	for _, c := range []struct{ location, added, want string }{
		{"https://a.test/", "", "https://a.test/"},
		{"https://a.test/", "x=1&x=2&flag", "https://a.test/?x=1&x=2&flag"},
		{"https://a.test/?", "x=1", "https://a.test/?x=1"},
		{"https://a.test/?b=%2b&", "x=1", "https://a.test/?b=%2b&x=1"},
		{"https://a.test/?z=a+b", "a=%2f+%zz", "https://a.test/?z=a+b&a=%2f+%zz"},
		{"https://a.test/#top?x=1", "x=2", "https://a.test/?x=2#top?x=1"},
		{"https://a.test/#", "x=1", "https://a.test/?x=1#"},
		{"app://open", "x=1", "app://open?x=1"},

		// A visitor cannot override a parameter, however its key is escaped.
		{"https://a.test/?id=1", "id=2", "https://a.test/?id=1"},
		{"https://a.test/?id", "%69d=2&ID=3", "https://a.test/?id&ID=3"},
		{"https://a.test/?a%20b=1", "a+b=2", "https://a.test/?a%20b=1"},
		// Nor add a fragment, a header or a recipient.
		{"https://a.test/#top", "x=#b", "https://a.test/?x=%23b#top"},
		{"https://a.test/", "x=é \r\n", "https://a.test/?x=%C3%A9%20%0D%0A"},
		{"mailto:a@a.test", "bcc=b@b.test", "mailto:a@a.test"},
	} {
		if got := destination.WithQuery(c.location, c.added); got != c.want {
			t.Errorf("%q with %q: got %q, want %q", c.location, c.added, got, c.want)
		}
	}
}

func TestWithSource(t *testing.T) {
	for location, want := range map[string]string{
		"https://a.test/":                "https://a.test/?utm_source=Q%26A+night",
		"HTTP://a.test/?b=%2f#top":       "HTTP://a.test/?b=%2f&utm_source=Q%26A+night#top",
		"https://a.test/?xutm_source=a":  "https://a.test/?xutm_source=a&utm_source=Q%26A+night",
		"https://a.test/?utm_source=own": "https://a.test/?utm_source=own",
		"app://open":                     "app://open",
		"tel:+15550100":                  "tel:+15550100",
	} {
		if got := destination.WithSource(location, "Q&A night"); got != want {
			t.Errorf("%q: got %q, want %q", location, got, want)
		}
	}
}

func TestReadable(t *testing.T) {
	for location, want := range map[string]string{
		"https://xn--bcher-kva.test/caf%C3%a9%20noir": "https://bücher.test/café noir",
		"https://a.test/a%2Fb?c=%26+%00":              "https://a.test/a%2Fb?c=%26+%00",
		"https://a.test/caf%E9":                       "https://a.test/caf%E9", // Not UTF-8.
		"https://a.test/axn--bcher-kva":               "https://a.test/axn--bcher-kva",
	} {
		if got := destination.Readable(location); got != want {
			t.Errorf("%q: got %q, want %q", location, got, want)
		}
	}
}

func TestSpellingsFindTypedTextInALocation(t *testing.T) {
	location, err := newPolicy(t, "https://s.test").Parse("https://bücher.test:8443/Café/a b")
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]bool{
		"bücher.test": true, "BÜCHER.test": true, "https://bücher.test:8443/Café": true, "Café/a b": true, "a b": true,
		"bucher.test": false, "bächer.test": false, "Cafe": false,
	} {
		spellings := destination.Spellings(typed)
		found := slices.ContainsFunc(spellings, func(s string) bool { return strings.Contains(location, s) })
		if found != want {
			t.Errorf("%q as %q in %q: found is %v", typed, spellings, location, found)
		}
	}
}
