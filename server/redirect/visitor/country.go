package visitor

import (
	"github.com/linnetlinks/linnet/server/platform/visit"
)

func (c *Classifier) country(r Request) string {
	if !c.KnowsCountries() {
		return ""
	}
	if c.countryHeader != "" && c.proxies.trust(r.Peer) {
		if country := visit.ParseCountry(r.Header.Last(c.countryHeader)); country != visit.NoCountry {
			return country.String()
		}
	}
	if c.geoIP == nil {
		return ""
	}
	return c.geoIP.lookUp(c.proxies.client(r)).String()
}
