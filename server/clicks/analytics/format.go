// Package analytics stores who clicked and when, and answers questions about it.
//
// A row for every combination of link, time and visitor would be nearly a row for every click, so click_sums packs
// them. For each link and UTC day it has one row of sums by value, and for each quarter hour with clicks one row of
// cells, which count the combinations of values. Most questions need only the day rows. Quarter hours add up to the
// days of any time zone, and cells answer filters. The format is described in format.go.
package analytics

import (
	"encoding/binary"
	"errors"
)

// The stored format. It has no version number, so nothing here may change its meaning.
//
// A row's slot is 97 times the days since 1970. A quarter hour's row adds 1 to 96 to that, and so follows its day.
//
//	day row:     sum...
//	sum:         axis (1 byte) | length of the value (1 byte) | value | count
//	quarter row: cell..., in any order
//	cell:        7 indexes, for axes 0 to 6 | (0 | index)... | count
//
// Counts and indexes are uvarints. An index is the position of a sum in the day row, so sums are only ever appended.
//
// The format grows by added axes, which are numbered from 9. A cell has one "0 | index" for each added axis on which
// it has a value. A count is never 0, which tells the two apart, and the sum at the index says which axis is meant.
// The empty value of an added axis is not stored. It follows that:
//
//   - Rows from before an axis was added need no migration. Their clicks have the empty value on it.
//   - A click without a value on any added axis is stored exactly as the first release stores it.
//   - A node that does not know an added axis ignores it in reports, and preserves it when it rewrites a row.
//   - The first release refuses a day that has a value on an added axis as malformed, and never rewrites it. Its
//     nodes must be upgraded before a feature gives clicks such values.

const (
	quarterSeconds = 15 * 60
	quartersPerDay = 96
	slotsPerDay    = quartersPerDay + 1
)

func daySlot(day int64) int64 { return day * slotsPerDay }

func quarterSlot(quarter int64) int64 {
	return daySlot(quarter/quartersPerDay) + 1 + quarter%quartersPerDay
}

// axis is a property by which clicks are counted. The numbers are stored: never change or reuse one.
type axis byte

const (
	// Every cell has an index for each of these base axes, in this order.
	axisBot      axis = 0 // The value is empty for people.
	axisCode     axis = 1 // The code's id in decimal.
	axisReferrer axis = 2
	axisCountry  axis = 3
	axisDevice   axis = 4
	axisBrowser  axis = 5
	axisOS       axis = 6

	// These count a day's clicks by time. The value is one byte: the quarter hour of the day.
	axisPeopleByTime axis = 7
	axisBotsByTime   axis = 8

	// firstAddedAxis is the lowest number for an entry of addedAxes.
	firstAddedAxis axis = 9
)

// baseAxisCount is how many indexes every cell begins with.
const baseAxisCount = 7

func (a axis) isTime() bool { return a == axisPeopleByTime || a == axisBotsByTime }

// overflow is the value of clicks beyond a day's limit of different values.
const overflow = "\x00"

// sum counts a day's clicks that have one value. On axisBot and axisBotsByTime it counts bots, and otherwise people.
type sum struct {
	axis  axis
	value []byte
	count int64
}

// cell is a combination of values, as indexes of the day's sums. It is comparable, so that it can be a map's key.
type cell struct {
	base [baseAxisCount]uint32
	// added holds the indexes for added axes, encoded as they are stored.
	added string
}

// addedMarker stands before each index for an added axis.
const addedMarker = 0

// addIndex gives the cell a value on an added axis.
func (c *cell) addIndex(index uint32) {
	c.added += string(binary.AppendUvarint([]byte{addedMarker}, uint64(index)))
}

// appendAddedIndexes appends the cell's indexes for added axes.
func (c *cell) appendAddedIndexes(indexes []uint32) []uint32 {
	for rest := []byte(c.added); len(rest) > 0; {
		index, size := binary.Uvarint(rest[1:])
		indexes = append(indexes, uint32(index))
		rest = rest[1+size:]
	}
	return indexes
}

var errMalformed = errors.New("a row of click_sums is malformed")

func appendSum(data []byte, s sum) []byte {
	data = append(data, byte(s.axis), byte(len(s.value)))
	data = append(data, s.value...)
	return binary.AppendUvarint(data, uint64(s.count))
}

// decodeSums appends the sums of a day row to sums. Their values point into data.
func decodeSums(sums []sum, data []byte) ([]sum, error) {
	for len(data) > 0 {
		if len(data) < 2 || len(data) < 2+int(data[1]) {
			return nil, errMalformed
		}
		end := 2 + int(data[1])
		count, size := binary.Uvarint(data[end:])
		if size <= 0 {
			return nil, errMalformed
		}
		s := sum{axis: axis(data[0]), value: data[2:end], count: int64(count)}
		if s.axis.isTime() && (len(s.value) != 1 || s.value[0] >= quartersPerDay) {
			return nil, errMalformed
		}
		sums = append(sums, s)
		data = data[end+size:]
	}
	return sums, nil
}

func appendCell(data []byte, c cell, count int64) []byte {
	for _, index := range c.base {
		data = binary.AppendUvarint(data, uint64(index))
	}
	data = append(data, c.added...)
	return binary.AppendUvarint(data, uint64(count))
}

// decodeCells calls each with every cell of a quarter row. The sums are those of the row's day.
func decodeCells(data []byte, sums []sum, each func(c *cell, count int64)) error {
	var c cell
	for len(data) > 0 {
		for i := range c.base {
			index, size := binary.Uvarint(data)
			if size <= 0 || index >= uint64(len(sums)) {
				return errMalformed
			}
			c.base[i] = uint32(index)
			data = data[size:]
		}
		c.added = ""
		for len(data) > 0 && data[0] == addedMarker {
			index, size := binary.Uvarint(data[1:])
			if size <= 0 || index >= uint64(len(sums)) || sums[index].axis < firstAddedAxis {
				return errMalformed
			}
			c.addIndex(uint32(index))
			data = data[1+size:]
		}
		count, size := binary.Uvarint(data)
		if size <= 0 {
			return errMalformed
		}
		data = data[size:]
		each(&c, int64(count))
	}
	return nil
}
