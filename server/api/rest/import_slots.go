package rest

import (
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

const (
	maxImports = 8
	slotWait   = 5 * time.Second
)

// importSlots lets each user run one import at a time, and a few users at once. Admins never wait for others.
type importSlots struct {
	mu      sync.Mutex
	running map[int64]chan struct{}
}

// acquire waits briefly for the user's last import, which may just have been given up.
func (t *importSlots) acquire(user int64, privileged bool) (done func(), _ error) {
	for timeout := time.After(slotWait); ; {
		t.mu.Lock()
		earlier, full := t.running[user], len(t.running) >= maxImports && !privileged
		if earlier == nil && !full {
			defer t.mu.Unlock()
			return t.occupy(user), nil
		}
		t.mu.Unlock()
		if earlier == nil {
			return nil, fault.New(fault.RateLimited, "The server is busy with other imports. Try again in a minute.")
		}
		select {
		case <-earlier:
		case <-timeout:
			return nil, fault.New(fault.RateLimited, "You have another import running. Wait for it to end.")
		}
	}
}

func (t *importSlots) occupy(user int64) (done func()) {
	if t.running == nil {
		t.running = map[int64]chan struct{}{}
	}
	t.running[user] = make(chan struct{})
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		close(t.running[user])
		delete(t.running, user)
	}
}
