package analytics

import (
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// maxShares bounds the different values that a report holds on one axis.
const maxShares = 200_000

// test is a filter on one axis.
type test struct {
	axis   axis
	passes func(value []byte) bool
}

// fold adds up rows that arrive in the order of their slots. Each link's day is
// taken either from its sums or from its cells, never from both.
type fold struct {
	*timeline
	tests  []test
	links  map[int64]int64
	values [cellAxes]map[string]*int64

	day     int64
	partial map[int64]*partialDay // By link: the days now being counted from their cells.
	scratch []sum
}

type partialDay struct {
	sums     []sum // With the counts of the cells so far.
	rejected []bool
}

func newFold(t *timeline) *fold {
	f := &fold{timeline: t, links: map[int64]int64{}, partial: map[int64]*partialDay{}}
	for axis := range f.values {
		f.values[axis] = map[string]*int64{}
	}
	return f
}

// restrict selects the slots that are needed: every day, and the quarter hours
// where a filter or an end of the range divides a day.
func (f *fold) restrict(rows *entsql.Selector) {
	if f.tests != nil {
		rows.Where(entsql.GTE("slot", daySlot(f.from/quartersPerDay))).Where(entsql.LTE("slot", quarterSlot(f.to-1)))
		return
	}
	var slots []int64
	for day := f.from / quartersPerDay; day*quartersPerDay < f.to; day++ {
		slots = append(slots, daySlot(day))
		for q := max(f.from, day*quartersPerDay); !f.covers(day) && q < min(f.to, (day+1)*quartersPerDay); q++ {
			slots = append(slots, quarterSlot(q))
		}
	}
	database.In("slot", slots)(rows)
}

func (f *fold) add(at place, data []byte) error {
	day, inDay := at.slot/slotsPerDay, at.slot%slotsPerDay
	if day != f.day {
		f.closeDay()
		f.day = day
	}
	if inDay == 0 {
		return f.addDay(at.link, data)
	}
	quarter := day*quartersPerDay + inDay - 1
	if d := f.partial[at.link]; d != nil && quarter >= f.from {
		return f.addCells(at.link, d, f.at(quarter), data)
	}
	return nil
}

func (f *fold) addDay(link int64, data []byte) (err error) {
	f.scratch, err = decodeSums(f.scratch[:0], data)
	if err != nil {
		return err
	}
	if f.tests != nil || !f.covers(f.day) {
		d := &partialDay{sums: slices.Clone(f.scratch), rejected: make([]bool, len(f.scratch))}
		for i, s := range d.sums {
			d.sums[i].count = 0
			d.rejected[i] = slices.ContainsFunc(f.tests, func(t test) bool { return t.axis == s.axis && !t.passes(s.value) })
		}
		f.partial[link] = d
		return nil
	}
	people := int64(0)
	for _, s := range f.scratch {
		switch s.axis {
		case axisPeopleAt:
			f.at(f.day*quartersPerDay + int64(s.value[0])).Clicks += s.count
			people += s.count
		case axisBotsAt:
			f.at(f.day*quartersPerDay + int64(s.value[0])).BotClicks += s.count
		default:
			f.addSum(s)
		}
	}
	f.links[link] += people
	return nil
}

func (f *fold) addCells(link int64, d *partialDay, bucket *Bucket, data []byte) error {
	people := int64(0)
	err := decodeCells(data, len(d.sums), func(c *cell, count int64) {
		for _, t := range f.tests {
			if d.rejected[c[t.axis]] {
				return
			}
		}
		if bot := &d.sums[c[axisBot]]; len(bot.value) > 0 {
			bot.count += count
			bucket.BotClicks += count
			return
		}
		people += count
		for _, i := range c[axisBot+1:] {
			d.sums[i].count += count
		}
	})
	bucket.Clicks += people
	f.links[link] += people
	return err
}

func (f *fold) closeDay() {
	for _, d := range f.partial {
		for _, s := range d.sums {
			f.addSum(s)
		}
	}
	clear(f.partial)
}

func (f *fold) addSum(s sum) {
	if s.count == 0 || s.axis >= cellAxes {
		return
	}
	values := f.values[s.axis]
	if total := values[string(s.value)]; total != nil {
		*total += s.count
	} else if len(values) < maxShares {
		values[string(s.value)] = new(s.count)
	}
}

func (f *fold) report(db *database.DB) *Report {
	f.closeDay()
	r := &Report{Series: f.buckets, db: db, links: f.links, values: f.values}
	for _, bucket := range f.buckets {
		r.Clicks += bucket.Clicks
		r.BotClicks += bucket.BotClicks
	}
	return r
}
