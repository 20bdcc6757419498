package analytics

import (
	"strconv"

	"github.com/linnetlinks/linnet/server/clicks/counter"
)

// Dimension is what clicks are divided or filtered by.
type Dimension string

const (
	byLink     Dimension = "LINK"
	byCode     Dimension = "CODE"
	byChannel  Dimension = "CHANNEL"
	byBot      Dimension = "BOT"
	byReferrer Dimension = "REFERRER"
	byCountry  Dimension = "COUNTRY"
	byDevice   Dimension = "DEVICE"
	byBrowser  Dimension = "BROWSER"
	byOS       Dimension = "OS"
	byVariant  Dimension = "VARIANT"
	byRule     Dimension = "RULE"
)

// baseAxes has the axis that stores each dimension. byLink needs none, because every row belongs to one link.
var baseAxes = map[Dimension]axis{
	byCode:     axisCode,
	byChannel:  axisCode,
	byBot:      axisBot,
	byReferrer: axisReferrer,
	bySite:     axisReferrer,
	byCountry:  axisCountry,
	byDevice:   axisDevice,
	byBrowser:  axisBrowser,
	byOS:       axisOS,
}

func baseValues(c *counter.Click) [baseAxisCount]string {
	return [baseAxisCount]string{
		axisBot:      c.Bot,
		axisCode:     strconv.FormatInt(c.CodeID, 10),
		axisReferrer: c.Referrer,
		axisCountry:  c.Country,
		axisDevice:   c.Device,
		axisBrowser:  c.Browser,
		axisOS:       c.OS,
	}
}

// addedAxis is an axis beyond the base axes.
type addedAxis struct {
	number    axis
	dimension Dimension
	// value returns at most 255 bytes, or "" for a click that has no value. It takes the click by value, because a
	// pointer would put every click on the heap.
	value func(counter.Click) string
}

// addedAxes lists the added axes in the order of their numbers. To add one, give it the next unused number from
// firstAddedAxis on, and append it here. Storing, filters and breakdowns need no other change in this package.
var addedAxes = []addedAxis{
	{number: 9, dimension: byVariant, value: func(c counter.Click) string { return c.Variant }},
	{number: 10, dimension: byRule, value: func(c counter.Click) string { return c.Rule }},
}

func axisOf(dimension Dimension) axis {
	for _, added := range addedAxes {
		if added.dimension == dimension {
			return added.number
		}
	}
	return baseAxes[dimension]
}
