// Package app builds a Linnet server from its parts, starts them, and stops them
// in order. A server is a value, so that a test can run one.
package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/linnetlinks/linnet/graph"
	"github.com/linnetlinks/linnet/server/api/rest"
	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/clicks/live"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/httpserver"
	"github.com/linnetlinks/linnet/server/httpserver/metrics"
	"github.com/linnetlinks/linnet/server/moderation/report"
	"github.com/linnetlinks/linnet/server/redirect"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// App is a running server.
type App struct {
	// Config has its URLs filled in.
	Config config.Config
	// VisitorAddr is nil without a visitors-only listener.
	Addr, VisitorAddr net.Addr
	Visitors          *redirect.Handler
	*Services
	Resolver *cache.Resolver
	// Failed receives an error if a listener breaks.
	Failed chan error

	log     *slog.Logger
	live    *live.Hub
	counter *counter.Counter
	graphQL     *graph.Handler
	server  *http.Server
	visitorServer    *httpserver.VisitorServer

	// closers is what has to be closed, in the order that it was opened.
	closers           []func() error
	warmed, stopping atomic.Bool
	workers          sync.WaitGroup
	stopWorkers      context.CancelFunc
}

// Start returns once the server accepts requests.
func Start(ctx context.Context, cfg config.Config, log *slog.Logger, now func() time.Time) (*App, error) {
	a := &App{Config: cfg, Failed: make(chan error, 2), log: log}
	listener, err := httpserver.Listen(ctx, cfg.Listen)
	if err != nil {
		return nil, fmt.Errorf("LINNET_LISTEN (--listen): %w", err)
	}
	a.Addr = listener.Addr()
	a.Config = cfg.Bind(a.Addr.(*net.TCPAddr).Port)
	var second net.Listener
	err = a.build(ctx, now)
	if err == nil && cfg.RedirectListen != "" {
		second, err = httpserver.Listen(ctx, cfg.RedirectListen)
		if err != nil {
			err = fmt.Errorf("LINNET_REDIRECT_LISTEN (--redirect-listen): %w", err)
		}
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close(), a.close())
	}

	a.startPollingChanges(ctx)
	work, stop := context.WithCancel(context.WithoutCancel(ctx))
	a.stopWorkers = stop
	a.workers.Go(func() { a.counter.Run(work) })
	a.workers.Go(func() { a.live.Run(work) })
	a.workers.Go(func() { a.warmCache(work) })
	a.workers.Go(func() { a.Blocklist.Watch(work) })
	a.workers.Go(func() { a.Links.FollowBlocklist(work, log) })
	go a.serve(a.server.Serve, listener)
	if second != nil {
		a.VisitorAddr = second.Addr()
		go a.serve(a.visitorServer.Serve, second)
	}
	return a, nil
}

func (a *App) serve(serve func(net.Listener) error, listener net.Listener) {
	if err := serve(listener); err != nil && !errors.Is(err, http.ErrServerClosed) {
		a.Failed <- err
	}
}

func (a *App) build(ctx context.Context, now func() time.Time) error {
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
	a.Services, err = Open(ctx, cfg, a.log, now)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, a.DB.Close)

	a.Resolver, err = cache.NewResolver(a.DB, cfg.CacheBytes, cfg.RedisURL, a.log)
	if err != nil {
		return err
	}
	a.live = live.NewHub(a.DB)
	a.counter, err = counter.NewCounter(a.DB, filepath.Join(cfg.Database.Dir, "journal"), cfg.JournalBytes, a.log, analytics.Stage)
	if err != nil {
		return err
	}
	a.graphQL = graph.NewHandler(graph.Options{
		Site:             graph.Site{PublicURL: cfg.PublicURL, AppOrigin: cfg.AppOrigin(), AppPath: cfg.AppPath(), Trial: cfg.Trial},
		Accounts:         a.Accounts,
		Links:            a.Links,
		Admin:            a.Admin,
		Domains:          a.Domains,
		Analytics:        &analytics.Service{DB: a.DB, Links: a.Links},
		RecordsCountries: classifier.KnowsCountries(),
		Live:             a.live,
		Log:              a.log,
	})
	a.Visitors = &redirect.Handler{
		Resolver: a.Resolver, Classifier: classifier, Counter: a.counter, Blocklist: a.Blocklist,
		Domains: a.Domains, Caps: redirect.NewCaps(a.DB), Reports: &report.Queue{DB: a.DB, Now: now}, Hasher: a.hasher,
		Limits: a.limits, ExpiredStatus: cfg.ExpiredStatus, Log: a.log, Now: now,
	}
	var figures http.Handler
	if cfg.MetricsToken != "" {
		m := metrics.New(cfg.MetricsToken, a.DB, a.Resolver, a.counter)
		figures, a.Visitors.Answered = m, m.Answered
	}
	options := httpserver.Options{
		Visitors: a.Visitors,
		Metrics:  figures,
		GraphQL:  a.graphQL,
		REST: rest.NewHandler(rest.Options{
			Accounts: a.Accounts, Links: a.Links, Transfer: a.Transfer,
			AppOrigin: cfg.AppOrigin(), UploadDir: cfg.Database.Dir, Log: a.log,
		}),
		Domains:     a.Domains,
		AppPath:     cfg.AppPath(),
		CORSOrigins: cfg.CORSOrigins,
		Client:      classifier.Client,
		Ready:       func() bool { return a.warmed.Load() && !a.stopping.Load() },
		Log:         a.log,
	}
	a.visitorServer = httpserver.NewVisitorServer(options)
	a.server, err = httpserver.NewServer(options)
	if err != nil {
		return err
	}
	return a.logAdminInvitation(ctx)
}

// startPollingChanges watches the database until just before it is closed, so that no step of stopping can hang on it.
func (a *App) startPollingChanges(ctx context.Context) {
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	var following sync.WaitGroup
	following.Go(func() { a.DB.PollChanges(ctx, a.log) })
	a.closers = append(a.closers, func() error {
		stop()
		following.Wait()
		return nil
	})
}

func (a *App) close() (err error) {
	for _, closePart := range slices.Backward(a.closers) {
		err = errors.Join(err, closePart())
	}
	return err
}

func (a *App) logAdminInvitation(ctx context.Context) error {
	invitation, err := a.Accounts.AdminInvitation(ctx)
	if invitation != "" {
		a.log.Info("there is no admin yet; this link makes one, once", "link", a.Config.AppURL+"/app/sign-up?invitation="+invitation)
	}
	return err
}

// warmCache fills the cache, trying until it succeeds, and then reports ready.
func (a *App) warmCache(ctx context.Context) {
	for {
		err := a.Resolver.Warm(ctx)
		if err == nil || ctx.Err() != nil {
			a.warmed.Store(err == nil)
			return
		}
		a.log.Warn("cannot warm the cache yet", "error", err)
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

// The time that each step of stopping may take.
const (
	drainTimeout = 10 * time.Second
	storeTimeout = 15 * time.Second
)

// Stop drops readiness, finishes the requests in progress, and then stores their clicks.
func (a *App) Stop(ctx context.Context) error {
	a.stopping.Store(true)
	time.Sleep(a.Config.StopDelay)
	a.graphQL.EndStreams()
	draining, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	visitors := make(chan error)
	go func() { visitors <- a.visitorServer.Shutdown(draining) }()
	if errors.Join(a.server.Shutdown(draining), <-visitors) != nil {
		a.log.Warn("cutting off requests that did not finish in time")
		a.server.Close()
	}

	a.stopWorkers()
	a.workers.Wait()
	storing, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	a.counter.Close(storing)
	a.Resolver.Close()
	return a.close()
}
