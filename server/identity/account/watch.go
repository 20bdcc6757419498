package account

import (
	"context"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

const maxStreams = 10_000

// ErrRecheck ends a watch whose credential may have been revoked unnoticed.
var ErrRecheck = fault.New(fault.Unavailable, "Connect again.")

var errTooManyStreams = fault.New(fault.RateLimited, "A session or token can hold at most 10,000 sockets and streams open.")

// Watch authenticates a token for something that stays open. The context that
// it returns ends with the cause ErrSignedOut when the credential expires or is
// revoked. It holds resources until ctx ends.
func (s *Service) Watch(ctx context.Context, token string) (context.Context, error) {
	id, ok := s.verify(token)
	if !ok {
		return ctx, ErrSignedOut
	}
	// Watching starts before the database is asked, so no revocation falls between the two.
	watched, end := context.WithCancelCause(ctx)
	if s.watchers.add(watched, id, end) > maxStreams {
		end(errTooManyStreams)
		return ctx, errTooManyStreams
	}
	caller, err := s.Authenticate(ctx, token)
	if err == nil {
		err = caller.RequireSignIn()
	}
	if err != nil {
		end(err)
		return ctx, err
	}
	if expires := caller.Credential.ExpiresAt; expires != nil {
		timer := time.AfterFunc(expires.Sub(s.now()), func() { end(ErrSignedOut) })
		context.AfterFunc(watched, func() { timer.Stop() })
	}
	return watched, nil
}

// revoked ends what the credentials hold open. If revocations were missed, it
// ends everything with no verdict, and clients connect and are checked again.
func (s *Service) revoked(change database.Change) {
	if change.All {
		s.watchers.endAll()
	}
	s.watchers.revoke(change.Keys)
}

// watchers knows what each credential holds open.
type watchers struct {
	mu   sync.Mutex
	open map[string]map[context.Context]context.CancelCauseFunc
}

// add returns how many things the credential now holds open.
func (w *watchers) add(ctx context.Context, id string, end context.CancelCauseFunc) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.open == nil {
		w.open = map[string]map[context.Context]context.CancelCauseFunc{}
	}
	if w.open[id] == nil {
		w.open[id] = map[context.Context]context.CancelCauseFunc{}
	}
	w.open[id][ctx] = end
	context.AfterFunc(ctx, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.open[id], ctx)
		if len(w.open[id]) == 0 {
			delete(w.open, id)
		}
	})
	return len(w.open[id])
}

func (w *watchers) revoke(ids []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, id := range ids {
		for _, end := range w.open[id] {
			end(ErrSignedOut)
		}
	}
}

func (w *watchers) endAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, open := range w.open {
		for _, end := range open {
			end(ErrRecheck)
		}
	}
}
