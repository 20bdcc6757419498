package graph

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/linnetlinks/linnet/ent"
)

// atNewField returns the context of a resolver at a new place in the document.
func atNewField(ctx context.Context) context.Context {
	return graphql.WithFieldContext(ctx, &graphql.FieldContext{Field: graphql.CollectedField{Field: &ast.Field{}}})
}

func TestLoadFetchesOnceForEachGroupAndField(t *testing.T) {
	var fetches atomic.Int64
	fetch := func(links []*ent.Link) (map[int64]int64, error) {
		fetches.Add(1)
		values := map[int64]int64{}
		for _, l := range links {
			values[l.ID] = 10 * l.ID
		}
		return values, t.Context().Err()
	}
	ctx := withLoaders(t.Context())
	page := []*ent.Link{{ID: 1}, {ID: 2}, {ID: 3}}
	otherPage := []*ent.Link{{ID: 3}, {ID: 4}}
	loadTogether(ctx, page)
	loadTogether(ctx, otherPage)
	field := atNewField(ctx)

	for _, step := range []struct {
		name    string
		field   context.Context
		links   []*ent.Link
		fetches int64
	}{
		{"a page", field, page, 1},
		{"the same again", field, page, 0},
		{"another page", field, otherPage, 1},
		{"another field", atNewField(ctx), page, 1},
		{"links in no group", field, []*ent.Link{{ID: 1}, {ID: 5}}, 2},
	} {
		var resolvers sync.WaitGroup
		for _, l := range step.links {
			resolvers.Go(func() {
				if got, err := load(step.field, l, fetch); got != 10*l.ID || err != nil {
					t.Errorf("%s: link %d got %d, %v", step.name, l.ID, got, err)
				}
			})
		}
		resolvers.Wait()
		if got := fetches.Swap(0); got != step.fetches {
			t.Errorf("%s: %d fetches, want %d", step.name, got, step.fetches)
		}
	}
}

func TestFailedFetchReachesEveryLinkAndIsNotRepeated(t *testing.T) {
	ctx := atNewField(withLoaders(t.Context()))
	page := []*ent.Link{{ID: 1}, {ID: 2}}
	loadTogether(ctx, page)
	failure := errors.New("down")
	fetches := 0
	for _, l := range page {
		_, err := load(ctx, l, func([]*ent.Link) (map[int64]string, error) {
			fetches++
			return nil, failure
		})
		if !errors.Is(err, failure) || fetches != 1 {
			t.Errorf("link %d: got %v after %d fetches", l.ID, err, fetches)
		}
	}
}
