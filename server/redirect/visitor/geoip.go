package visitor

import (
	"fmt"
	"net/netip"
	"os"

	"github.com/maypok86/otter/v2"
	"github.com/oschwald/maxminddb-golang/v2"

	"github.com/linnetlinks/linnet/server/platform/memo"
	"github.com/linnetlinks/linnet/server/platform/visit"
)

// countryPaths are where files keep the code: first MaxMind's layout, then the flat ones of other makers.
var countryPaths = [][]any{{"country", "iso_code"}, {"country_code"}, {"country"}}

// networksToTry is how far into a file the first country must come.
const networksToTry = 10_000

// maxDecodedRecords is far more than a country file has. A city file has more, and keeps its busiest.
const maxDecodedRecords = 1 << 14

type geoIP struct {
	reader *maxminddb.Reader
	path   []any
	// decoded has countries by the offset of their record. Decoding allocates, and many networks share a record.
	decoded memo.Cache[uintptr, visit.Country]
}

// loadGeoIP reads the whole file. If it were mapped, overwriting it with an update would crash the process.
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
				decoded := otter.Must(&otter.Options[uintptr, visit.Country]{MaximumSize: maxDecodedRecords})
				return &geoIP{reader: reader, path: path, decoded: decoded}, nil
			}
		}
		tried++
		if tried == networksToTry {
			break
		}
	}
	return nil, fmt.Errorf("%s is a %q database, with no countries; use a country or city database",
		file, reader.Metadata.DatabaseType)
}

func (g *geoIP) lookUp(address netip.Addr) visit.Country {
	if !address.IsValid() {
		return visit.NoCountry
	}
	record := g.reader.Lookup(address)
	if !record.Found() {
		return visit.NoCountry
	}
	if country, ok := g.decoded.GetIfPresent(record.Offset()); ok {
		return country
	}
	found := decodeCountry(record, g.path)
	g.decoded.Set(record.Offset(), found)
	return found
}

func decodeCountry(record maxminddb.Result, path []any) visit.Country {
	var code string
	if record.DecodePath(&code, path...) != nil {
		return visit.NoCountry
	}
	return visit.ParseCountry(code)
}
