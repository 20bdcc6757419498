package database

import (
	"context"
	"sync"
	"sync/atomic"
)

// Mirror keeps a small table in memory. It calls read at once, and again after every change on the topic, one call
// at a time. If one of the later calls fails, PollChanges retries it.
func (db *DB) Mirror(ctx context.Context, topic Topic, read func(context.Context) error) error {
	m := &mirror{read: read}
	db.mirrors = append(db.mirrors, m)
	db.Subscribe(topic, func(Change) { m.refresh() })
	return read(ctx)
}

type mirror struct {
	mu    sync.Mutex
	read  func(context.Context) error
	stale atomic.Bool
}

func (m *mirror) refresh() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stale.Store(m.read(context.Background()) != nil)
}
