package analytics

import (
	"slices"

	"github.com/linnetlinks/linnet/server/clicks/counter"
)

// AddAxis appends an added axis, as a feature would, and returns a function that takes it away again. No server may
// be running during either call. It takes the place of an axis for the same dimension.
func AddAxis(dimension Dimension, value func(counter.Click) string) (remove func()) {
	before := addedAxes
	number := before[len(before)-1].number + 1
	addedAxes = slices.DeleteFunc(slices.Clone(before), func(old addedAxis) bool { return old.dimension == dimension })
	addedAxes = append(addedAxes, addedAxis{number: number, dimension: dimension, value: value})
	return func() { addedAxes = before }
}

// LimitPartialDays sets the bytes of partial days above which a report reads link by link, and returns a function that
// undoes that. No report may be running during either call.
func LimitPartialDays(bytes int) (undo func()) {
	before := maxPartialBytes
	maxPartialBytes = bytes
	return func() { maxPartialBytes = before }
}
