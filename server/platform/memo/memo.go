// Package memo has the type under which a struct keeps an otter cache.
package memo

import (
	"context"
	"iter"

	"github.com/maypok86/otter/v2"
)

// Cache has the methods of otter.Cache that Linnet uses. With a field of that type itself, Go would compile all of
// otter again in each package that can reach the field through its imports, at about a second each time.
type Cache[K comparable, V any] interface {
	Get(ctx context.Context, key K, loader otter.Loader[K, V]) (V, error)
	GetIfPresent(key K) (V, bool)
	GetEntryQuietly(key K) (otter.Entry[K, V], bool)
	Set(key K, value V) (V, bool)
	ComputeIfPresent(key K, remap func(old V) (V, otter.ComputeOp)) (V, bool)
	Invalidate(key K) (V, bool)
	InvalidateAll()
	Values() iter.Seq[V]
	EstimatedSize() int
	CleanUp()
	StopAllGoroutines() bool
}
