package linkfile

import (
	"slices"
	"strings"
)

const linnet = "Linnet"

// products lists the headers that identify each product's export. A file must have all of them.
var products = []struct{ name, headers string }{
	{linnet, "linnet"},
	{linnet, "codedetails"},
	{"Bitly", "engagements"},
	{"Bitly", "bitlink"},
	{"Rebrandly", "slashtag"},
	{"YOURLS", "keyword url timestamp"},
	{"YOURLS", "source target hits"},
	{"Shlink", "shortcode longurl"},
	{"Kutt", "address target"},
	{"Chhoto", "shortlink longlink"},
	{"Dub", "shortlink destinationurl"},
	{"Dub", "link url clicks createdat"},
	{"Sink", "slug url createdat updatedat"},
}

func productOf(headers []string) string {
	names := map[string]bool{}
	for _, header := range headers {
		names[normalise(header)] = true
	}
	for _, product := range products {
		if !slices.ContainsFunc(strings.Fields(product.headers), func(name string) bool { return !names[name] }) {
			return product.name
		}
	}
	return ""
}
