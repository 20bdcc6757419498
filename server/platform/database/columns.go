package database

import (
	"maps"
	"slices"
)

// Columns pairs each expression that a query selects with the pointer that it is scanned into.
type Columns map[string]any

// Names returns the expressions, in the order of Destinations.
func (c Columns) Names() []string { return slices.Sorted(maps.Keys(c)) }

// Destinations returns the arguments for Scan.
func (c Columns) Destinations() []any {
	destinations := make([]any, 0, len(c))
	for _, name := range c.Names() {
		destinations = append(destinations, c[name])
	}
	return destinations
}
