package transfer

import (
	"net/url"
	"slices"
)

// maxUnknownDomains is how many hosts UnknownDomains returns.
const maxUnknownDomains = 20

// UnknownDomains returns the first hosts of the file's codes that this server lacks, without their ports. Their links
// go on the default domain. The result is never nil.
func (im *Import) UnknownDomains() []string {
	unknown := []string{}
	for _, withPort := range im.file.Hosts() {
		host := (&url.URL{Host: withPort}).Hostname()
		_, err := im.domains.Find(host)
		known := err == nil || im.domains.ForHost(host).IsWWW(host)
		if !known && !slices.Contains(unknown, host) && len(unknown) < maxUnknownDomains {
			unknown = append(unknown, host)
		}
	}
	return unknown
}
