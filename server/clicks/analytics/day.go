package analytics

import "github.com/linnetlinks/linnet/server/clicks/counter"

// maxValues is how many different values a link gets on one axis in one day. Without a limit, visitors could fill
// the disk with made-up referrers.
const maxValues = 250

// dayWriter adds clicks to the rows of one link's day.
type dayWriter struct {
	link, day int64
	stored    map[rowKey][]byte
	sums      []sum
	// indexes finds a sum by its axis and value.
	indexes []map[string]uint32
	// quarters has the cells of the quarter hours that got clicks.
	quarters map[int64]map[cell]int64
}

func newDayWriter(link, day int64, stored map[rowKey][]byte) (*dayWriter, error) {
	sums, err := decodeSums(nil, stored[rowKey{link, daySlot(day)}])
	if err != nil {
		return nil, err
	}
	d := &dayWriter{
		link:     link,
		day:      day,
		stored:   stored,
		sums:     sums,
		quarters: map[int64]map[cell]int64{},
	}
	for i, s := range sums {
		d.valuesOn(s.axis)[string(s.value)] = uint32(i)
	}
	return d, nil
}

func (d *dayWriter) valuesOn(on axis) map[string]uint32 {
	for len(d.indexes) <= int(on) {
		d.indexes = append(d.indexes, map[string]uint32{})
	}
	return d.indexes[on]
}

// sumIndex returns the index of a value's sum, which it adds if need be. On a full axis a new value counts as overflow.
func (d *dayWriter) sumIndex(on axis, value string) uint32 {
	values := d.valuesOn(on)
	if index, ok := values[value]; ok {
		return index
	}
	if len(values) >= maxValues && value != "" && value != overflow {
		return d.sumIndex(on, overflow)
	}
	index := uint32(len(d.sums))
	values[value] = index
	d.sums = append(d.sums, sum{axis: on, value: []byte(value)})
	return index
}

func (d *dayWriter) add(c *counter.Click) error {
	quarter := quarterOf(c.At)
	cells, err := d.cellsOf(quarter)
	if err != nil {
		return err
	}
	isBot := c.Bot != ""
	var combination cell
	for i, value := range baseValues(c) {
		index := d.sumIndex(axis(i), value)
		combination.base[i] = index
		// Bots are counted only on axisBot, and people only on the others.
		if isBot == (axis(i) == axisBot) {
			d.sums[index].count++
		}
	}
	for _, added := range addedAxes {
		value := added.value(*c)
		if value == "" {
			continue
		}
		index := d.sumIndex(added.number, value)
		combination.addIndex(index)
		if !isBot {
			d.sums[index].count++
		}
	}
	cells[combination]++

	timeAxis := axisPeopleByTime
	if isBot {
		timeAxis = axisBotsByTime
	}
	index := d.sumIndex(timeAxis, string([]byte{byte(quarter % quartersPerDay)}))
	d.sums[index].count++
	return nil
}

// cellsOf returns a quarter hour's cells, which begin as the stored ones.
func (d *dayWriter) cellsOf(quarter int64) (map[cell]int64, error) {
	if cells := d.quarters[quarter]; cells != nil {
		return cells, nil
	}
	cells := map[cell]int64{}
	d.quarters[quarter] = cells
	data := d.stored[rowKey{d.link, quarterSlot(quarter)}]
	return cells, decodeCells(data, d.sums, func(c *cell, count int64) { cells[*c] = count })
}

// encode calls row with the day's row, and with the row of each quarter hour that changed.
func (d *dayWriter) encode(row func(slot int64, data []byte)) {
	var data []byte
	for _, s := range d.sums {
		data = appendSum(data, s)
	}
	row(daySlot(d.day), data)
	for quarter, cells := range d.quarters {
		data = make([]byte, 0, len(cells)*(baseAxisCount+1))
		for c, count := range cells {
			data = appendCell(data, c, count)
		}
		row(quarterSlot(quarter), data)
	}
}
