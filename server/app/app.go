// Package app builds a Linnet server from its parts, starts them, and stops them
// in order. A server is a value, so that a test can run one.
package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/linnetlinks/linnet/graph"
	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/clicks/digest"
	"github.com/linnetlinks/linnet/server/clicks/live"
	"github.com/linnetlinks/linnet/server/clicks/salt"
	"github.com/linnetlinks/linnet/server/clicks/sharing"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/events/webhook"
	"github.com/linnetlinks/linnet/server/httpserver"
	"github.com/linnetlinks/linnet/server/links/certificate"
	"github.com/linnetlinks/linnet/server/platform/backup/schedule"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/redirect"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/watch/check"
	"github.com/linnetlinks/linnet/server/watch/missed"
)

// App is a running server.
type App struct {
	// Config has its URLs filled in.
	Config config.Config
	// VisitorAddr is nil without a visitors-only listener.
	Addr, VisitorAddr net.Addr
	// HTTPSAddr, HTTPAddr and Certificates are nil unless built-in HTTPS has them.
	HTTPSAddr, HTTPAddr net.Addr
	Certificates        *certificate.Service
	Visitors            *redirect.Handler
	*Services
	Resolver *cache.Resolver

	log           *slog.Logger
	now           func() time.Time
	snapshot      snapshotFile
	allMemory     *fair.Semaphore
	imageSending  *fair.Semaphore
	memory        *fair.MemoryBudget
	gate          *api.Gate
	connections   *httpserver.Connections
	live          *live.Hub
	missed        *missed.Service
	sharing       *sharing.Service
	digests       *digest.Service
	counter       *counter.Counter
	salt          *salt.Hasher
	webhooks      *webhook.Service
	checks        *check.Service
	backups       *schedule.Service
	graphQL       *graph.Handler
	server        *httpserver.Server
	visitorServer *httpserver.Server
	httpsServer   *httpserver.Server
	toHTTPSServer *httpserver.Server
	// serving has the servers that were started.
	serving []*httpserver.Server

	// closers are called in reverse order when the server stops.
	closers          []func() error
	warmed, stopping atomic.Bool
	workers          sync.WaitGroup
	stopWorkers      context.CancelFunc
	failed           chan error
}

// Start returns once the server accepts requests.
func Start(ctx context.Context, cfg config.Config, log *slog.Logger, now func() time.Time) (*App, error) {
	a := &App{Config: cfg, log: log, now: now, failed: make(chan error, 1)}
	listeners, err := openListeners(ctx, cfg)
	if err != nil {
		return nil, err
	}
	a.Config = cfg.WithPort(listeners.port())
	a.noteAddresses(listeners)
	if err := a.build(ctx); err != nil {
		return nil, errors.Join(err, listeners.close(), a.close())
	}

	a.startPollingChanges(ctx)
	workerCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	a.stopWorkers = stop
	a.workers.Go(func() { a.counter.Run(workerCtx) })
	a.workers.Go(func() { a.Blocklist.Watch(workerCtx) })
	a.workers.Go(func() { fair.LogRefusals(workerCtx, log, a.meters()) })
	if a.snapshot.InUse() {
		a.workers.Go(func() { a.leaveSnapshot(workerCtx) })
	} else {
		a.startDatabaseWorkers(workerCtx)
	}
	a.startServers(listeners)
	return a, nil
}

func (a *App) close() (err error) {
	for _, closer := range slices.Backward(a.closers) {
		err = errors.Join(err, closer())
	}
	return err
}

// The time that each step of stopping may take.
const (
	drainTimeout = 10 * time.Second
	storeTimeout = 15 * time.Second
)

// Stop drops readiness, finishes the requests in progress, stores their clicks, and writes the outage snapshot.
func (a *App) Stop(ctx context.Context) error {
	a.stopping.Store(true)
	time.Sleep(a.Config.StopDelay)
	a.graphQL.EndStreams()
	drainCtx, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	if a.stopServers(drainCtx) != nil {
		a.log.Warn("cutting off requests that did not finish in time")
	}

	a.stopWorkers()
	a.workers.Wait()
	storeCtx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	a.counter.Close(storeCtx)
	if err := a.writeSnapshot(ctx); err != nil {
		a.warnOfFailedSnapshot(err)
	}
	a.Resolver.Close()
	return a.close()
}
