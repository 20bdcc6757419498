package linkfile

import "testing"

func TestRelativeDestinationsNeedABaseURL(t *testing.T) {
	for destination, want := range map[string]string{
		"menu.html":       "https://a.test/site/menu.html",
		"jobs.PHP?team=2": "https://a.test/site/jobs.PHP?team=2",
		"/a%2Fb?x=%2B#c":  "https://a.test/a%2Fb?x=%2B#c",
		"intro.md":        "https://a.test/site/intro.md",
		"../up":           "https://a.test/up",
		"docs/intro":      "https://a.test/site/docs/intro",
		"v1.2/intro":      "https://a.test/site/v1.2/intro",
		"//b.test/x":      "https://b.test/x",
		"/":               "https://a.test/",
	} {
		content := "code,destination\nq,https://q.test/\nmenu," + destination
		f, rows := read(t, content, Options{})
		equal(t, f.RelativeDestinations, true)
		contains(t, rows[1].Problem, quote(destination)+" of column “destination” is relative")
		contains(t, rows[1].Problem, "as the base URL")

		f, rows = read(t, content, Options{BaseURL: "https://a.test/site/"})
		equal(t, f.RelativeDestinations, false)
		equal(t, summarise(rows), "https://q.test/ /q\n"+want+" /menu")
	}
}

func TestDestinationsThatAreNotRelative(t *testing.T) {
	for _, destination := range []string{
		"example.com/x", "example.com", "example.md/x", "b.test/menu.html", "localhost/x", "192.0.2.1/x", "b.test:8443",
		"mailto:ada@a.test", "HTTP://b.test/../x", "hello world", "n/a",
	} {
		for _, base := range []string{"", "https://a.test/"} {
			f, rows := read(t, "code,url\nmenu,"+destination, Options{BaseURL: base})
			equal(t, f.RelativeDestinations, false)
			equal(t, summarise(rows), destination+" /menu")
		}
	}
}

func TestBaseURLMustBeAWholeAddress(t *testing.T) {
	for _, base := range []string{"a.test", "/site", "ftp://a.test/", "https://"} {
		refused(t, table, Options{BaseURL: base}, quote(base))
	}
}
