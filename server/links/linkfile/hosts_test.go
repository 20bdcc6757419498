package linkfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestHostsAreThoseOfTheCodes(t *testing.T) {
	hostsOf := func(content string) []string {
		f, err := Open(t.Context(), strings.NewReader(content), int64(len(content)), Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer f.Close()
		return f.Hosts()
	}
	const page = ",https://example.com/\n"
	for content, want := range map[string]string{
		"code,url\nmenu.pdf" + page + "docs/a.html" + page:                                  "",
		"short url,url\nhttps://A.test/x" + page + "https://a.test.org/y" + page:            "a.test a.test.org",
		"short url,url\na.test/x" + page + "a.test/y" + page + "b.test:81/y" + page:         "a.test b.test:81",
		"short url,url\na.test/x" + page + "a.test/y|b.test/y" + page:                       "a.test b.test",
		"code,domain,url\nx,A.test" + page + "y,DEFAULT" + page + "z,https://b.test" + page: "a.test b.test",
	} {
		if got := strings.Join(hostsOf(content), " "); got != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
	var many strings.Builder
	for i := range 2 * maxHosts {
		fmt.Fprintf(&many, "x,host%d.test%s", i, page)
	}
	if got := len(hostsOf("code,domain,url\n" + many.String())); got != maxHosts {
		t.Errorf("it kept %d hosts", got)
	}
}
