package linkfile

import (
	"strings"
	"time"
)

// lastTime is the latest that a link can hold. An expiry on 9999-12-31, which some write for never, ends there.
var lastTime = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)

// readTime returns the time in a cell of column i, or nil for never.
func (c *converter) readTime(i int, cell string) (*time.Time, error) {
	if strings.Trim(cell, "0-:. ") == "" { // Never, as Chhoto and MySQL write it.
		return nil, nil
	}
	t, isDay, err := parseTimeOrDay(cell, c.orders[i], c.zone)
	if err != nil {
		return nil, err
	}
	// Other programs also use the start of 1970 to mean never.
	if !c.exact && (t.Unix() <= 0 || t.Equal(time.Date(1970, 1, 1, 0, 0, 0, 0, c.zone))) {
		return nil, nil
	}
	if isDay && c.Columns[i].Field == FieldExpiresAt {
		t = endOfDay(t, c.zone)
	}
	return &t, nil
}

// endOfDay returns, in UTC, when the day after t's starts in zone.
func endOfDay(t time.Time, zone *time.Location) time.Time {
	year, month, day := t.In(zone).Date()
	end := startOfDay(time.Date(year, month, day+1, 0, 0, 0, 0, time.UTC), zone)
	if end.After(lastTime) {
		return lastTime
	}
	return end.UTC()
}
