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

var (
	errTooManyImports = fault.New(fault.RateLimited, "The server is busy with other imports. Try again in a minute.")
	errImportRunning  = fault.New(fault.RateLimited, "You have another import running. Wait for it to end.")
)

// importSlots limits the imports in progress to one for each user, and to maxImports in all. A privileged user is
// exempt from the second limit. The zero value is ready to use.
type importSlots struct {
	mu sync.Mutex
	// running has a channel for each user with an import in progress. It is closed when that import ends.
	running map[int64]chan struct{}
}

// acquire takes the user's slot. If that is in use it waits up to slotWait, because an import that the user has just
// cancelled takes a moment to end.
func (s *importSlots) acquire(user int64, privileged bool) (release func(), err error) {
	timeout := time.After(slotWait)
	for {
		earlier, err := s.tryAcquire(user, privileged)
		if err != nil {
			return nil, err
		}
		if earlier == nil {
			return func() { s.release(user) }, nil
		}
		select {
		case <-earlier:
		case <-timeout:
			return nil, errImportRunning
		}
	}
}

// tryAcquire takes the user's slot if it is free. Otherwise it returns the channel of the import that holds it.
func (s *importSlots) tryAcquire(user int64, privileged bool) (earlier <-chan struct{}, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if done, busy := s.running[user]; busy {
		return done, nil
	}
	if len(s.running) >= maxImports && !privileged {
		return nil, errTooManyImports
	}
	if s.running == nil {
		s.running = map[int64]chan struct{}{}
	}
	s.running[user] = make(chan struct{})
	return nil, nil
}

func (s *importSlots) release(user int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.running[user])
	delete(s.running, user)
}
