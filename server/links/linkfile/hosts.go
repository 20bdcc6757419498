package linkfile

import (
	"slices"
	"strings"
)

const (
	// maxHosts bounds the hosts that are kept of a column, which may turn out to be one of destinations.
	maxHosts     = 100
	maxHostBytes = 260
)

// columnHosts gathers the hosts in a column, while it is not yet known what the column is.
type columnHosts struct {
	// ofURLs has those that have a scheme or a path, and bare those that are a whole cell.
	ofURLs, bare []string
	// lastStart is the last URL up to the slash after its host. Most cells of a column of short URLs share it.
	lastStart string
}

func (h *columnHosts) add(cell string) {
	cell = strings.TrimSpace(cell)
	switch {
	case len(h.ofURLs) == maxHosts || !strings.Contains(cell, "."):
	case !strings.Contains(cell, "/"):
		if len(h.bare) < maxHosts && !slices.Contains(h.bare, cell) && hostAndPath.MatchString(cell+"/") {
			h.bare = appendHost(h.bare, strings.ToLower(cell))
		}
	case isList(cell):
		for _, short := range parseList(cell) {
			h.ofURLs = appendHost(h.ofURLs, parseShortURL(short).Domain)
		}
	case h.lastStart == "" || !strings.HasPrefix(cell, h.lastStart):
		host := parseShortURL(cell).Domain
		h.ofURLs = appendHost(h.ofURLs, host)
		if before, _, found := strings.Cut(cell, host+"/"); found && host != "" {
			h.lastStart = before + host + "/"
		}
	}
}

func appendHost(hosts []string, host string) []string {
	if len(hosts) == maxHosts || len(host) > maxHostBytes || slices.Contains(hosts, host) {
		return hosts
	}
	if !hostAndPath.MatchString(host + "/") {
		return hosts
	}
	return append(hosts, strings.Clone(host))
}

// gatherHosts looks at a row during the first reading.
func (f *File) gatherHosts(cells []string) {
	for i, cell := range cells {
		if i == len(f.hosts) {
			f.hosts = append(f.hosts, columnHosts{})
		}
		f.hosts[i].add(cell)
	}
}

// Hosts returns the hosts that the file's codes are on, in lower case and with their ports. It has up to 100 of each
// column, and may repeat one.
func (f *File) Hosts() (hosts []string) {
	for i, column := range f.hosts {
		switch f.Columns[i].Field {
		case FieldDomain:
			hosts = slices.Concat(hosts, column.bare, column.ofURLs)
		case FieldCode, FieldShortURL, FieldExtraCodes:
			hosts = append(hosts, column.ofURLs...)
		default:
		}
	}
	return hosts
}
