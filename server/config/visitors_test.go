package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func check(t *testing.T, flags string) (Config, error) {
	t.Helper()
	var settings Settings
	if _, err := kong.Must(&settings).Parse(strings.Fields(flags)); err != nil {
		t.Fatal(err)
	}
	return settings.Check()
}

func TestVisitorSettings(t *testing.T) {
	for flags, want := range map[string]string{
		"":                                       "{[127.0.0.0/8 ::1/128]  }",
		"--trusted-proxies=none":                 "{[]  }",
		"--trusted-proxies=10.1.2.3/8,192.0.2.1": "{[10.0.0.0/8 192.0.2.1/32]  }",
		"--trusted-proxies=::ffff:192.0.2.2,2001:db8::/32": "{[192.0.2.2/32 2001:db8::/32]  }",
		"--geoip-db=a.mmdb --country-header=CF-IPCountry":  "{[127.0.0.0/8 ::1/128] a.mmdb CF-IPCountry}",
	} {
		if c, err := check(t, flags); err != nil || fmt.Sprint(c.Visitors) != want {
			t.Errorf("%s: got %v, %v, want %s", flags, c.Visitors, err, want)
		}
	}
}

func TestBadVisitorSettings(t *testing.T) {
	for flags, want := range map[string]string{
		"--trusted-proxies=proxy.example":                      "LINNET_TRUSTED_PROXIES",
		"--trusted-proxies=10.0.0.0/33":                        "LINNET_TRUSTED_PROXIES",
		"--trusted-proxies=none,10.0.0.1":                      "LINNET_TRUSTED_PROXIES",
		"--country-header=CF-IPCountry:":                       "LINNET_COUNTRY_HEADER",
		"--country-header=CF-IPCountry --trusted-proxies=none": "LINNET_COUNTRY_HEADER",
	} {
		if _, err := check(t, flags); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want an error about %s", flags, err, want)
		}
	}
}
