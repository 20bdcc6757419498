package blocklist

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

// probes are the hosts that the lines below mention, and some of their neighbours.
var probes = strings.Fields(`a.example www.a.example b.example source.example 192.0.2.7 0.0.0.31 example.com
	example.co.uk example.za github.io me.github.io`)

const wholeHost = "a.example www.a.example"

func TestWhatALineBlocks(t *testing.T) {
	for _, c := range []struct {
		content, blocks string
		skipped         error
	}{
		// Hosts, hosts files and URLs.
		{content: "a.example ## a remark", blocks: wholeHost},
		{content: ".a.example", blocks: wholeHost},
		{content: "192.0.2.7:443", blocks: "192.0.2.7"},
		{content: ":: a.example#b.example source.example", blocks: wholeHost},
		{content: "0 a.example", blocks: wholeHost},
		{content: "255.255.255.255 broadcasthost\nfe80::1%lo0 localhost"},
		{content: "https://a.example/$x/a##b?c=https://source.example", blocks: wholeHost},
		{content: "192.0.2.7 a.example", skipped: errRealAddress},
		{content: "192.0.2.7/24", skipped: errNoScheme},
		{content: "a.example/ads/", skipped: errNoScheme},
		{content: "x@a.example", skipped: errUnknownFormat},
		{content: "31", skipped: errUnknownFormat},
		{content: "Compiled by https://source.example/", skipped: errUnknownFormat},
		{content: "a.example is not to be blocked", skipped: errUnknownFormat},

		// Filter rules.
		{content: "||a.example^$doc", blocks: wholeHost},
		{content: "||a.example^$doc,popup", blocks: wholeHost},
		{content: "||a.example^$all,~inline-font,important", blocks: wholeHost},
		{content: "||a.example^$document,reason=malicious", blocks: wholeHost},
		{content: "||a.example^|", blocks: wholeHost},
		{content: "||192.0.2.7^", blocks: "192.0.2.7"},
		{content: "||a.example^$badfilter"},
		{content: "||a.example^$popup,doc,badfilter\n||a.example^$doc,popup"},
		{content: "||a.example^\n||a.example^$doc,badfilter", blocks: wholeHost},
		{content: "@@||a.example^$document"},
		{content: "a.example\n@@||www.a.example^", blocks: "a.example"},
		{content: "a.example\n@@||a.example^$elemhide", blocks: wholeHost, skipped: errPartialRule},
		{content: "a.example\n@@https://a.example/x.js$script", blocks: wholeHost, skipped: errPartialRule},
		{content: "a.example,b.example##.ad", skipped: errPartialRule},
		{content: "a.example,b.example#@#.ad", skipped: errPartialRule},
		{content: "a.example,b.example#?#div:has(> .ad)", skipped: errPartialRule},
		{content: "a.example,b.example#%#//scriptlet('x', 'y')", skipped: errPartialRule},
		{content: `a.example,b.example$$script[tag-content="x"]`, skipped: errPartialRule},
		{content: `a.example##a[href^="https://b.example/"]`, skipped: errPartialRule},
		{content: ".a.example/.x/?o=$doc,popup", skipped: errPartialRule},
		{content: "|https://a.example/x", skipped: errPartialRule},
		{content: "https://a.example/x.js$script,domain=b.example", skipped: errPartialRule},
		{content: "https://a.example/ads/*", skipped: errPartialRule},
		{content: "||a.example/x^$doc", skipped: errPartialRule},
		{content: "||a.example^*/x", skipped: errPartialRule},
		{content: "||a.example.", skipped: errPartialRule},
		{content: "||a.example:8080^", skipped: errPartialRule},
		{content: "||a.example^$doc,3p", skipped: errPartialRule},
		{content: "||a.example^$doc,domain=b.example", skipped: errPartialRule},
		{content: "||a.example^$all,~doc", skipped: errPartialRule},
		{content: "||a.example^$popup", skipped: errPartialRule},
		{content: "||a.example^$doc,removeparam=x", skipped: errPartialRule},
		{content: "[Adblock Plus 2.0]\nhttps://a.example/banner.gif", skipped: errPartialRule},
		{content: "! Title: Ads\n.a.example", skipped: errPartialRule},
		{content: "! Title: Malware\na.example", blocks: wholeHost},

		// CSV.
		{content: `"1","a.example","domain","https://source.example/report"`, skipped: errUnclearRow},
		{content: `1,0cc175b9c0f1b6a831c399e269772661,md5,https://source.example/`, skipped: errUnclearRow},
		{content: `"31","2024-03-01 10:00:00","https://a.example/x,y","https://source.example/"`, blocks: wholeHost},
		{content: "31;https://a.example/", blocks: wholeHost},
		{content: `"https://a.example/"`, blocks: wholeHost},
		{content: "phish_id,url,phish_detail_url\n31,https://a.example/,https://source.example/", blocks: wholeHost},
		{content: "reference,Domain\nhttps://source.example/,a.example", blocks: wholeHost},
		{content: "# id,url,link\n31,broken,https://source.example/", skipped: errUnclearRow},
		{
			content: `# "ioc_id","ioc_value","ioc_type","reference"
				"1", "a.example", "domain", "https://source.example/"
				"2", "192.0.2.7:443", "ip:port", "None"
				"3", "31", "md5_hash", "https://source.example/"`,
			blocks: wholeHost + " 192.0.2.7", skipped: errUnclearRow,
		},

		// Public suffixes.
		{content: "com", skipped: errPublicSuffix},
		{content: "||za^", skipped: errPublicSuffix},
		{content: "*.co.uk", skipped: errPublicSuffix},
		{content: "https://co.uk/x", skipped: errPublicSuffix},
		{content: "github.io", blocks: "github.io me.github.io"},
		{content: "||github.io^", blocks: "github.io me.github.io"},
		{content: "https://github.io/x", blocks: "github.io"},
		{content: "0.0.0.0 github.io", blocks: "github.io"},
		{content: "https://me.github.io/x", blocks: "me.github.io"},
	} {
		file, err := read(strings.NewReader(c.content + "\nunrelated.example"))
		if err != nil {
			t.Fatalf("%s: %v", c.content, err)
		}
		s := &state{files: []*File{file}}
		blocked := slices.DeleteFunc(slices.Clone(probes), func(host string) bool { return s.reason(host) == "" })
		if got := strings.Join(blocked, " "); got != c.blocks {
			t.Errorf("%s: blocks %q, want %q", c.content, got, c.blocks)
		}
		var got, want []string
		for _, line := range file.SkippedExamples {
			got = append(got, line.Reason)
		}
		if c.skipped != nil {
			want = []string{c.skipped.Error()}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: skipped as %q, want %q", c.content, got, want)
		}
	}
}

