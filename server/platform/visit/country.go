package visit

import (
	"strings"
	"sync"

	"golang.org/x/text/language"
)

// Country is a country's two-letter code as a small number, which caches can pack with other data.
type Country uint16

// NoCountry is the number of AA, which ISO 3166 will never assign.
const NoCountry Country = 0

// countryCodes has an entry for each pair of letters. It is "" for those that are no country, such as XX and EU.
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

// ParseCountry reads a code in either letter case, without allocating.
func ParseCountry(code string) Country {
	if len(code) != 2 {
		return NoCountry
	}
	const lowerCaseBit = 'a' - 'A'
	first, second := (code[0]|lowerCaseBit)-'a', (code[1]|lowerCaseBit)-'a'
	if first >= 26 || second >= 26 {
		return NoCountry
	}
	if c := Country(first)*26 + Country(second); c.String() != "" {
		return c
	}
	return NoCountry
}

// String returns the code in capitals, or "" for NoCountry.
func (c Country) String() string { return countryCodes()[c] }

// CountryCode returns a typed code in capitals, or "" if it is no country's. UK is taken to mean GB.
func CountryCode(typed string) string {
	if strings.EqualFold(typed, "UK") {
		return "GB"
	}
	return ParseCountry(typed).String()
}
