package graph

import (
	"context"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/linnetlinks/linnet/ent"
)

// waitingFieldBytes is the stack of a field that waits for its group to be fetched.
const waitingFieldBytes = 8 << 10

// loaders fetches a field for all the links of a list when the first one needs
// it. Unlike a loader that gathers keys for a while, it never waits, and the
// number of queries does not depend on timing.
type loaders struct {
	mu     sync.Mutex
	groups map[*ent.Link]*linkGroup
}

// linkGroup is a list of links whose fields are fetched together.
type linkGroup struct {
	links []*ent.Link
	// loads has one entry for each place in the document, as places can differ in their arguments.
	loads map[*ast.Field]func() (any, error)
}

func newLinkGroup(links []*ent.Link) *linkGroup {
	return &linkGroup{links: links, loads: map[*ast.Field]func() (any, error){}}
}

type loadersKey struct{}

func loadersOf(ctx context.Context) *loaders { return ctx.Value(loadersKey{}).(*loaders) }

func withLoaders(ctx context.Context) context.Context {
	return context.WithValue(ctx, loadersKey{}, &loaders{groups: map[*ent.Link]*linkGroup{}})
}

// loadTogether makes later calls of load fetch a field for all these links at once.
func loadTogether(ctx context.Context, links []*ent.Link) {
	all := loadersOf(ctx)
	all.mu.Lock()
	defer all.mu.Unlock()
	g := newLinkGroup(links)
	for _, l := range links {
		all.groups[l] = g
	}
}

// load returns a field's value for one link. It calls fetch once for the link's whole group, and shares the result.
func load[T any](ctx context.Context, l *ent.Link, fetch func([]*ent.Link) (map[int64]T, error)) (T, error) {
	if err := chargeAnswer(ctx, waitingFieldBytes); err != nil {
		var none T
		return none, err
	}
	all := loadersOf(ctx)
	field := graphql.GetFieldContext(ctx).Field.Field
	all.mu.Lock()
	g := all.groups[l]
	if g == nil {
		g = newLinkGroup([]*ent.Link{l})
	}
	if g.loads[field] == nil {
		g.loads[field] = sync.OnceValues(func() (any, error) { return fetch(g.links) })
	}
	once := g.loads[field]
	all.mu.Unlock()
	byLink, err := once()
	return byLink.(map[int64]T)[l.ID], err
}
