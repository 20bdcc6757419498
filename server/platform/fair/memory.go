package fair

import (
	"context"
	"sync"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// memoryStep is how much a scope takes from the budget at a time. Its first step is free, so that small requests are
// never refused, and never wait for the budget's lock.
const memoryStep = 64 << 10

// MemoryBudget bounds the bytes that requests hold while they run, such as the rows that they have read. A request
// finds out what it needs only as it goes, and two that waited for each other's memory would wait for ever. So the
// budget refuses, and never waits.
type MemoryBudget struct{ bytes *Semaphore }

// NewMemoryBudget returns a budget of total bytes, of which one caller can hold perCaller. It is part of parent,
// unless that is nil.
func NewMemoryBudget(total, perCaller int64, parent *Semaphore) *MemoryBudget {
	return &MemoryBudget{NewSemaphore(Limits{Resource: "memory", Total: total, PerCaller: perCaller, Parent: parent})}
}

// Held returns how many bytes are charged now.
func (b *MemoryBudget) Held() int64 { return b.bytes.Held() }

// memoryScope is what one request, or one step of it, has been charged.
type memoryScope struct {
	budget *MemoryBudget

	mu            sync.Mutex
	used, granted int64
	releases      []func()
	closed        bool
}

type memoryScopeKey struct{}

// Open returns a context in which ChargeMemory draws on the budget. Calling done gives it all back.
func (b *MemoryBudget) Open(ctx context.Context) (_ context.Context, done func()) {
	scope := &memoryScope{budget: b, granted: memoryStep}
	return context.WithValue(ctx, memoryScopeKey{}, scope), scope.close
}

// OpenMemoryScope is Open on the context's budget, if it has one. It is for one batch of a long request, whose memory
// is free again when the batch is done.
func OpenMemoryScope(ctx context.Context) (_ context.Context, done func()) {
	if outer, ok := ctx.Value(memoryScopeKey{}).(*memoryScope); ok {
		return outer.budget.Open(ctx)
	}
	return ctx, func() {}
}

// ChargeMemory counts bytes against the context's caller until its scope closes, or returns a fault. Outside an open
// scope, nothing is counted.
func ChargeMemory(ctx context.Context, bytes int64) error {
	scope, ok := ctx.Value(memoryScopeKey{}).(*memoryScope)
	if !ok {
		return nil
	}
	scope.mu.Lock()
	defer scope.mu.Unlock()
	needed := scope.used + bytes
	if needed > scope.granted && !scope.closed {
		if limit := scope.budget.bytes.limits.PerCaller; needed > limit {
			scope.budget.bytes.countRefusal()
			return fault.New(fault.BadRequest,
				"The request needs more than %d MiB of memory. Ask for less at a time.", limit>>20)
		}
		more := max(memoryStep, needed-scope.granted)
		release, err := scope.budget.bytes.TryAcquire(ctx, more)
		if err != nil {
			return err
		}
		scope.granted += more
		scope.releases = append(scope.releases, release)
	}
	scope.used = needed
	return nil
}

func (s *memoryScope) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	for _, release := range s.releases {
		release()
	}
}
