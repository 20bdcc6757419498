package visitor

import (
	"log/slog"
	"maps"
	"net/http"
	"net/netip"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/linnetlinks/linnet/server/platform/visit"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func newClassifier(t testing.TB, options Options) *Classifier {
	t.Helper()
	c, err := NewClassifier(options, slog.New(slog.DiscardHandler))
	must(t, err)
	return c
}

// request makes a GET from a proxy. The headers are names and values in turn.
func request(headers ...string) *http.Request {
	r := &http.Request{Method: http.MethodGet, Header: http.Header{}, RemoteAddr: proxy + ":40000"}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func ordinaryRequest() *http.Request {
	return request("User-Agent", chrome, "Referer", "https://www.example.com/a?b=c",
		"X-Forwarded-For", inJapan+", 10.0.0.2")
}

func TestAutomaticRequests(t *testing.T) {
	classifier := newClassifier(t, Options{})
	for _, c := range []struct{ method, ua, header, value, bot string }{
		{"HEAD", chrome, "Accept", "*/*", "HEAD request"},
		{"HEAD", "curl/8.14.1", "Accept", "*/*", "HEAD request"},
		{"HEAD", "", "Accept", "*/*", "HEAD request"},
		{"HEAD", "Slackbot 1.0", "Accept", "*/*", "Slackbot"},
		{"GET", chrome, "Sec-Purpose", "prefetch", "Prefetch"},
		{"GET", chrome, "Sec-Purpose", "prefetch;prerender", "Prefetch"},
		{"GET", chrome, "Purpose", "Prefetch", "Prefetch"},
		{"GET", chrome, "X-Purpose", "preview", "Prefetch"},
		{"GET", firefox, "X-Moz", "prefetch", "Prefetch"},
	} {
		r := request("User-Agent", c.ua, c.header, c.value)
		r.Method = c.method
		equal(t, classifier.Classify(FromHTTP(r)), visit.Facts{Bot: c.bot})
	}
	// None of that sticks to the user agent.
	facts := classifier.Classify(FromHTTP(request("User-Agent", chrome, "Purpose", "other")))
	equal(t, facts, visit.Facts{Device: "Desktop", Browser: "Chrome", OS: "Windows"})
}

func TestCachedAgentAllocatesNothing(t *testing.T) {
	for country, options := range map[string]Options{
		"":   {},
		"FR": {TrustedProxies: trusted, CountryHeader: "Country"},
		"JP": {TrustedProxies: trusted, GeoIPFile: geoIPFile(t)},
	} {
		c, r := newClassifier(t, options), ordinaryRequest()
		r.Header.Set("Country", "fr")
		equal(t, c.Classify(FromHTTP(r)), visit.Facts{
			Device: "Desktop", Browser: "Chrome", OS: "Windows", Referrer: "example.com", Country: country,
		})
		equal(t, testing.AllocsPerRun(100, func() { c.Classify(FromHTTP(r)) }), 0)
	}
}

func TestCacheIsBounded(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	cache := newAgentCache()
	padding := strings.Repeat(" ", 4000)
	var group sync.WaitGroup
	for _, tool := range []string{"curl", "Wget", "xh"} {
		group.Go(func() {
			for i := range 8192 {
				equal(t, cache.get(tool+"/"+strconv.Itoa(i)+padding).browser, tool)
			}
		})
	}
	group.Wait()
	cache.entries.CleanUp()
	if grown := heap() - before; grown > 5<<20 {
		t.Errorf("the cache holds %d bytes", grown)
	}
	runtime.KeepAlive(cache)
}

// The visitors-only listener hands out strings that point into a buffer, which it then reuses.
func TestCacheCopiesItsKeys(t *testing.T) {
	cache := newAgentCache()
	buffer := []byte("curl/8.14.1")
	borrowed := unsafe.String(&buffer[0], len(buffer))
	equal(t, cache.get(borrowed).browser, "curl")
	copy(buffer, "Wget/1.25.0")
	_, kept := cache.entries.GetIfPresent("curl/8.14.1")
	equal(t, kept, true)
	equal(t, cache.get(borrowed).browser, "Wget")
}

// Rules offer the lists of package visit. A name on only one side could not be chosen, or would never match.
func TestSystemsAndDevicesAreThoseThatRulesOffer(t *testing.T) {
	var recognised []string
	devices := map[string]bool{}
	for _, system := range systems {
		recognised = append(recognised, system.name)
		for _, ua := range []string{"", "mozilla/5.0", "mobile", "tablet", "smart-tv"} {
			devices[deviceOf(ua, system.name)] = true
		}
	}
	delete(devices, "")
	sorted := func(names []string) string { return strings.Join(slices.Sorted(slices.Values(names)), ", ") }
	equal(t, sorted(recognised), sorted(visit.Systems))
	equal(t, sorted(slices.Collect(maps.Keys(devices))), sorted(visit.Devices))
}

func FuzzClassify(f *testing.F) {
	f.Add(chrome, "https://www.example.com/", inJapan, "FR")
	f.Add("Bot/1 (192.0.2.1) build/", "http://192.0.2.1", "[,", "\xff\xff")
	f.Add("curl https://github.com/", "https://bücher.example:1", "::1%", "T1")
	c := newClassifier(f, Options{TrustedProxies: trusted, CountryHeader: "Country", GeoIPFile: geoIPFile(f)})
	f.Fuzz(func(t *testing.T, ua, referer, forwarded, country string) {
		r := request("User-Agent", ua, "Referer", referer, "X-Forwarded-For", forwarded, "Country", country)
		v := c.Classify(FromHTTP(r))
		for _, field := range []struct {
			text string
			most int
		}{{v.Bot, 40}, {v.Device, 40}, {v.Browser, 40}, {v.OS, 40}, {v.Referrer, 253}, {v.Country, 2}} {
			_, notAddress := netip.ParseAddr(field.text)
			unprintable := strings.ContainsFunc(field.text, func(r rune) bool { return r < ' ' || r > '~' })
			if len(field.text) > field.most || notAddress == nil || unprintable {
				t.Errorf("%q may not be stored", field.text)
			}
		}
	})
}

func BenchmarkClassify(b *testing.B) {
	for name, options := range map[string]Options{
		"plain": {},
		"GeoIP": {TrustedProxies: trusted, GeoIPFile: geoIPFile(b)},
	} {
		b.Run(name, func(b *testing.B) {
			c, r := newClassifier(b, options), ordinaryRequest()
			for b.Loop() {
				c.Classify(FromHTTP(r))
			}
		})
	}
}

func BenchmarkUncachedAgent(b *testing.B) {
	for name, ua := range map[string]string{
		"browser":     chrome,
		"bot":         chrome + " NewBot/1.0",
		"long":        chrome + strings.Repeat(" Extension/1.0", 1000),
		"near misses": firefox + strings.Repeat("cubot sc se a.b ", 1000),
		"not UTF-8":   strings.Repeat("\xff", 10_000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				parseAgent(ua)
			}
		})
	}
}
