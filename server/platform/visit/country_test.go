package visit

import (
	"strings"
	"testing"
)

func TestCountryCode(t *testing.T) {
	for typed, want := range map[string]string{
		"DE": "DE", "de": "DE", "zW": "ZW", "uk": "GB", "GB": "GB", "XK": "XK",
		"": "", "D": "", "DEU": "", "AA": "", "XX": "", "ZZ": "", "EU": "", "T1": "", "é": "",
	} {
		if got := CountryCode(typed); got != want {
			t.Errorf("CountryCode(%q) = %q, want %q", typed, got, want)
		}
	}
}

// ParseCountry does arithmetic on bytes, which must not turn any other pair of bytes into a country.
func TestEveryPairOfBytesIsItsOwnCountryOrNone(t *testing.T) {
	for i := range 1 << 16 {
		code := string([]byte{byte(i >> 8), byte(i)})
		if c := ParseCountry(code); c != NoCountry && c.String() != strings.ToUpper(code) {
			t.Fatalf("%q is taken for %q", code, c)
		}
	}
}
