package rest

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func mustAcquire(t *testing.T, slots *importSlots, user int64, privileged bool) (release func()) {
	t.Helper()
	release, err := slots.acquire(user, privileged)
	if err != nil {
		t.Fatalf("user %d: %v", user, err)
	}
	return release
}

func TestFullSlotsTurnAwayAllButAdmins(t *testing.T) {
	var slots importSlots
	var release func()
	for user := range int64(maxImports) {
		release = mustAcquire(t, &slots, user, false)
	}
	if _, err := slots.acquire(100, false); !errors.Is(err, errTooManyImports) {
		t.Fatalf("one user too many got %v", err)
	}
	releaseAdmin := mustAcquire(t, &slots, 101, true)
	releaseAdmin()
	release()
	mustAcquire(t, &slots, 100, false)
}

func TestSecondImportOfAUserTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var slots importSlots
		mustAcquire(t, &slots, 1, false)
		for _, privileged := range []bool{false, true} {
			if _, err := slots.acquire(1, privileged); !errors.Is(err, errImportRunning) {
				t.Errorf("privileged %t: got %v", privileged, err)
			}
		}
	})
}

func TestWaitingImportsOfAUserRunOneAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var slots importSlots
		var running atomic.Int64
		var imports sync.WaitGroup
		for range 4 {
			imports.Go(func() {
				release, err := slots.acquire(1, false)
				if err != nil {
					t.Error(err)
					return
				}
				defer release()
				if running.Add(1) != 1 {
					t.Error("two imports ran at once")
				}
				time.Sleep(slotWait / 4) // On synctest's clock, so it takes no time.
				running.Add(-1)
			})
		}
		imports.Wait()
	})
}
