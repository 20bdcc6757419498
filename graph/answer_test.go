package graph

import (
	"context"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/ent"
)

func TestAFinishedAnswerKeepsNoRows(t *testing.T) {
	// Timers that fire before and after the answer's own, as streams have, keep Go from dropping that one.
	for i := range 4000 {
		timer := time.AfterFunc(operationTimeout/2+time.Duration(i)*10*time.Millisecond, func() {})
		t.Cleanup(func() { timer.Stop() })
	}
	var rows []weak.Pointer[ent.Link]
	for range 50 {
		_, err := buildAnswer(t.Context(), func(ctx context.Context) *graphql.Response {
			row := new(ent.Link)
			rows = append(rows, weak.Make(row))
			loadTogether(ctx, []*ent.Link{row})
			return &graphql.Response{}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	runtime.GC()
	for i, row := range rows {
		if row.Value() != nil {
			t.Fatalf("the row of answer %d is still in memory", i)
		}
	}
}
