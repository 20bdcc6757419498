package visitor

import (
	"strings"
	"sync"

	"golang.org/x/text/language"
)

func (c *Classifier) country(r Request) string {
	if !c.KnowsCountries() {
		return ""
	}
	if c.countryHeader != "" && c.proxies.trust(r.Peer) {
		if country := countryOf(r.Header.Last(c.countryHeader)); country != noCountry {
			return country.String()
		}
	}
	if c.geoIP == nil {
		return ""
	}
	return c.geoIP.lookUp(c.proxies.client(r)).String()
}

// country is a place in countryCodes.
type country uint16

// noCountry is the place of AA, which ISO 3166 will never assign.
const noCountry country = 0

// countryCodes has a place for each pair of letters. It is "" for those that are no country, such as XX, ZZ and EU.
var countryCodes = sync.OnceValue(func() *[26 * 26]string {
	var codes [26 * 26]string
	for i := range codes {
		code := string([]byte{'A' + byte(i/26), 'A' + byte(i%26)})
		if region, err := language.ParseRegion(code); err == nil && region.IsCountry() {
			codes[i] = code
		}
	}
	return &codes
})

// countryOf reads a code in either case.
func countryOf(code string) country {
	const lowerCase = 'a' - 'A'
	if len(code) != 2 || !isLetter(code[0]|lowerCase) || !isLetter(code[1]|lowerCase) {
		return noCountry
	}
	if c := country((code[0]|lowerCase)-'a')*26 + country((code[1]|lowerCase)-'a'); c.String() != "" {
		return c
	}
	return noCountry
}

func (c country) String() string {
	return countryCodes()[c]
}

// CountryCode returns a country's code in capitals, or "" if it is none. UK is taken to mean GB.
func CountryCode(code string) string {
	if strings.EqualFold(code, "UK") {
		return "GB"
	}
	return countryOf(code).String()
}
