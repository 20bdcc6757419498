package analytics

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/platform/database"
)

const table = "click_sums"

// maxValues is how many different values a link gets on one axis in one day.
// Visitors can make up referrers and the names of bots, but not fill the disk with them.
const maxValues = 250

// Stage stores clicks for analytics.
var Stage = counter.Stage{Name: "analytics", BusyRate: 300, MaxPause: 30 * time.Second, LinksPerCommit: 250, Store: store}

type place struct{ link, slot int64 }

func quarterOf(t time.Time) int64 { return t.Unix() / quarterSeconds }

func store(ctx context.Context, tx *database.Tx, groups []*counter.LinkClicks) error {
	stored, err := readRows(ctx, tx, groups)
	if err != nil {
		return err
	}
	var rows []database.Row
	for _, g := range groups {
		tx.Yield()
		days := map[int64]*day{}
		for c := range g.Clicks() {
			number := quarterOf(c.At) / quartersPerDay
			if days[number] == nil {
				days[number], err = openDay(g.LinkID, number, stored)
				if err != nil {
					return err
				}
			}
			if err := days[number].add(&c, stored); err != nil {
				return err
			}
		}
		for _, d := range days {
			d.encode(func(slot int64, data []byte) {
				rows = append(rows, database.Row{"link_id": g.LinkID, "slot": slot, "owner_id": g.OwnerID, "data": data})
			})
		}
	}
	return tx.Upsert(ctx, table, []string{"link_id", "slot"}, rows)
}

// readRows returns the stored rows that the groups add to.
func readRows(ctx context.Context, tx *database.Tx, groups []*counter.LinkClicks) (map[place][]byte, error) {
	links, slots := make([]int64, len(groups)), map[int64]bool{}
	for i, g := range groups {
		tx.Yield()
		links[i] = g.LinkID
		previous := int64(-1)
		for c := range g.Clicks() {
			if quarter := quarterOf(c.At); quarter != previous {
				slots[quarterSlot(quarter)], slots[daySlot(quarter/quartersPerDay)], previous = true, true, quarter
			}
		}
	}
	selector := tx.Builder().Select("link_id", "slot", "data").From(entsql.Table(table))
	database.In("link_id", links)(selector)
	database.In("slot", slices.Collect(maps.Keys(slots)))(selector)
	stored := map[place][]byte{}
	return stored, eachRow(ctx, tx.Client, selector, func(at place, data []byte) error {
		tx.Yield()
		stored[at] = data
		return nil
	})
}

// day is one link's day while clicks are added to it.
type day struct {
	link, number int64
	sums         []sum
	index        [axisBotsAt + 1]map[string]uint32
	quarters     map[int64]map[cell]int64
}

func openDay(link, number int64, stored map[place][]byte) (*day, error) {
	sums, err := decodeSums(nil, stored[place{link, daySlot(number)}])
	d := &day{link: link, number: number, sums: sums, quarters: map[int64]map[cell]int64{}}
	for axis := range d.index {
		d.index[axis] = map[string]uint32{}
	}
	for i, s := range sums {
		d.index[s.axis][string(s.value)] = uint32(i)
	}
	return d, err
}

// find returns the index of a value's sum, which it adds if there is room.
func (d *day) find(on axis, value string) uint32 {
	i, ok := d.index[on][value]
	switch {
	case ok:
		return i
	case len(d.index[on]) >= maxValues && value != "" && value != overflow:
		return d.find(on, overflow)
	}
	i = uint32(len(d.sums))
	d.sums, d.index[on][value] = append(d.sums, sum{axis: on, value: []byte(value)}), i
	return i
}

func (d *day) add(c *counter.Click, stored map[place][]byte) error {
	var combination cell
	for on, value := range [cellAxes]string{c.Bot, strconv.FormatInt(c.CodeID, 10), c.Referrer, c.Country, c.Device, c.Browser, c.OS} {
		combination[on] = d.find(axis(on), value)
	}
	quarter, counted, timeAxis := quarterOf(c.At), combination[axisBot+1:], axisPeopleAt
	if c.Bot != "" {
		counted, timeAxis = combination[:axisBot+1], axisBotsAt
	}
	at := d.find(timeAxis, string([]byte{byte(quarter % quartersPerDay)}))
	d.sums[at].count++
	for _, i := range counted {
		d.sums[i].count++
	}

	cells := d.quarters[quarter]
	if cells == nil {
		cells = map[cell]int64{}
		d.quarters[quarter] = cells
		err := decodeCells(stored[place{d.link, quarterSlot(quarter)}], len(d.sums), func(c *cell, count int64) { cells[*c] = count })
		if err != nil {
			return err
		}
	}
	cells[combination]++
	return nil
}

func (d *day) encode(row func(slot int64, data []byte)) {
	var data []byte
	for _, s := range d.sums {
		data = appendSum(data, s)
	}
	row(daySlot(d.number), data)
	for quarter, cells := range d.quarters {
		data = make([]byte, 0, len(cells)*(int(cellAxes)+1))
		for c, count := range cells {
			data = appendCell(data, c, count)
		}
		row(quarterSlot(quarter), data)
	}
}

// DeleteLink deletes all that is stored about a link's clicks.
func DeleteLink(ctx context.Context, tx *database.Tx, linkID int64) error {
	_, err := tx.SQL.ExecContext(ctx, `DELETE FROM click_sums WHERE link_id = $1`, linkID)
	return err
}
