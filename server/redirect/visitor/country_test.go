package visitor

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/maxmind/mmdbwriter"
	"github.com/maxmind/mmdbwriter/mmdbtype"
)

const (
	inGermany = "192.0.2.1"
	inJapan   = "198.51.100.1"
	inBrazil  = "2001:db8::1"
	nowhere   = "203.0.113.1"
	proxy     = "10.0.0.1"
)

var trusted = []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("fe80::/10")}

func maxMindRecord(code mmdbtype.String) mmdbtype.Map {
	return mmdbtype.Map{"country": mmdbtype.Map{"iso_code": code}}
}

func geoIPContent(t testing.TB, record func(code mmdbtype.String) mmdbtype.Map) []byte {
	t.Helper()
	tree, err := mmdbwriter.New(mmdbwriter.Options{DatabaseType: "Test", IncludeReservedNetworks: true})
	must(t, err)
	countries := map[string]mmdbtype.String{inGermany + "/24": "DE", inJapan + "/24": "JP", inBrazil + "/32": "BR"}
	for cidr, code := range countries {
		_, network, err := net.ParseCIDR(cidr)
		must(t, errors.Join(err, tree.Insert(network, record(code))))
	}
	var content bytes.Buffer
	_, err = tree.WriteTo(&content)
	must(t, err)
	return content.Bytes()
}

func fileOf(t testing.TB, content []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "countries.mmdb")
	must(t, os.WriteFile(file, content, 0o600))
	return file
}

func geoIPFile(t testing.TB) string {
	t.Helper()
	return fileOf(t, geoIPContent(t, maxMindRecord))
}

func countryFrom(c *Classifier, peer string, headers ...string) string {
	r := request(headers...)
	r.RemoteAddr = net.JoinHostPort(peer, "40000")
	return c.Classify(FromHTTP(r)).Country
}

func TestForwardedFor(t *testing.T) {
	classifier := newClassifier(t, Options{TrustedProxies: trusted, GeoIPFile: geoIPFile(t)})
	for _, c := range []struct {
		name, peer string
		lines      []string
		want       string
	}{
		{"direct", inGermany, nil, "DE"},
		{"direct over IPv6", inBrazil, nil, "BR"},
		{"not in the file", nowhere, nil, ""},
		{"from anyone else it is ignored", inGermany, []string{inJapan}, "DE"},
		{"through a proxy", proxy, []string{inJapan}, "JP"},
		{"the last untrusted address", proxy, []string{inGermany + ", " + inJapan + ",10.0.0.2"}, "JP"},
		{"over several lines", proxy, []string{inGermany, inJapan, "10.0.0.2"}, "JP"},
		{"junk from the client", proxy, []string{"junk, " + inJapan}, "JP"},
		{"junk from the proxy", proxy, []string{inJapan + ", unknown"}, ""},
		{"only proxies", proxy, []string{"10.0.0.2"}, ""},
		{"no header", proxy, nil, ""},
		{"with a port", proxy, []string{inJapan + ":1234"}, "JP"},
		{"IPv6", proxy, []string{inBrazil}, "BR"},
		{"IPv6 with a port", proxy, []string{"[" + inBrazil + "]:1234"}, "BR"},
		{"a mapped peer", "::ffff:" + proxy, []string{inJapan}, "JP"},
		{"a peer with a zone", "fe80::1%eth0", []string{inJapan}, "JP"},
	} {
		var headers []string
		for _, line := range c.lines {
			headers = append(headers, "X-Forwarded-For", line)
		}
		if got := countryFrom(classifier, c.peer, headers...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCountryHeader(t *testing.T) {
	const name = "CF-IPCountry"
	c := newClassifier(t, Options{TrustedProxies: trusted, CountryHeader: name})
	for value, want := range map[string]string{
		"FR": "FR", "fr": "FR", "XK": "XK", "ZW": "ZW",
		"": "", "XX": "", "T1": "", "ZZ": "", "EU": "", "AA": "", "FRA": "", "é": "", "@[": "",
	} {
		if got := countryFrom(c, proxy, name, value); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
	equal(t, countryFrom(c, inGermany, name, "FR"), "")
	equal(t, c.KnowsCountries(), true)

	both := newClassifier(t, Options{TrustedProxies: trusted, CountryHeader: name, GeoIPFile: geoIPFile(t)})
	equal(t, countryFrom(both, proxy, name, "FR", "X-Forwarded-For", inJapan), "FR")
	equal(t, countryFrom(both, proxy, name, "XX", "X-Forwarded-For", inJapan), "JP")

	neither := newClassifier(t, Options{TrustedProxies: trusted})
	equal(t, countryFrom(neither, proxy, name, "FR"), "")
	equal(t, neither.KnowsCountries(), false)
}

func TestFlatGeoIPRecords(t *testing.T) {
	for _, key := range []mmdbtype.String{"country_code", "country"} {
		content := geoIPContent(t, func(code mmdbtype.String) mmdbtype.Map { return mmdbtype.Map{key: code} })
		equal(t, countryFrom(newClassifier(t, Options{GeoIPFile: fileOf(t, content)}), inJapan), "JP")
	}
}

func TestGeoIPFileMayBeOverwritten(t *testing.T) {
	file := geoIPFile(t)
	c := newClassifier(t, Options{GeoIPFile: file})
	must(t, os.WriteFile(file, nil, 0o600))
	equal(t, countryFrom(c, inGermany), "DE")
}

func TestBadGeoIPFiles(t *testing.T) {
	good := geoIPContent(t, maxMindRecord)
	for name, file := range map[string]string{
		"missing":   filepath.Join(t.TempDir(), "missing.mmdb"),
		"a folder":  t.TempDir(),
		"empty":     fileOf(t, nil),
		"cut short": fileOf(t, good[:len(good)/2]),
		"headless":  fileOf(t, good[len(good)/2:]),
		"no countries": fileOf(t, geoIPContent(t, func(mmdbtype.String) mmdbtype.Map {
			return mmdbtype.Map{"autonomous_system_number": mmdbtype.Uint32(64496)}
		})),
	} {
		_, err := NewClassifier(Options{GeoIPFile: file}, nil)
		if err == nil || !strings.Contains(err.Error(), "LINNET_GEOIP_DB") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
