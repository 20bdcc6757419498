package analytics

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Stage stores clicks for analytics.
var Stage = counter.Stage{
	Name:           "analytics",
	BusyRate:       300,
	MaxPause:       30 * time.Second,
	LinksPerCommit: 250,
	NeedsDetails:   true,
	Store:          store,
}

func quarterOf(t time.Time) int64 { return t.Unix() / quarterSeconds }

func store(ctx context.Context, tx *database.Tx, groups []*counter.LinkClicks) error {
	stored, sketches, err := readRows(ctx, tx, groups)
	if err != nil {
		return err
	}
	var rows []database.Row
	visitors := newVisitorWriter(sketches)
	for _, g := range groups {
		visitors.reset()
		days, err := addClicks(g, stored, visitors)
		if err != nil {
			return err
		}
		for _, d := range days {
			d.encode(func(slot int64, data []byte) {
				row := database.Row{"link_id": g.LinkID, "slot": slot, "owner_id": g.OwnerID, "data": data}
				err = errors.Join(err, visitors.setColumns(rowKey{g.LinkID, slot}, row))
				rows = append(rows, row)
			})
		}
		if err != nil {
			return err
		}
	}
	return tx.Upsert(ctx, table, []string{"link_id", "slot"}, rows)
}

// addClicks adds one link's clicks to its stored days, which it returns by number, and to visitors.
func addClicks(
	g *counter.LinkClicks, stored map[rowKey][]byte, visitors *visitorWriter,
) (days map[int64]*dayWriter, err error) {
	days = map[int64]*dayWriter{}
	for c := range g.Clicks() {
		number := quarterOf(c.At) / quartersPerDay
		if days[number] == nil {
			days[number], err = newDayWriter(g.LinkID, number, stored)
			if err != nil {
				return nil, err
			}
		}
		if err := days[number].add(&c); err != nil {
			return nil, err
		}
		visitors.add(&c)
	}
	return days, visitors.sumDays()
}

// readRows returns the data and the sketches of the stored rows that the groups add to.
func readRows(
	ctx context.Context, tx *database.Tx, groups []*counter.LinkClicks,
) (stored, sketches map[rowKey][]byte, _ error) {
	links := make([]int64, len(groups))
	slots := map[int64]bool{}
	for i, g := range groups {
		links[i] = g.LinkID
		previous := int64(-1)
		for at := range g.Times() {
			if quarter := quarterOf(at); quarter != previous {
				slots[quarterSlot(quarter)] = true
				slots[daySlot(quarter/quartersPerDay)] = true
				previous = quarter
			}
		}
	}
	var (
		row    storedRow
		sketch []byte
	)
	columns := row.columns()
	columns["sketch"] = &sketch
	selector := selectRows(tx.Builder()).Select(columns.Names()...)
	database.In("link_id", links)(selector)
	database.In("slot", slices.Collect(maps.Keys(slots)))(selector)
	stored, sketches = map[rowKey][]byte{}, map[rowKey][]byte{}
	statement, args := selector.Query()
	return stored, sketches, scanRows(ctx, tx.QueryContext, statement, args, columns, func() error {
		stored[row.rowKey], sketches[row.rowKey] = row.data, sketch
		return nil
	})
}
