// Package webhook posts a workspace's events to the addresses that its owners choose, at least once.
//
// A webhook's row is its own queue: a cursor in the feed, a due time and a lease. Any node that finds it due takes the
// lease, turns the next events into deliveries, and sends them. So a change to a link does no work for webhooks.
package webhook

import (
	"context"
	"log/slog"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	entwebhook "github.com/linnetlinks/linnet/ent/webhook"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/linkview"
	"github.com/linnetlinks/linnet/server/platform/mail"
	"github.com/linnetlinks/linnet/server/platform/outbound"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

// These are stored, and are the names in the API.
const (
	standard schema.WebhookFormat = "STANDARD"
	slack    schema.WebhookFormat = "SLACK"

	active      schema.WebhookState = "ACTIVE"
	paused      schema.WebhookState = "PAUSED"
	switchedOff schema.WebhookState = "FAILED"
	creatorLeft schema.WebhookState = "CREATOR_LEFT"

	pending   schema.DeliveryState = "PENDING"
	delivered schema.DeliveryState = "DELIVERED"
	failed    schema.DeliveryState = "FAILED"
)

// Links is what webhooks need to know of links.
type Links interface {
	// Views returns an entry for as many of the first ids as fit in memory, and for at least one. It is nil for a link
	// that the workspace no longer has.
	Views(ctx context.Context, ownerID int64, ids []int64) (map[int64]*linkview.Link, error)
	// HostAndURL returns the host and the short URL of a code.
	HostAndURL(domain, code string) (host, shortURL string)
}

// Options are a Service's settings and dependencies.
type Options struct {
	Feed  *events.Feed
	Links Links
	// Outbox is nil on a server that sends no mail.
	Outbox            *mail.Outbox
	OutboundAllow     []netip.Prefix
	PublicURL, AppURL string
	Limits            ratelimit.Webhooks
	Log               *slog.Logger
	Now               func() time.Time
}

// Service manages webhooks, and sends for them while Run runs.
type Service struct {
	db      *database.DB
	options Options
	client  *outbound.Client
	// extraRequests is for those beyond a webhook's first, which is always allowed.
	extraRequests *fair.Semaphore
	// slowRequests limits slow receivers, and those that have not answered yet, to half of extraRequests.
	slowRequests *fair.Semaphore
	// owners has the workspaces with an active webhook, and whether one of theirs wants clicks.
	owners atomic.Pointer[map[int64]bool]
	woken  chan struct{}

	// Successes and Failures count this node's requests.
	Successes, Failures atomic.Int64
}

// Open returns the service. Call it before the database is in use.
func Open(ctx context.Context, db *database.DB, options Options) (*Service, error) {
	const extraPerAccount = 64
	s := &Service{
		db: db, options: options, woken: make(chan struct{}, 1),
		client: outbound.New(outbound.Options{
			Allowed: options.OutboundAllow, PublicURL: options.PublicURL, Timeout: requestTimeout,
			PerHost: 2 * extraPerAccount, HostInterval: time.Millisecond,
		}),
		extraRequests: fair.NewSemaphore(fair.Limits{
			Resource: "requests for webhooks", Total: 4 * extraPerAccount, PerCaller: extraPerAccount,
		}),
	}
	s.slowRequests = fair.NewSemaphore(fair.Limits{
		Resource: "requests for slow webhooks", Total: 2 * extraPerAccount, PerCaller: extraPerAccount / 2,
		Parent: s.extraRequests,
	})
	if options.Outbox != nil {
		options.Outbox.Register(stoppedMail, s.writeStoppedMail)
	}
	if err := db.Mirror(ctx, database.Webhooks, s.readOwners); err != nil {
		return nil, err
	}
	db.Subscribe(database.Events, s.wakeForEvents)
	return s, nil
}

func (s *Service) now() time.Time { return database.Timestamp(s.options.Now()) }

// List returns the webhooks of the caller's workspace, oldest first.
func (s *Service) List(ctx context.Context, caller account.Caller) ([]*ent.Webhook, error) {
	if err := caller.RequireRole(account.Owner); err != nil {
		return nil, err
	}
	return webhooksOf(s.db.Read, caller).Order(entwebhook.ByID()).All(ctx)
}

// Get returns one of them, or nil.
func (s *Service) Get(ctx context.Context, caller account.Caller, id int64) (*ent.Webhook, error) {
	if err := caller.RequireRole(account.Owner); err != nil {
		return nil, err
	}
	hook, err := webhooksOf(s.db.Read, caller).Where(entwebhook.ID(id)).Only(ctx)
	return hook, ent.MaskNotFound(err)
}

// CountStopped returns how many of them Linnet has switched off, or 0 for a caller who may not know.
func (s *Service) CountStopped(ctx context.Context, caller account.Caller) (int, error) {
	if caller.RequireRole(account.Owner) != nil {
		return 0, nil //nolint:nilerr // Every member's app asks.
	}
	return webhooksOf(s.db.Read, caller).Where(entwebhook.StateIn(switchedOff, creatorLeft)).Count(ctx)
}

func webhooksOf(client *ent.Client, caller account.Caller) *ent.WebhookQuery {
	return client.Webhook.Query().Where(entwebhook.OwnerID(caller.OwnerID()))
}
