package linkfile

import (
	"strings"
	"time"
	"unicode"
)

type dateOrder int

const (
	unknownOrder dateOrder = iota
	dayFirst
	monthFirst
)

var dateOrders = map[string]dateOrder{"": unknownOrder, "dmy": dayFirst, "mdy": monthFirst}

// dateEvidence is what a column's dates say about their order.
type dateEvidence struct{ day, month, either bool }

func (e *dateEvidence) add(cell string) {
	if !hasDayAndMonth(cell) {
		return
	}
	asDay, dayErr := parseTime(cell, dayFirst, time.UTC)
	asMonth, monthErr := parseTime(cell, monthFirst, time.UTC)
	switch {
	case dayErr == nil && monthErr == nil:
		e.either = e.either || !asDay.Equal(asMonth)
	case dayErr == nil:
		e.day = true
	case monthErr == nil:
		e.month = true
	}
}

// order is unknown for a column with evidence of both orders, or of neither.
func (e *dateEvidence) order() dateOrder {
	switch {
	case e.day == e.month:
		return unknownOrder
	case e.day:
		return dayFirst
	default:
		return monthFirst
	}
}

// hasDayAndMonth cheaply rules out most cells: it looks for three numbers, the first of one or two digits.
func hasDayAndMonth(cell string) bool {
	if len(cell) > maxDateBytes || strings.Contains(cell, "://") {
		return false
	}
	numbers, digits := 0, 0
	for _, r := range cell {
		if !unicode.IsDigit(r) {
			digits = 0
			continue
		}
		digits++
		if digits == 1 {
			numbers++
		}
		if numbers == 1 && digits > 2 {
			return false
		}
	}
	return numbers >= 3
}
