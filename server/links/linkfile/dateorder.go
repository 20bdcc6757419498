package linkfile

import (
	"regexp"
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

// dayAndMonth cheaply rules out most cells: it matches three numbers, the first of one or two digits.
var dayAndMonth = regexp.MustCompile(`^\pN\pN?\PN+\pN+\PN+\pN`)

// dateEvidence is what a column's dates say about their order.
type dateEvidence struct{ day, month, either bool }

func (e *dateEvidence) add(cell string) {
	first := strings.IndexFunc(cell, unicode.IsDigit)
	if first < 0 || len(cell) > maxDateBytes || !dayAndMonth.MatchString(cell[first:]) {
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
