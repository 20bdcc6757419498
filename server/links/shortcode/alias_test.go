package shortcode

import (
	"net/url"
	"strings"
	"testing"
)

func FuzzParseAlias(f *testing.F) {
	for _, seed := range []string{"menu", "v1.2", "меню", "İß", "👩‍💻", "e\u0301", "APP", "a/b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		alias, err := ParseAlias(typed)
		if err != nil {
			return
		}
		parsed, err := url.Parse("https://short.example/" + alias.Text)
		if err != nil || parsed.Path != "/"+alias.Text || !CouldBeCode(alias.Text) {
			t.Fatalf("%q cannot be opened: %v", alias.Text, err)
		}
		for _, address := range []string{typed, alias.Text + ").", strings.ToLower(alias.Text)} {
			family := Family("d", address)
			if family != Family("d", alias.Text) || string(AppendGroup(nil, "d", address)) != Group(family) {
				t.Fatalf("%+q does not reach %+q", address, alias.Text)
			}
		}
	})
}
