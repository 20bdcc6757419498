package destination_test

import (
	"strings"
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
)

func TestURLStandardCases(t *testing.T) {
	var cases []struct {
		Input, Href, Protocol, Username, Password string
		Failure                                   bool
	}
	needs.Data(t, "whatwg-urls.json", &cases)
	policy, err := destination.NewPolicy("https://short.example", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		location, err := policy.Parse(c.Input)
		web := c.Protocol == "http:" || c.Protocol == "https:"
		switch {
		case c.Failure || c.Username != "" || c.Password != "":
			if err == nil {
				t.Errorf("%q was accepted as %q", c.Input, location)
			}
		case c.Input == "http://./" || c.Input == "http://foo.09..": // Valid, but no browser could open them.
			if err == nil || !strings.Contains(err.Error(), "dot") {
				t.Errorf("%q: got %q, %v, want a fault about its dots", c.Input, location, err)
			}
		case web && err != nil:
			if !strings.Contains(c.Href, "xn--pokxncvks") && c.Href != "https://xn--/" { // Invalid punycode.
				t.Errorf("%q was refused: %v", c.Input, err)
			}
		case web:
			for _, short := range []string{"http://short.example/a", "https://short.example/a"} {
				if arrived, err := whatwg.ParseRef(short, location); err != nil || arrived.Href(false) != c.Href {
					t.Errorf("%q became %q, which from %s leads to %v and not %q",
						c.Input, location, short, arrived, c.Href)
				}
			}
		}
	}
}
