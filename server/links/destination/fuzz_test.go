package destination

import (
	"slices"
	"strings"
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"example.com:80/a b", "HTTPS:\\\\bücher.example?q#f", "mailto:a@example.com", "java\nscript:1",
		"http://[::1]/%", "http://%41.example",
	} {
		f.Add(seed)
	}
	policy, _ := NewPolicy("https://short.example", nil)
	f.Fuzz(func(t *testing.T, raw string) {
		location, err := policy.Parse(raw)
		if err != nil {
			return
		}
		if strings.ContainsFunc(location, func(r rune) bool { return r <= ' ' || r >= 0x7f }) {
			t.Fatalf("%q cannot be a header", location)
		}
		target, err := whatwg.ParseRef("https://short.example/code", location)
		if err != nil || !slices.Contains(policy.schemes, target.Scheme()) || target.Username() != "" ||
			policy.isShortLink(target) && isWeb(target.Scheme()) {
			t.Fatalf("%q was accepted as %q: %v", raw, location, err)
		}
		if again, err := policy.Parse(location); again != location {
			t.Fatalf("%q became %q and then %q: %v", raw, location, again, err)
		}
	})
}
