package model

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/page"
)

// Connection is a page in the shape that GraphQL clients expect.
type Connection[T any] struct {
	page  page.Page[T]
	count func(context.Context) (int64, error)
}

// Edge is a row with its cursor.
type Edge[T any] struct {
	Cursor string
	Node   *T
}

// PageInfo says where a page stands.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}

// The schema's connections.
type (
	LinkConnection = Connection[ent.Link]
	LinkEdge       = Edge[ent.Link]
)

// Connect returns a connection that calls count only if the total is asked for.
func Connect[T any](p page.Page[T], count func(context.Context) (int64, error)) *Connection[T] {
	return &Connection[T]{page: p, count: count}
}

// Nodes returns the rows.
func (c *Connection[T]) Nodes() []*T { return c.page.Rows }

// Edges returns the rows with their cursors.
func (c *Connection[T]) Edges() []*Edge[T] {
	edges := make([]*Edge[T], len(c.page.Rows))
	for i, row := range c.page.Rows {
		edges[i] = &Edge[T]{Cursor: c.page.Cursors[i], Node: row}
	}
	return edges
}

// PageInfo says where the page stands.
func (c *Connection[T]) PageInfo() *PageInfo {
	info := &PageInfo{HasNextPage: c.page.HasNext, HasPreviousPage: c.page.HasPrevious}
	if cursors := c.page.Cursors; len(cursors) > 0 {
		info.StartCursor, info.EndCursor = &cursors[0], &cursors[len(cursors)-1]
	}
	return info
}

// TotalCount counts the rows on all pages.
func (c *Connection[T]) TotalCount(ctx context.Context) (int64, error) { return c.count(ctx) }
