package app

import (
	"context"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/platform/periodic"
	"github.com/linnetlinks/linnet/server/platform/requestkey"
)

// startDatabaseWorkers starts the background work that has nothing to do until the database is open.
func (a *App) startDatabaseWorkers(ctx context.Context) {
	log, now := a.log, a.now
	a.workers.Go(func() { a.salt.Run(ctx) })
	a.workers.Go(func() { a.checks.Run(ctx) })
	a.workers.Go(func() { a.missed.Run(ctx) })
	a.workers.Go(func() { a.live.Run(ctx) })
	a.workers.Go(func() {
		a.warmCache(ctx)
		a.keepSnapshot(ctx)
	})
	a.workers.Go(func() { a.Links.FollowBlocklist(ctx, log) })
	a.workers.Go(func() { a.Links.AnnounceExpiries(ctx, log) })
	a.workers.Go(func() { a.Links.FollowUnmeasuredLinks(ctx, log) })
	a.workers.Go(func() { a.DB.BuildIndexes(ctx, log) })
	a.workers.Go(func() { a.Pages.KeepIconsTrimmed(ctx, log) })
	a.workers.Go(func() { a.Images.KeepTrimmed(ctx, log) })
	a.workers.Go(func() { a.Events.Prune(ctx, a.Links.FeedLimits, log, now) })
	a.workers.Go(func() { a.runJobs(ctx) })
	a.workers.Go(func() { a.Comparisons.Run(ctx) })
	a.workers.Go(func() { requestkey.Expire(ctx, a.DB, log, now) })
	a.workers.Go(func() { a.webhooks.Run(ctx) })
	a.workers.Go(func() { a.backups.Run(ctx) })
	a.workers.Go(func() { a.Analytics.RunRetention(ctx, a.Config.AnalyticsDays, log, now) })
	a.startMail(ctx)
	a.startOrderingCertificates(ctx)
}

// startPollingChanges polls the database until just before it is closed. The poll is what notices an outage, so it
// must outlive the other workers, or a step of stopping could hang on a database that is down.
func (a *App) startPollingChanges(ctx context.Context) {
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	var polling sync.WaitGroup
	polling.Go(func() { a.DB.PollChanges(ctx, a.log) })
	a.closers = append(a.closers, func() error {
		stop()
		polling.Wait()
		return nil
	})
}

// runJobs finishes abandoned jobs, whose steps share the requests' memory.
func (a *App) runJobs(ctx context.Context) {
	ctx, release := a.memory.Open(ctx)
	defer release()
	a.Jobs.Run(ctx)
}

// warmCache fills the cache, trying until it succeeds, and then reports ready.
func (a *App) warmCache(ctx context.Context) {
	for {
		err := a.Resolver.Warm(ctx)
		if err == nil {
			a.warmed.Store(true)
		}
		if err == nil || ctx.Err() != nil {
			return
		}
		a.log.Warn("cannot warm the cache yet", "error", err)
		periodic.Sleep(ctx, time.Second)
	}
}
