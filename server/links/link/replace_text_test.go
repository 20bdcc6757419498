package link

import "testing"

func TestIgnoringTheHostsCase(t *testing.T) {
	for _, c := range []struct{ location, find, want string }{
		{"https://Old.Example.org/a", "old.example.org", "https://X/a"},
		{"https://old.example.org", "OLD.example.ORG", "https://X"},
		{"HTTP://Old.Example.org:81/a", "http://old.example.org:81/a", "X"},
		{"https://Old.test/old/Old?old#Old", "old", "https://X.test/X/Old?X#Old"},
		{"https://Old.test/Docs/a", "old.test/Docs", "https://X/a"},
		{"https://Old.test/Docs/a", "old.test/docs", "https://Old.test/Docs/a"},
		{"https://a.test?to=https://Old.test", "old.test", "https://a.test?to=https://Old.test"},
		{"https://AaA.test/", "aa", "https://XA.test/"},
		{"https://XN--BCHER-KVA.test/", "Bücher.test", "https://X/"},
		{"mailto:Old@a.test?body=//Old", "old", "mailto:Old@a.test?body=//Old"},
		{"ftp://Old@a.test/", "old", "ftp://Old@a.test/"},
		{"", "old", ""},
	} {
		r := Replacement{Find: c.find, Replace: "X", IgnoreHostCase: true}
		if got := r.applyTo(c.location); got != c.want {
			t.Errorf("replacing %q in %q gave %q, want %q", c.find, c.location, got, c.want)
		}
	}
}
