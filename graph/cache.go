package graph

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/vektah/gqlparser/v2/ast"
)

const (
	maxCachedQueries    = 256
	maxCachedQueryBytes = 4096
)

// queryCache keeps validated documents. It takes only small ones, which bounds its memory.
type queryCache struct{ *lru.LRU[*ast.QueryDocument] }

func newQueryCache() queryCache { return queryCache{lru.New[*ast.QueryDocument](maxCachedQueries)} }

// Add is called for every valid document before it runs or is shared, so it is also where a document can be changed.
func (c queryCache) Add(ctx context.Context, query string, document *ast.QueryDocument) {
	for _, operation := range document.Operations {
		removeDefer(operation.SelectionSet)
	}
	for _, fragment := range document.Fragments {
		removeDefer(fragment.SelectionSet)
	}
	if len(query) <= maxCachedQueryBytes {
		c.LRU.Add(ctx, query, document)
	}
}

// removeDefer makes deferred fields part of the one answer, as the directive allows. They would otherwise run on after
// the operation has given back its share of the node.
func removeDefer(selections ast.SelectionSet) {
	isDefer := func(directive *ast.Directive) bool { return directive.Name == "defer" }
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			removeDefer(selection.SelectionSet)
		case *ast.InlineFragment:
			selection.Directives = slices.DeleteFunc(selection.Directives, isDefer)
			removeDefer(selection.SelectionSet)
		case *ast.FragmentSpread:
			selection.Directives = slices.DeleteFunc(selection.Directives, isDefer)
		}
	}
}
