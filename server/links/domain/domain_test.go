package domain_test

import (
	"testing"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func open(t *testing.T, storage config.Storage, publicURL string) (*database.DB, *domain.Set) {
	db, err := database.Open(t.Context(), database.Location{URL: storage.DatabaseURL, Dir: storage.DataDir})
	Must(t, err)
	t.Cleanup(func() { Must(t, db.Close()) })
	set, err := domain.Open(t.Context(), db, publicURL)
	Must(t, err)
	return db, set
}

func add(t *testing.T, db *database.DB, row ent.Domain) {
	Must(t, db.Write(t.Context(), func(tx *database.Tx) error {
		tx.Publish(database.Domains, row.Host)
		return tx.Domain.Create().SetHost(row.Host).SetRetired(row.Retired).
			SetRootURL(row.RootURL).SetNotFoundURL(row.NotFoundURL).Exec(t.Context())
	}))
}

func TestSetFollowsTheDatabase(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		db, set := open(t, storage, "https://s.test:8443/go")
		defaultDomain := domain.Domain{Host: "s.test", URL: "https://s.test:8443/go", Path: "/go", Used: true}
		Equal(t, set.All(), []*domain.Domain{&defaultDomain})
		Equal(t, set.URL(""), "https://s.test:8443/go")
		Equal(t, set.URL("b.test"), "https://b.test:8443") // As if another node had just added it.

		add(t, db, ent.Domain{Host: "b.test", Retired: true, NotFoundURL: "https://example.com/404"})
		add(t, db, ent.Domain{Host: "a.test", RootURL: "https://example.com/"})
		add(t, db, ent.Domain{RootURL: "https://example.org/"})
		defaultDomain.RootURL = "https://example.org/"
		Equal(t, set.All(), []*domain.Domain{
			&defaultDomain,
			{Name: "a.test", Host: "a.test", URL: "https://a.test:8443", RootURL: "https://example.com/"},
			{
				Name: "b.test", Host: "b.test", URL: "https://b.test:8443",
				Retired: true, NotFoundURL: "https://example.com/404",
			},
		})

		_, err := domain.Open(t.Context(), db, "https://A.test")
		if err == nil {
			t.Fatal("an additional domain was accepted as the default one")
		}
		Contains(t, err.Error(), "cannot also be its default")
	})
}

func TestLookups(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		db, set := open(t, storage, "https://s.test")
		add(t, db, ent.Domain{Host: "a.test"})
		add(t, db, ent.Domain{Host: "xn--bcher-kva.test"})
		for header, name := range map[string]string{
			"a.test": "a.test", "A.Test.:8080": "a.test",
			"WWW.a.test:8080": "a.test", "www.www.a.test": "", "wwwa.test": "",
			"s.test": "", "[::1]:8080": "", "": "",
		} {
			Equal(t, set.ForHost(header).Name, name)
		}
		for typed, name := range map[string]string{
			"": "", "S.test": "", "  https://A.test/x  ": "a.test", "Bücher.test": "xn--bcher-kva.test",
		} {
			found, err := set.Find(typed)
			Must(t, err)
			Equal(t, found.Name, name)
		}
		// Unlike a Host header, a typed name never falls back to the default domain.
		for _, typed := range []string{"www.a.test", "not a host", " "} {
			if found, err := set.Find(typed); !fault.Is(err, fault.NotFound) {
				t.Errorf("%q: got %+v, %v", typed, found, err)
			}
		}
	})
}

func TestAnIPv6PublicHostIsNotMistakenForAPort(t *testing.T) {
	for publicURL, want := range map[string]string{
		"http://[2001:db8::1]": "http://a.test", "http://[2001:db8::1]:8080": "http://a.test:8080",
	} {
		_, set := open(t, config.Storage{DataDir: t.TempDir()}, publicURL)
		Equal(t, set.URL("a.test"), want)
	}
}

func TestTrimBasePath(t *testing.T) {
	for path, want := range map[string]string{
		"/go/menu": "/menu", "/go": "/", "/go/": "/", "/go/go/menu": "/go/menu", "/gone": "/gone", "/menu": "/menu",
	} {
		Equal(t, domain.TrimBasePath("/go", path), want)
	}
	Equal(t, domain.TrimBasePath("", "/go/menu"), "/go/menu")
}
