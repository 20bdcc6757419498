package check

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	// roundPause lets checks share a claim.
	roundPause = 20 * time.Millisecond
	// startInterval spaces a round's checks. Their answers would otherwise arrive together, and keep visitors waiting.
	startInterval = 12 * time.Millisecond
	// scanPause is the time between two reads of due links. After a full page for which the queue had no room it is
	// longer, because a backlog for one host can last for days.
	scanPause, backlogPause = 250 * time.Millisecond, time.Second
	checkTimeout            = time.Minute
	// maxUnstored stops new checks while the database is behind with the results.
	maxUnstored = 500
)

// scheduler starts the checks that are due, while fetching is on.
type scheduler struct {
	*Service
	workers sync.WaitGroup
	wake    chan struct{}

	mu       sync.Mutex
	queue    *queue
	unstored int
}

// schedule runs until ctx ends, which also ends all its requests.
func (s *Service) schedule(ctx context.Context) {
	r := &scheduler{Service: s, queue: newQueue(), wake: make(chan struct{}, 1)}
	changed := &changedCodes{missed: true}
	s.changed.Store(changed)
	defer s.changed.Store(nil)
	e := &enroller{Service: s, changed: changed, offer: r.offer}
	r.workers.Go(func() { s.repeat(ctx, "cannot schedule new links; will retry", e.step) })
	r.workers.Go(func() { s.repeat(ctx, "cannot read the links that are due; will retry", r.scanner()) })
	s.repeat(ctx, "cannot start checks; will retry", r.startSome)
	r.workers.Wait()
	s.scheduled.Close()
}

// offer queues entries, and returns how many there was room for.
func (r *scheduler) offer(entries []entry) (taken int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range entries {
		if r.queue.add(e) {
			taken++
		}
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
	return taken
}

// scanner returns a step that goes round all the due links, so that none is hidden behind another account's backlog.
func (r *scheduler) scanner() step {
	after := entry{dueAt: database.Never}
	return func(ctx context.Context) (time.Duration, error) {
		entries, err := r.readDue(ctx, after)
		if err != nil {
			return 0, err
		}
		taken := r.offer(entries)
		if len(entries) < duePage {
			after = entry{dueAt: database.Never}
			return scanPause, nil
		}
		after = entries[duePage-1]
		if taken == 0 {
			return backlogPause, nil
		}
		return scanPause, nil
	}
}

func (r *scheduler) startSome(ctx context.Context) (time.Duration, error) {
	var tasks []*task
	r.mu.Lock()
	if r.unstored < maxUnstored {
		tasks = r.queue.take(time.Now(), r.now())
	}
	r.unstored += len(tasks)
	idle := len(r.queue.accounts) == 0
	r.mu.Unlock()
	if idle {
		select {
		case <-r.wake:
		case <-ctx.Done():
		}
		return 0, nil
	}
	if len(tasks) == 0 {
		return 2 * roundPause, nil
	}
	claims, err := r.claim(ctx, tasks)
	if err != nil {
		claims = nil
	}
	for _, t := range tasks {
		r.workers.Go(func() { r.run(ctx, t, claims) })
		periodic.Sleep(ctx, startInterval)
	}
	return roundPause, err
}

// run checks those of a task's links that were claimed. After an error, they are due again when the lease ends.
func (r *scheduler) run(ctx context.Context, t *task, claims map[int64]claim) {
	done := &result{urlHash: t.urlHash, startedAt: r.now()}
	var needs claim
	for _, id := range t.linkIDs {
		if c, claimed := claims[id]; claimed {
			done.linkIDs = append(done.linkIDs, id)
			needs = claim{needs.needsGet || c.needsGet, needs.needsPage || c.needsPage}
		}
	}
	retryAfter, err := r.check(ctx, t, needs, done)
	r.mu.Lock()
	r.queue.release(t, retryAfter, r.now())
	r.mu.Unlock()
	if err == nil && ctx.Err() == nil && len(done.linkIDs) > 0 {
		// Waiting for the commit keeps it from following the end of the scheduler.
		err = r.results.Do(context.WithoutCancel(ctx), t.ownerID, done)
	}
	if err != nil && ctx.Err() == nil && r.db.Up() {
		r.Log.Warn("cannot check a link; will retry", "link", t.linkID, "error", err)
	}
	r.mu.Lock()
	r.queue.forget(t)
	r.unstored--
	r.mu.Unlock()
}

// check fetches for the first of the result's links that still allows it, and fills in what that showed.
func (r *scheduler) check(ctx context.Context, t *task, needs claim, done *result) (retryAfter time.Duration, _ error) {
	var l *ent.Link
	err := errWithdrawn
	for i := 0; i < len(done.linkIDs) && errors.Is(err, errWithdrawn); i++ {
		l, err = r.readCheckable(ctx, done.linkIDs[i], t.urlHash)
	}
	var seen outcome
	if err == nil {
		seen, done.page, err = r.fetchLink(ctx, fetch{
			link: l, client: r.scheduled, timeout: checkTimeout,
			tryHead: !needs.needsGet && !needs.needsPage, readPage: needs.needsPage,
		})
	}
	if errors.Is(err, errWithdrawn) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	done.fetched = link.UsualDestinations(l)
	host := blocklist.HostOf(seen.url)
	failedHosts, doubtful := r.network.note(t.ownerID, host, seen, r.now())
	if doubtful && r.networkIsDown(ctx, l.OwnerID, host, failedHosts) {
		r.Log.Debug("other hosts are failing too, so a failed check is not counted", "link", l.ID)
		done.delay = max(retryInterval, seen.retryAfter)
	} else {
		done.seen = &seen
	}
	if host != t.host { // A variant's host has no say in how often this one is asked.
		return 0, nil
	}
	return seen.retryAfter, nil
}
