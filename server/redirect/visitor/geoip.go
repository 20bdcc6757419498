package visitor

import (
	"fmt"
	"net/netip"
	"os"
	"sync/atomic"

	"github.com/oschwald/maxminddb-golang/v2"

	"github.com/linnetlinks/linnet/server/platform/visit"
)

// countryPaths are where files keep the code: first MaxMind's layout, then the flat ones of other makers.
var countryPaths = [][]any{{"country", "iso_code"}, {"country_code"}, {"country"}}

// networksToTry is how far into a file the first country must come.
const networksToTry = 10_000

type geoIP struct {
	reader *maxminddb.Reader
	path   []any
	// Decoding allocates, and many networks share a record. Each slot has a record's offset plus one, then 16 bits of country.
	decoded [1 << 14]atomic.Uint64
}

// loadGeoIP reads the whole file. Were it mapped, an update written over it would crash the process.
func loadGeoIP(file string) (*geoIP, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	reader, err := maxminddb.OpenBytes(content)
	if err != nil {
		return nil, fmt.Errorf("%s is not an .mmdb file: %w", file, err)
	}
	tried := 0
	for network := range reader.Networks() {
		if err := network.Err(); err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", file, err)
		}
		for _, path := range countryPaths {
			if decodeCountry(network, path) != visit.NoCountry {
				return &geoIP{reader: reader, path: path}, nil
			}
		}
		tried++
		if tried == networksToTry {
			break
		}
	}
	return nil, fmt.Errorf("%s is a %q database, with no countries; use a country or city database", file, reader.Metadata.DatabaseType)
}

func (g *geoIP) lookUp(address netip.Addr) visit.Country {
	if !address.IsValid() {
		return visit.NoCountry
	}
	record := g.reader.Lookup(address)
	if !record.Found() {
		return visit.NoCountry
	}
	key := uint64(record.Offset()) + 1
	slot := &g.decoded[key%uint64(len(g.decoded))]
	if entry := slot.Load(); entry>>16 == key {
		return visit.Country(entry)
	}
	found := decodeCountry(record, g.path)
	slot.Store(key<<16 | uint64(found))
	return found
}

func decodeCountry(record maxminddb.Result, path []any) visit.Country {
	var code string
	if record.DecodePath(&code, path...) != nil {
		return visit.NoCountry
	}
	return visit.ParseCountry(code)
}
