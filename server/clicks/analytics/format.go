// Package analytics stores who clicked and when, and answers questions about it.
//
// A row for every combination of link, time and visitor would be nearly a row
// for every click. So click_sums packs them: for each link and UTC day, one row
// of sums by value, and for each of its quarter hours one row of cells, which
// count the combinations. Most questions need only the days. Quarter hours add
// up to the days of any time zone, and the cells answer filters.
package analytics

import (
	"encoding/binary"
	"errors"
)

// A row's slot puts a day directly before its quarter hours.
const (
	quarterSeconds = 15 * 60
	quartersPerDay = 96
	slotsPerDay    = quartersPerDay + 1
)

func daySlot(day int64) int64 { return day * slotsPerDay }

func quarterSlot(quarter int64) int64 {
	return daySlot(quarter/quartersPerDay) + 1 + quarter%quartersPerDay
}

// axis is what a sum is by. The numbers are stored.
type axis byte

const (
	axisBot  axis = iota // The value is empty for people.
	axisCode             // The code's id in decimal.
	axisReferrer
	axisCountry
	axisDevice
	axisBrowser
	axisOS
	cellAxes // A cell has a value on each of the axes above.
)

// A day's clicks by time. The value is one byte: the quarter hour of the day.
const (
	axisPeopleAt = cellAxes + iota
	axisBotsAt
)

// overflow is the value of clicks beyond a day's limit of different values.
const overflow = "\x00"

// sum counts a day's people with one value, or on axisBot and axisBotsAt its
// bots. A day's sums are only ever appended to, as cells refer to them by index.
//
// Stored: the axis, the value's length, the value, and the count as a uvarint.
type sum struct {
	axis  axis
	value []byte
	count int64
}

// cell is a combination of values, as indexes of the day's sums.
//
// Stored: a uvarint for each index, and one for the count.
type cell [cellAxes]uint32

var errMalformed = errors.New("a row of click_sums is malformed")

func appendSum(data []byte, s sum) []byte {
	return binary.AppendUvarint(append(append(data, byte(s.axis), byte(len(s.value))), s.value...), uint64(s.count))
}

// decodeSums appends to sums, whose values then point into data.
func decodeSums(sums []sum, data []byte) ([]sum, error) {
	for len(data) > 0 {
		if len(data) < 2 || len(data) < 2+int(data[1]) {
			return nil, errMalformed
		}
		end := 2 + int(data[1])
		count, size := binary.Uvarint(data[end:])
		s := sum{axis(data[0]), data[2:end], int64(count)}
		if size <= 0 || s.axis > axisBotsAt || (s.axis >= cellAxes && len(s.value) != 1) {
			return nil, errMalformed
		}
		sums, data = append(sums, s), data[end+size:]
	}
	return sums, nil
}

func appendCell(data []byte, c cell, count int64) []byte {
	for _, index := range c {
		data = binary.AppendUvarint(data, uint64(index))
	}
	return binary.AppendUvarint(data, uint64(count))
}

// decodeCells calls each with every cell of a day that has so many sums.
func decodeCells(data []byte, sums int, each func(c *cell, count int64)) error {
	var c cell
	for len(data) > 0 {
		for i := range c {
			index, size := binary.Uvarint(data)
			if size <= 0 || index >= uint64(sums) {
				return errMalformed
			}
			c[i], data = uint32(index), data[size:]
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
