package storage

import (
	"testing"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func TestParseLimit(t *testing.T) {
	for text, want := range map[string]string{
		"none": "none", "default": "default", "500MiB": "500 MiB", "1.5 gib": "1.5 GiB", "1MB": "977 KiB",
		"1024": "1 KiB", "1PiB": "1 PiB",
	} {
		if limit, err := ParseLimit(text); err != nil || limit.String() != want {
			t.Errorf("%q gives %v and %v, want %s", text, limit, err, want)
		}
	}
	for _, text := range []string{"", "0", "500", "-1GiB", "2PiB", "15EiB", "99EiB", "lots", "1 GiB each"} {
		if limit, err := ParseLimit(text); !fault.Is(err, fault.Invalid) {
			t.Errorf("%q gives %v and %v", text, limit, err)
		}
	}
}

func TestWhichLimitApplies(t *testing.T) {
	none, small, large := new(int64(0)), new(int64(2000)), new(int64(3000))
	for name, c := range map[string]struct {
		upgraded, closed, admin bool
		server, own             *int64
		want                    int64
	}{
		"a stranger on a new, open server":  {want: builtInLimit},
		"its admin":                         {admin: true},
		"an upgraded database":              {upgraded: true},
		"a server that is not open":         {closed: true},
		"an admin's default holds anywhere": {upgraded: true, closed: true, admin: true, server: small, want: 2000},
		"no limit by default":               {server: none},
		"a limit of its own":                {server: small, own: large, want: 3000},
		"an admin's own limit":              {admin: true, own: small, want: 2000},
		"no limit of its own":               {server: small, own: none},
	} {
		instance := &ent.Instance{LimitsStorageByDefault: !c.upgraded, StorageLimit: c.server}
		serverDefault := Policy{OpenToStrangers: !c.closed}.DefaultOf(instance)
		got := serverDefault.UsageOf(&ent.User{Admin: c.admin, StorageLimit: c.own, StorageBytes: 7})
		if want := (Usage{Used: 7, Limit: c.want, HasOwnLimit: c.own != nil}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
