package link

import (
	"reflect"
	"testing"
)

func TestSplitByCost(t *testing.T) {
	const half = maxPartCost / 2
	for _, c := range []struct {
		costs []int64
		want  [][]int64
	}{
		{nil, nil},
		{[]int64{half, half}, [][]int64{{half, half}}},
		{[]int64{half, half, 1}, [][]int64{{half, half}, {1}}},
		{[]int64{3 * half, 1, 3 * half}, [][]int64{{3 * half}, {1}, {3 * half}}},
	} {
		if got := splitByCost(c.costs, func(cost int64) int64 { return cost }); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.costs, got, c.want)
		}
	}
}
