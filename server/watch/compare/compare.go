// Package compare checks a migration from another shortener. It asks the old service where each of a workspace's codes
// leads, and compares that with where Linnet leads. Only a redirect to the same address counts as the same.
//
// A comparison starts with a row for each code, and is worked through in rounds. A round holds the comparison's lease,
// and its results are stored only if it still does, so no code is counted twice, whichever nodes try.
package compare

import (
	"log/slog"
	"net/netip"
	"time"

	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/outbound"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	"github.com/linnetlinks/linnet/server/watch"
)

// The limits that docs/limits.md lists.
const (
	maxCodes          = 200_000
	maxStoredBytes    = 32 << 20
	keptPerWorkspace  = 5
	runningPerAccount = 3
	roundsPerNode     = 16
	requestsAtOnce    = 4
	requestInterval   = time.Second / 20
	requestTimeout    = 10 * time.Second
)

// Options holds the services and settings that comparisons need.
type Options struct {
	DB            *database.DB
	Links         *link.Service
	Domains       *domain.Set
	Blocklist     *blocklist.List
	Fetching      *watch.Switch
	OutboundAllow []netip.Prefix
	PublicURL     string
	// Starts limits how often an account starts or resumes a comparison.
	Starts *ratelimit.Limiter
	Log    *slog.Logger
	Now    func() time.Time
}

// Service is safe for concurrent use.
type Service struct {
	Options
	client *outbound.Client
	// wake tells Run that there may be work.
	wake chan struct{}
}

// NewService returns a service. Comparisons make progress only during Run or RunToEnd.
func NewService(options Options) *Service {
	s := &Service{Options: options, wake: make(chan struct{}, 1), client: outbound.New(outbound.Options{
		Allowed: options.OutboundAllow, PublicURL: options.PublicURL,
		Timeout: requestTimeout, PerHost: requestsAtOnce, HostInterval: requestInterval,
	})}
	s.DB.Subscribe(database.Comparisons, func(database.Change) { s.notify() })
	return s
}

func (s *Service) notify() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Service) now() time.Time { return database.Timestamp(s.Now()) }
