// Package fair shares a node's connections, memory and cores between callers, so that one caller's load delays only
// that caller. A caller is an account, or for a request without one, an address.
package fair

import (
	"context"
	"strconv"
)

// Caller names whose share of the node some work uses.
type Caller string

// Node is the caller of the node's own background work. Only the total of a semaphore bounds it.
const Node Caller = ""

// Account returns the caller for an account's id.
func Account(id int64) Caller { return Caller("account " + strconv.FormatInt(id, 10)) }

// Address returns the caller for a rate limit's key of an address.
func Address(source string) Caller { return Caller("address " + source) }

type callerKey struct{}

// WithCaller returns a context whose work counts against the caller.
func WithCaller(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerOf returns the caller that WithCaller set, or Node.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}
