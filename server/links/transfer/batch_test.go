package transfer

import (
	"fmt"
	"testing"

	"github.com/linnetlinks/linnet/server/links/linkfile"
)

func TestCostlyRowsMakeShortBatches(t *testing.T) {
	tags := func(prefix any, n int) (names []string) {
		for i := range n {
			names = append(names, fmt.Sprint(prefix, "-", i))
		}
		return names
	}
	for name, c := range map[string]struct {
		codes, links, bytes int
		tags                func(row int) []string
		least, most         int
	}{
		"ordinary":      {1, 1, 120, func(row int) []string { return tags(row%10, 1) }, 450, 1000},
		"long":          {1, 1, 32_000, func(int) []string { return nil }, 5, 10},
		"many codes":    {100, 1, 1000, func(int) []string { return nil }, 10, 25},
		"many domains":  {20, 20, 500, func(int) []string { return nil }, 10, 30},
		"the same tags": {1, 1, 500, func(int) []string { return tags("all", 50) }, 20, 60},
		"its own tags":  {1, 1, 500, func(row int) []string { return tags(row, 50) }, 2, 10},
	} {
		var b rowBatch
		rows := 0
		for ; b.work < maxBatchWork; rows++ {
			b.addWork(linkfile.Record{Codes: make([]linkfile.Code, c.codes), Tags: c.tags(rows)}, c.links, c.bytes)
		}
		if rows < c.least || rows > c.most {
			t.Errorf("%s: a batch has %d rows", name, rows)
		}
	}
}
