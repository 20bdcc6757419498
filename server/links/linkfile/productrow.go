package linkfile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/platform/text"
	"github.com/linnetlinks/linnet/server/platform/visit"
)

// productRow is a converted row as a product's adjust function sees it. It names cells by their normalised headers.
type productRow struct {
	*Record
	c *converter
}

var sourceIsPattern = errOldPattern.Error()

// adjustToProduct runs after the cells are read, because a product's reason to reject a row explains any other.
func (c *converter) adjustToProduct() {
	if c.origin.adjust != nil {
		c.origin.adjust(productRow{&c.row.Record, c})
	}
}

// cell returns "" if the file has no such column.
func (r productRow) cell(header string) string {
	i, found := r.c.origin.columns[header]
	if !found || i >= len(r.c.row.Cells) {
		return ""
	}
	return trim(r.c.row.Cells[i])
}

// first returns the first of the headers that has a value in this row, or "".
func (r productRow) first(headers ...string) string {
	for _, header := range headers {
		if r.has(header) {
			return header
		}
	}
	return ""
}

func (r productRow) has(header string) bool {
	cell := r.cell(header)
	return header != "" && !oneOf(cell, "", "[]", "{}") && !isNullWord(cell)
}

func (r productRow) isTrue(header string) bool {
	value, _ := parseFlag(r.cell(header))
	return value
}

// holdsCodes reports whether the column is mapped to the links' old addresses.
func (r productRow) holdsCodes(header string) bool {
	i, found := r.c.origin.columns[header]
	return found && r.c.Columns[i].givesCodes()
}

// warn and reject take the end of a sentence that starts with the cell.
func (r productRow) warn(header, what string) { r.c.warn(r.c.origin.columns[header], what) }

func (r productRow) reject(header, what string) {
	r.c.row.Problem = r.c.describeCell(r.c.origin.columns[header], what)
}

func (r productRow) rejectPattern(header string) { r.reject(header, sourceIsPattern) }

// rejectRoot keeps the root of a domain from getting a generated code.
func (r productRow) rejectRoot(header string) {
	r.reject(header, "is the root of a domain, which is not a link. An admin sets it in the domain's Destinations")
}

func (r productRow) matchAnyCase() {
	for i := range r.Codes {
		r.Codes[i].AnyCase = new(true)
	}
}

// target is a rule as Linnet exports it, with the conditions that other products have.
type target struct {
	URL       string   `json:"url"`
	Devices   []string `json:"devices,omitempty"`
	Systems   []string `json:"systems,omitempty"`
	Countries []string `json:"countries,omitempty"`
}

// maxTargets is the number of rules that a link can have.
const maxTargets = 50

// deviceColumn is a column of destinations for the visitors who meet its condition.
type deviceColumn struct {
	header    string
	condition target
}

var (
	onIOS     = target{Systems: []string{"iOS"}}
	onAndroid = target{Systems: []string{"Android"}}
	onDesktop = target{Devices: []string{"Desktop"}}
)

// setTargets makes rules of the destinations by device, and then of those by country in the column "geo".
func (r productRow) setTargets(devices ...deviceColumn) {
	var targets []target
	for _, device := range devices {
		t := device.condition
		t.URL = r.cell(device.header)
		switch {
		case !r.has(device.header):
		case isWebURL(t.URL):
			targets = append(targets, t)
		default:
			r.warn(device.header, "is not a web address, and was left out. Those devices go to the link's destination")
		}
	}
	targets = append(targets, r.countryTargets(maxTargets-len(targets))...)
	if len(targets) > 0 && r.Rules == nil {
		r.Rules, _ = json.Marshal(targets) // Strings always encode.
	}
}

// countryTargets returns one rule for each destination.
func (r productRow) countryTargets(limit int) (targets []target) {
	if !r.has("geo") {
		return nil
	}
	geo := r.cell("geo")
	if !validJSON(geo) || !gjson.Parse(geo).IsObject() {
		r.warn("geo", "is not a list of destinations by country, and was left out")
		return nil
	}
	var lost []string
	gjson.Parse(geo).ForEach(func(key, url gjson.Result) bool {
		country := visit.CountryCode(key.Str)
		i := slices.IndexFunc(targets, func(t target) bool { return t.URL == url.Str })
		switch {
		case country == "" || !isWebURL(url.Str) || i < 0 && len(targets) == limit:
			lost = append(lost, key.Str)
		case i < 0:
			targets = append(targets, target{URL: url.Str, Countries: []string{country}})
		default:
			targets[i].Countries = append(targets[i].Countries, country)
		}
		return true
	})
	if lost != nil {
		r.warn("geo", fmt.Sprintf("has destinations for %s that were left out. "+
			"Each needs a country's code and a web address, and a link has at most %d rules",
			quote(strings.Join(lost, ", ")), maxTargets))
	}
	return targets
}

func isWebURL(s string) bool {
	scheme, _, found := strings.Cut(s, "://")
	return found && oneOf(scheme, "http", "https") && text.Storable(s)
}
