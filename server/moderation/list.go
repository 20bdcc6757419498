package moderation

import (
	"context"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// query is the part of ent's queries that paging needs.
type query[Q any] interface {
	Clone() Q
	Count(context.Context) (int, error)
}

// listPage returns a page of a query to an admin. fetch applies the window to a copy of the query, and runs it.
func listPage[T any, Q query[Q]](
	caller account.Caller, all Q, order pagination.Order[T], request pagination.Request,
	fetch func(Q, func(*entsql.Selector)) ([]*T, error),
) (pagination.Page[T], error) {
	if err := caller.RequireAdmin(); err != nil {
		return pagination.Page[T]{}, err
	}
	p, err := pagination.Read(order, request, func(window func(*entsql.Selector)) ([]*T, error) {
		return fetch(all.Clone(), window)
	})
	p.Count = all.Count
	return p, err
}

func orderByID[T any](name string, descending bool, id func(*T) int64) pagination.Order[T] {
	return pagination.Order[T]{
		Name:       name,
		Columns:    []string{"id"},
		Descending: descending,
		Key:        func(row *T) []any { return []any{id(row)} },
	}
}

func parseSearch(typed string) (string, error) {
	return text.SingleLine("search", "search", typed, 1000)
}
