package blocklist

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/linnetlinks/linnet/server/links/destination"
)

const published = `# A hosts file
127.0.0.1 localhost
::1 ip6-localhost ip6-loopback
0.0.0.0 0.0.0.0
0.0.0.0	a.example b.example # two
C.Example.
*.d.example ; a remark
bücher.example
http://e.example:8080/bin.sh,x?a=http://innocent.example
http://192.0.2.7:5555/i
"id","dateadded","url","link"
"31","2024-03-01 10:00:00","https://f.example/x","https://innocent.example/31/"
g.example,phishing,https://innocent.example/why
192.0.2.8,80,online
! A filter list
||h.example^
||innocent.example/ads^
||innocent.example^$third-party
innocent.example##.banner
@@ok.a.example
`

func TestPublishedFormats(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + published)) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	for name, content := range map[string]string{
		"LF": published, "CR": strings.ReplaceAll(published, "\n", "\r"), "UTF-16": string(wide),
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(published, "\n", "\r\n"),
	} {
		file, err := read(strings.NewReader(content))
		if err != nil || file.Hosts != 11 || file.SkippedLines != 3 {
			t.Fatalf("%s: %+v, %v", name, file, err)
		}
		s := &state{files: []*File{file}}
		for host := range strings.FieldsSeq(`a.example x.b.example c.example d.example xn--bcher-kva.example
			e.example 192.0.2.7 f.example g.example 192.0.2.8 h.example`) {
			if s.reason(host) == "" {
				t.Errorf("%s: %s is not blocked", name, host)
			}
		}
		for host := range strings.FieldsSeq(`innocent.example localhost 127.0.0.1 x.ok.a.example
			aa.example example.id`) {
			if s.reason(host) != "" {
				t.Errorf("%s: %s is blocked", name, host)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for line := range strings.Lines(published) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, content string) {
		_, _ = read(strings.NewReader(content)) // It may refuse, but not panic.
		if host, err := ParseHost(content); err == nil {
			if again, _ := ParseHost(host); again != host {
				t.Fatalf("%q is read as %q, and that as %q", content, host, again)
			}
		}
	})
}

// FuzzHostOf compares the short cut for plain names with a browser's parser.
func FuzzHostOf(f *testing.F) {
	for _, seed := range []string{
		"a.example/x", "A.EXAMPLE.:1", "0x7f.1", "[::ffff:1.2.3.4]", "@a.example", "a.example?b://c.example",
	} {
		f.Add(seed)
	}
	policy, _ := destination.NewPolicy("https://short.example", nil)
	f.Fuzz(func(t *testing.T, rest string) {
		if location, err := policy.Parse("https://" + rest); err == nil {
			parsed, _ := whatwg.Parse(location)
			if got, want := HostOf(location), normalizeHost(parsed.Hostname()); got != want {
				t.Fatalf("%q has the host %q, not %q", location, want, got)
			}
		}
	})
}
