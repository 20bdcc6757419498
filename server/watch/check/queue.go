package check

import (
	"maps"
	"slices"
	"time"
)

const (
	// Routine checks leave room for fresh links, and both leave room for accounts that have nothing running.
	maxRoutine, maxWithFresh, maxRunning      = 24, 32, 64
	maxRoutinePerAccount, maxPerAccount       = 16, 20
	maxRoutinePerHost, maxPerHost             = 2, 4
	maxPerAccountAndHost                      = 3
	maxQueued, maxQueuedPerAccount, maxInLine = 20_000, 2000, 200
	// hostInterval is the time between the starts of routine checks of a host.
	hostInterval = 500 * time.Millisecond
	// maxHostPause bounds what one answer's Retry-After does to the host's other links.
	maxHostPause = time.Hour
	// maxSharing is how many links share one fetch.
	maxSharing = 100
)

// task is one fetch, for an owner's links with the same destination.
type task struct {
	entry
	linkIDs []int64
}

// queue holds some of the due links, and decides which start. Accounts take turns, and none waits for a host that is
// busy while it has links to others. It is not safe for concurrent use.
type queue struct {
	// known has the links from when they are added until their results are stored.
	known    map[[2]int64]bool
	accounts map[int64]*accountQueue
	hosts    map[string]*hostState
	running  int
	turn     int
}

type accountQueue struct {
	// fresh and routine have a line of tasks for each host.
	fresh, routine  map[string][]*task
	queued, running int
	runningByHost   map[string]int
	lastTurn        int
}

type hostState struct {
	running   int
	nextStart time.Time
	// pausedUntil is on the schedule's clock, and nextStart on the real one.
	pausedUntil time.Time
}

func newQueue() *queue {
	return &queue{known: map[[2]int64]bool{}, accounts: map[int64]*accountQueue{}, hosts: map[string]*hostState{}}
}

// add reports whether it took the entry. One for which there is no room stays due, and is offered again.
func (q *queue) add(e entry) bool {
	a := q.accounts[e.account]
	if a == nil {
		a = &accountQueue{fresh: map[string][]*task{}, routine: map[string][]*task{}, runningByHost: map[string]int{}}
		q.accounts[e.account] = a
	}
	// Fresh links may fill the queue to twice its limits.
	lines, factor := a.routine, 1
	if e.fresh {
		lines, factor = a.fresh, 2
	}
	key, line := [2]int64{e.linkID, e.urlHash}, lines[e.host]
	// A fresh link may also have been read as due. Whichever task claims it first fetches it.
	if q.known[key] && !e.fresh || len(line) >= maxInLine || a.queued >= factor*maxQueuedPerAccount {
		return false
	}
	if len(q.known) >= factor*maxQueued && a.queued > 0 {
		return false
	}
	q.known[key] = true
	a.queued++
	for _, t := range line {
		sameRequest := t.urlHash == e.urlHash && !t.isSplit && !e.isSplit
		if sameRequest && t.ownerID == e.ownerID && len(t.linkIDs) < maxSharing {
			t.linkIDs = append(t.linkIDs, e.linkID)
			return true
		}
	}
	lines[e.host] = append(line, &task{e, []int64{e.linkID}})
	return true
}

// take returns the tasks that may start now. Each must be passed to release, and then to forget.
func (q *queue) take(realNow, now time.Time) (tasks []*task) {
	maps.DeleteFunc(q.accounts, func(_ int64, a *accountQueue) bool { return a.queued+a.running == 0 })
	maps.DeleteFunc(q.hosts, func(_ string, h *hostState) bool {
		return h.running == 0 && realNow.After(h.nextStart) && now.After(h.pausedUntil)
	})
	byTurn := func(a, b *accountQueue) int { return a.lastTurn - b.lastTurn }
	waiting := slices.SortedFunc(maps.Values(q.accounts), byTurn)
	for len(waiting) > 0 {
		a := waiting[0]
		waiting = waiting[1:]
		t := q.takeFrom(a, true, realNow, now)
		if t == nil {
			t = q.takeFrom(a, false, realNow, now)
		}
		if t != nil {
			tasks, waiting = append(tasks, t), append(waiting, a)
		}
	}
	return tasks
}

func (q *queue) takeFrom(a *accountQueue, fresh bool, realNow, now time.Time) *task {
	lines, total, perAccount := a.routine, maxRoutine, maxRoutinePerAccount
	if fresh {
		lines, total, perAccount = a.fresh, maxWithFresh, maxPerAccount
	}
	if a.running == 0 {
		total = maxRunning
	}
	if q.running >= total || a.running >= perAccount {
		return nil
	}
	for host, line := range lines {
		if a.runningByHost[host] >= maxPerAccountAndHost || !q.hosts[host].admits(fresh, realNow, now) {
			continue
		}
		lines[host] = line[1:]
		if len(line) == 1 {
			delete(lines, host)
		}
		q.start(a, line[0], realNow)
		return line[0]
	}
	return nil
}

// admits reports whether a check of the host may start. A nil host is idle. A fresh link does not wait out a pause,
// which another account's link may have caused, but slows to the routine pace.
func (h *hostState) admits(fresh bool, realNow, now time.Time) bool {
	if h == nil {
		return true
	}
	intervalOver, paused := !realNow.Before(h.nextStart), now.Before(h.pausedUntil)
	if fresh {
		return h.running < maxPerHost && (intervalOver || !paused)
	}
	return h.running < maxRoutinePerHost && intervalOver && !paused
}

func (q *queue) start(a *accountQueue, t *task, realNow time.Time) {
	if q.hosts[t.host] == nil {
		q.hosts[t.host] = &hostState{}
	}
	q.hosts[t.host].running++
	q.hosts[t.host].nextStart = realNow.Add(hostInterval)
	q.running++
	q.turn++
	a.lastTurn = q.turn
	a.queued -= len(t.linkIDs)
	a.running++
	a.runningByHost[t.host]++
}

// release ends a task's requests. retryAfter is what its host asked for, or 0.
func (q *queue) release(t *task, retryAfter time.Duration, now time.Time) {
	a, h := q.accounts[t.account], q.hosts[t.host]
	q.running--
	h.running--
	a.running--
	a.runningByHost[t.host]--
	if a.runningByHost[t.host] == 0 {
		delete(a.runningByHost, t.host)
	}
	if until := now.Add(min(retryAfter, maxHostPause)); retryAfter > 0 && until.After(h.pausedUntil) {
		h.pausedUntil = until
	}
}

// forget lets the task's links be added again.
func (q *queue) forget(t *task) {
	for _, id := range t.linkIDs {
		delete(q.known, [2]int64{id, t.urlHash})
	}
}
