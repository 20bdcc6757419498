package app

import (
	"context"
	"path/filepath"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/clicks/digest"
	"github.com/linnetlinks/linnet/server/clicks/live"
	"github.com/linnetlinks/linnet/server/clicks/salt"
	"github.com/linnetlinks/linnet/server/clicks/sharing"
	"github.com/linnetlinks/linnet/server/events/webhook"
	"github.com/linnetlinks/linnet/server/httpserver"
	"github.com/linnetlinks/linnet/server/platform/backup/schedule"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/scratch"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
	"github.com/linnetlinks/linnet/server/watch/check"
	"github.com/linnetlinks/linnet/server/watch/missed"
)

// build opens the data and connects the server's components. It starts nothing. In an outage the database is not open
// yet, so a constructor that reads it must do so through DB.WhenOpen or DB.Mirror.
func (a *App) build(ctx context.Context) error {
	cfg := a.Config
	classifier, err := visitor.NewClassifier(cfg.Visitors, a.log)
	if err != nil {
		return err
	}
	lock, err := lockDataDir(cfg.Database.Dir)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, lock.Close)
	scratch.RemoveAbandoned(cfg.Database.Dir)
	db, err := a.openDatabase(ctx)
	if err != nil {
		return err
	}
	a.Services, err = newServices(ctx, db, cfg, a.log, a.now)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, a.DB.Close)
	classifier.UsesBuiltinCountries = a.Privacy.BuiltinCountries.On

	a.Resolver, err = cache.NewResolver(a.DB, cfg.CacheBytes, cfg.RedisURL, a.log)
	if err != nil {
		return err
	}
	a.allMemory = fair.NewSemaphore(allMemoryLimits)
	a.memory = fair.NewMemoryBudget(requestMemory, requestMemoryPerCaller, a.allMemory)
	a.imageSending = httpserver.NewImageSending()
	a.gate = api.NewGate(a.Accounts, a.allMemory)
	a.connections = httpserver.NewConnections(httpserver.DefaultConnectionLimits(cfg.Visitors.TrustedProxies), a.log)
	a.missed = missed.NewService(a.DB, missed.Options{
		Domains: a.Domains, Edits: a.limits.Edits, Log: a.log, Now: a.now,
	})
	a.live = live.NewHub(a.DB)
	a.checks = a.newChecks()
	if err := a.openWebhooks(ctx); err != nil {
		return err
	}
	a.counter, err = counter.NewCounter(ctx, a.DB, counter.Options{
		Dir:      filepath.Join(cfg.Database.Dir, "journal"),
		MaxBytes: cfg.JournalBytes,
		Stages:   []counter.Stage{analytics.Stage},
		Listener: a.webhooks,
		Log:      a.log,
		Now:      a.now,
	})
	if err != nil {
		return err
	}
	a.salt = salt.NewHasher(ctx, a.DB, cfg.Database.Dir, a.log, a.now)
	if err := a.openCertificates(ctx); err != nil {
		return err
	}
	a.buildReports()
	a.backups = a.newBackupSchedule()
	a.graphQL = a.newGraphQLHandler(classifier)
	a.Visitors = a.newRedirectHandler(classifier)
	if err := a.buildServers(classifier); err != nil {
		return err
	}
	if err := a.loadSnapshot(); err != nil {
		return err
	}
	return db.WhenOpen(ctx, a.Accounts.AnnounceAdminInvitation)
}

// newChecks is for a server only, which learns from the change log of the links that a command makes.
func (a *App) newChecks() *check.Service {
	return check.NewService(a.DB, check.Options{
		Links:         a.Links,
		Pages:         a.Pages,
		Blocklist:     a.Blocklist,
		Switch:        a.Fetching,
		OutboundAllow: a.Config.OutboundAllow,
		PublicURL:     a.Config.PublicURL,
		Requests:      a.limits.Checks,
		Log:           a.log,
		Now:           a.now,
	})
}

// openWebhooks is for a server only. What a command changes is sent by the servers, which find it in the feed.
func (a *App) openWebhooks(ctx context.Context) (err error) {
	a.webhooks, err = webhook.Open(ctx, a.DB, webhook.Options{
		Feed:          a.Events,
		Links:         a.Links,
		Outbox:        a.outbox,
		OutboundAllow: a.Config.OutboundAllow,
		PublicURL:     a.Config.PublicURL,
		AppURL:        a.Config.AppURL,
		Limits:        a.limits.Webhooks,
		Log:           a.log,
		Now:           a.now,
	})
	return err
}

// buildReports makes the services of shared reports and digests, which draw on the server's memory for requests.
func (a *App) buildReports() {
	cfg, limits := a.Config, a.limits.SharedReports
	a.sharing = sharing.NewService(a.DB, sharing.Options{
		Links: a.Links, Domains: a.Domains, Analytics: a.Analytics, Memory: a.memory,
		Limits: limits, PublicURL: cfg.PublicURL, Now: a.now,
	})
	a.digests = &digest.Service{
		DB: a.DB, Links: a.Links, Analytics: a.Analytics, Memory: a.memory,
		Changes: a.limits.Digests.Changes, Unsubscribes: a.limits.Digests.Unsubscribes,
		AppURL: cfg.AppURL, PublicURL: cfg.PublicURL, Now: a.now,
	}
	if a.outbox != nil {
		a.digests.UseMail(a.outbox)
	}
}

func (a *App) newBackupSchedule() *schedule.Service {
	return schedule.NewService(a.DB, schedule.Options{
		Settings: a.Config.Backups, Location: a.Config.Database, Log: a.log, Now: a.now,
	})
}