func TestSkippedLinesAreCountedAndTheFirstAreKept(t *testing.T) {
	content := "# A comment\r\n\r\n" + strings.Repeat("a.example##."+strings.Repeat("x", 300)+"\r\n", 25)
	file, err := read(strings.NewReader(content))
	if err != nil {
		t.Fatalf("a filter list with no host in it must not stop a server from starting: %v", err)
	}
	first := file.SkippedExamples[0]
	if file.SkippedLines != 25 || len(file.SkippedExamples) != 10 || first.Number != 3 || len(first.Text) != 200 {
		t.Errorf("got %+v, and first %+v", file, first)
	}
	if _, err := read(strings.NewReader("<html>\nBad gateway\n</html>")); !errors.Is(err, errNoHosts) {
		t.Errorf("an error page is read with %v", err)
	}
}

func TestParseHostToBlock(t *testing.T) {
	for typed, want := range map[string]string{
		"a.example/@me": "a.example", "https://me@a.example:81/x": "a.example", "*.a.example": "a.example",
		"192.0.2.7": "192.0.2.7", "github.io": "github.io", "intranet": "intranet",
		"com": "", "*.COM.": "", "https://co.uk/": "", "рф": "", "x@h.example": "", "mailto:x@h.example": "",
	} {
		if got, err := ParseHostToBlock(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", typed, got, err, want)
		}
	}
}
