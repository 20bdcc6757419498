package linkfile

import "testing"

func TestOldAddressesThatAreNoCodes(t *testing.T) {
	for cause, addresses := range map[string][]string{
		"is a pattern": {
			"/*", "/blog/*", "blog*", "https://old.test/a*", "*.old.test/a", "/blog/:slug", "/a/{id}", "/a/[id]",
			"^/menu$", "/a/(.*)", `/a/(\d+)`, "/(en|de)/menu", "/menu/?", `/menu\.html`,
		},
		"has a query": {"/page?id=3", "https://old.test/page?id=3", "https://old.test/?p=3", "page.php?id=3", "/a#b"},
		"is the root": {"/", "https://old.test", "https://old.test/", "old.test/"},
	} {
		for _, address := range addresses {
			t.Run(address, func(t *testing.T) {
				_, rows := read(t, "from,to\n/a,https://a.test/\n"+address+",https://b.test/", Options{})
				contains(t, rows[1].Problem, quote(address)+" of column “from” "+cause)
			})
		}
	}
}

func TestAnotherColumnCanSayThatAnAddressIsAPattern(t *testing.T) {
	for _, content := range []string{
		"source,matching,destination / menu,exact,https://a.test/ / blog,start,https://b.test/",
		"source,comparison,destination / /menu,exact,https://a.test/ / /blog,contains,https://b.test/",
		"old,new,is_regex / /menu,https://a.test/,false / /blog,https://b.test/,true",
	} {
		_, rows := read(t, tableOf(content), Options{})
		equal(t, summarise(rows[:1]), "https://a.test/ /menu")
		contains(t, rows[1].Problem, "is a pattern")
	}
}

func TestOldAddressesThatAreCodes(t *testing.T) {
	for content, want := range map[string]string{
		"code,url / %E8%8F%9C,a.test":                  "/菜",
		"from,to / /caf%C3%A9/,a.test":                 "/café",
		"from,to / blog/post/,a.test":                  "/blog/post",
		"from,to / /wiki/Help:Go_(game),a.test":        "/wiki/Help:Go_(game)",
		"from,to / /%FF,a.test":                        "/%FF",
		"code,url / a*b,a.test":                        "/a*b",
		"code,url / c++,a.test":                        "/c++",
		"short url,url / https://s.test/a?qr=1,a.test": "/a domain=s.test",
		"from,to / https://old.test:8443/a,a.test":     "/a domain=old.test:8443",
	} {
		_, rows := read(t, tableOf(content), Options{})
		equal(t, summarise(rows), "a.test "+want)
	}
}
